import type { SourceFile } from './loadResult.ts';

/** The one text that several files form. A byte-order mark is only allowed at the start of a text. */
export const joinFiles = (files: readonly SourceFile[]): string =>
  files.map(({ text }) => text.replace(/^\uFEFF/, '')).join('\n---\n');
