import { createReadStream } from 'node:fs';
import { LIMITS } from '../core/kube/limits.ts';
import type { Loaded, LoadResult, Problem, SourceFile } from '../core/scenario/loadResult.ts';
import { causeOf, InputError } from './failure.ts';
import { printError } from './terminal.ts';

/** Stops at the limit, since a pipe has no size to ask for beforehand. */
async function readBytes(name: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of name === '-' ? process.stdin : createReadStream(name, { highWaterMark: 2 ** 20 })) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) throw new InputError(`the input is past the limit of ${LIMITS.inputSize / 2 ** 20} MiB`);
  }
  return Buffer.concat(chunks);
}

export const problemWith = (file: string, message: string): Problem => ({ file, line: 1, path: '', message });

export const describeProblem = ({ file, line, path, message }: Problem, severity: 'error' | 'warning'): string =>
  `${file}:${line}: ${severity}: ${path && `${path}: `}${message}`;

/** Reads the files as one scenario; `-` is standard input. */
export async function loadFiles(names: readonly string[]): Promise<{ files: SourceFile[]; result: LoadResult }> {
  const files: SourceFile[] = [];
  const errors: Problem[] = [];
  let room = LIMITS.inputSize;
  for (const name of names) {
    try {
      const bytes = await readBytes(name, room);
      room -= bytes.length;
      files.push({ name, text: new TextDecoder().decode(bytes) });
    } catch (error) {
      errors.push(problemWith(name, `Cannot read this file: ${causeOf(error)}.`));
    }
  }
  if (errors.length > 0) return { files, result: { ok: false, errors } };
  const { loadScenario } = await import('../core/scenario/load.ts');
  return { files, result: loadScenario(files) };
}

/** For a command that serves one scenario, and cannot start without it. */
export async function requireScenario(names: readonly string[]): Promise<Loaded & { files: SourceFile[] }> {
  const { files, result } = await loadFiles(names);
  if (!result.ok) {
    for (const error of result.errors) printError(describeProblem(error, 'error'));
    throw new InputError('the scenario cannot be loaded.');
  }
  for (const warning of result.warnings) printError(describeProblem(warning, 'warning'));
  return { ...result, files };
}
