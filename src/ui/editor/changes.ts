import { diffLines } from 'diff';
import type { Splice } from '../../core/scenario/edits/splices.ts';

/** Past this many changed lines, finding them costs more than keeping the cursor is worth. */
const MOST_CHANGED_LINES = 200;

function trimmed(before: string, after: string, offset: number): Splice {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  while (
    tail < shorter - head &&
    before.charCodeAt(before.length - 1 - tail) === after.charCodeAt(after.length - 1 - tail)
  )
    tail++;
  return { from: offset + head, to: offset + before.length - tail, insert: after.slice(head, after.length - tail) };
}

/** Small changes that turn one text into another, so that the cursor and the scroll stay where they are. */
export function changesBetween(before: string, after: string): Splice[] {
  const whole = trimmed(before, after, 0);
  const parts = diffLines(before.slice(whole.from, whole.to), whole.insert, { maxEditLength: MOST_CHANGED_LINES });
  if (!parts) return [whole];
  const changes: Splice[] = [];
  let at = whole.from;
  for (const { value, added, removed } of parts) {
    if (added || removed) changes.push({ from: at, to: removed ? at + value.length : at, insert: added ? value : '' });
    if (!added) at += value.length;
  }
  return changes;
}

const SEPARATOR = /^---(?=\s|$)/gm;
const hasContent = (text: string): boolean => /^[ \t]*[^#\s]/m.test(text.replace(SEPARATOR, ''));
const isManifest = (text: string): boolean =>
  /^\uFEFF?apiVersion:/m.test(text) ? /^\uFEFF?kind:/m.test(text) : /^\s*\{\s*"(apiVersion|kind)"/.test(text);

/**
 * Where a pasted manifest goes so that it is a document of its own: YAML would let its keys overwrite its neighbour's
 * without a word. Null for any other paste.
 */
export function pasteAsDocument(text: string, from: number, to: number, pasted: string): Splice | null {
  if (!isManifest(pasted)) return null;
  const separators = Array.from(text.matchAll(SEPARATOR), ({ index }) => index);
  const start = separators.findLast((index) => index < from) ?? 0;
  const end = separators.find((index) => index >= to) ?? text.length;
  const [above, below] = [hasContent(text.slice(start, from)), hasContent(text.slice(to, end))];
  // In the middle of a document it would cut that in two, so it goes after it.
  const place = above && below && from === to ? { from: end, to: end } : { from, to };
  const opensItself = !hasContent(pasted.split(SEPARATOR)[0] ?? '');
  const closesItself = !hasContent(pasted.split(SEPARATOR).at(-1) ?? '');
  const insert = [
    place.from > 0 && text[place.from - 1] !== '\n' && '\n',
    above && !opensItself && '---\n',
    pasted.replace(/^\uFEFF/, '').replace(/\n?$/, '\n'),
    hasContent(text.slice(place.to, end)) && !closesItself && '---\n',
  ];
  return { ...place, insert: insert.filter(Boolean).join('') };
}
