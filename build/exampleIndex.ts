import { readdirSync, readFileSync } from 'node:fs';
import { loadAll } from 'js-yaml';
import type { Plugin } from 'vite';

const FOLDER = 'public/examples';
const MODULE = 'virtual:examples';

function entryOf(file: string) {
  const documents = loadAll(readFileSync(`${FOLDER}/${file}`, 'utf8'), { filename: file }) as {
    kind?: string;
    spec: { title: string; notes: string };
  }[];
  const { title, notes } = documents.find((document) => document?.kind === 'Scenario')?.spec ?? {};
  return { file, title, notes };
}

/** Lists the examples for the picker, so that adding one is adding a file. */
export const exampleIndex = (): Plugin => ({
  name: 'example-index',
  resolveId: (id) => (id === MODULE ? `\0${MODULE}` : null),
  load: (id) =>
    id === `\0${MODULE}` ? `export default ${JSON.stringify(readdirSync(FOLDER).sort().map(entryOf))}` : null,
});
