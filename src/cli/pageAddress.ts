import { joinFiles } from '../core/scenario/joinFiles.ts';
import type { SourceFile } from '../core/scenario/loadResult.ts';

export const LOOPBACK = '127.0.0.1';
export const PAGE_PORT = 7539;

export const pageAddress = (port: number): string => `http://${LOOPBACK}:${port}/`;

/** The end of an address that opens these files as one scenario. */
export async function fragmentOf(files: readonly SourceFile[]): Promise<string> {
  const { linkFragment } = await import('../core/scenario/link/link.ts');
  return `#${linkFragment(joinFiles(files))}`;
}
