import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { isCourseText } from '../core/kube/course.ts';
import { LIMITS } from '../core/kube/limits.ts';
import { compareText } from '../core/kube/order.ts';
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

/** The YAML and JSON files below a folder, by name. A link to a folder is not followed, since it could lead back. */
async function manifestsIn(folder: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.') && name !== 'node_modules')
    .sort((a, b) => compareText(a.name, b.name));
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return manifestsIn(path);
    return /\.(ya?ml|json)$/i.test(path) ? [path] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Puts each folder's files in its place. */
export async function filesNamed(names: readonly string[]): Promise<string[]> {
  const found = names.map(async (name) => {
    // What cannot be looked at, or is empty, is reported when it is read.
    if (name === '-' || !(await stat(name).catch(() => null))?.isDirectory()) return [name];
    const files = await manifestsIn(name).catch((error: NodeJS.ErrnoException) => {
      throw new InputError(`cannot read the folder ${error.path}: ${causeOf(error)}.`);
    });
    return files.length > 0 ? files : [name];
  });
  return (await Promise.all(found)).flat();
}

const IS_COURSE = 'This is a course, and no scenario. Drop it on the page, which also gives its link.';

export const problemWith = (file: string, message: string): Problem => ({ file, line: 1, path: '', message });

export function printProblems(problems: readonly Problem[], severity: 'error' | 'warning'): void {
  for (const { file, line, path, message } of problems)
    printError(`${file}:${line}: ${severity}: ${path && `${path}: `}${message}`);
}

/** `-` is standard input. */
export async function readFiles(names: readonly string[]): Promise<{ files: SourceFile[]; errors: Problem[] }> {
  const files: SourceFile[] = [];
  const errors: Problem[] = [];
  let room = LIMITS.inputSize;
  for (const name of names) {
    try {
      const bytes = await readBytes(name, room);
      room -= bytes.length;
      files.push({ name, text: new TextDecoder().decode(bytes) });
    } catch (error) {
      const isFolder = (error as NodeJS.ErrnoException).code === 'EISDIR';
      errors.push(
        problemWith(
          name,
          isFolder ? 'This folder holds no .yaml, .yml or .json file.' : `Cannot read this file: ${causeOf(error)}.`,
        ),
      );
    }
  }
  return { files, errors };
}

/** The sources of a chart or a kustomization fail in many ways, which all have this one cause. */
function unrenderedBy(file: string): Problem | [] {
  const [name, folder] = [basename(file), dirname(file)];
  const command = name === 'Chart.yaml' ? 'helm template' : /^kustomization\.ya?ml$/.test(name) && 'kubectl kustomize';
  const advice = `This folder must be rendered first. Pipe what \`${command} ${folder}\` prints into the command, with - as its file.`;
  return command ? problemWith(file, advice) : [];
}

/** Reads the files as one scenario. */
export async function loadFiles(
  names: readonly string[],
  namespace?: string,
): Promise<{ files: readonly SourceFile[]; result: LoadResult }> {
  const { files, errors } = await readFiles(names);
  const courses = files.filter(({ text }) => isCourseText(text)).map(({ name }) => problemWith(name, IS_COURSE));
  if (errors.length + courses.length > 0) return { files, result: { ok: false, errors: [...errors, ...courses] } };
  const loaded = namespace
    ? (await import('../core/scenario/defaultNamespace.ts')).loadInNamespace(files, namespace)
    : { files, result: (await import('../core/scenario/load.ts')).loadScenario(files) };
  const unrendered = loaded.result.ok ? [] : names.flatMap(unrenderedBy);
  return unrendered.length > 0 ? { files, result: { ok: false, errors: unrendered } } : loaded;
}

/** For a command that serves one scenario, and cannot start without it. */
export async function requireScenario(
  names: readonly string[],
  namespace?: string,
): Promise<Loaded & { files: readonly SourceFile[] }> {
  const { files, result } = await loadFiles(await filesNamed(names), namespace);
  if (!result.ok) {
    printProblems(result.errors, 'error');
    throw new InputError('the scenario cannot be loaded.');
  }
  printProblems(result.warnings, 'warning');
  return { ...result, files };
}
