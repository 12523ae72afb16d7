import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

const PAGE = new URL('../../dist/page/index.html', import.meta.url);

/** Script tags, preloads, static imports and workers. What `import()` asks for comes later. */
const EAGER_SCRIPT = /(?:src=|href=|from\s*|import\s*|new URL\()["'`]([\w./-]+\.js)["'`]/g;

function firstLoad() {
  const files = new Set([PAGE.href]);
  let bytes = 0;
  for (const file of files) {
    const text = readFileSync(new URL(file), 'utf8');
    if (file !== PAGE.href) bytes += gzipSync(text).length;
    for (const [, path] of text.matchAll(EAGER_SCRIPT)) files.add(new URL(path, file).href);
  }
  if (![...files].some((file) => /\/worker[^/]*$/.test(file))) throw new Error('The worker’s script was not found.');
  return [{ what: 'gzipped script, with the worker', value: bytes / 1000, unit: 'kB', most: 300 }];
}

export const rows = [{ name: 'Page: the first load', measure: firstLoad }];
