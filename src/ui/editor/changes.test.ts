import { ChangeSet, Text } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changesBetween, pasteAsDocument } from './changes.ts';

const apply = (text, changes) =>
  ChangeSet.of(changes, text.length)
    .apply(Text.of(text.split('\n')))
    .toString();

test('the changes between two texts turn one into the other', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n') });
  fc.assert(
    fc.property(text, text, (before, after) => apply(before, changesBetween(before, after)) === after),
    { seed: 1 },
  );
});

test('a cursor between two changes stays on its word', () => {
  const [before, after] = ['a: 1\nhere\nb: 1\n', 'a: 100\nhere\nb: 2\n'];
  expect(ChangeSet.of(changesBetween(before, after), before.length).mapPos(7)).toBe(9);
});

const A = 'apiVersion: v1\nkind: A\n';
const B = 'apiVersion: v1\nkind: B\n';

test.each([
  ['at the end', `${A}|`, B, `${A}---\n${B}`],
  ['at the end of an unfinished line', `${A.trim()}|`, B, `${A}---\n${B}`],
  ['at the start', `|${A}`, B.trim(), `${B}---\n${A}`],
  ['inside a document', `apiVersion: v1\n|kind: A\n---\n${A}`, B, `${A}---\n${B}---\n${A}`],
  ['after a separator', `${A}---\n|`, B, `${A}---\n${B}`],
  ['with a separator of its own', `${A}|`, `# b\n---\n${B}`, `${A}# b\n---\n${B}`],
  ['as JSON', `${A}|`, '{"kind": "B"}', `${A}---\n{"kind": "B"}\n`],
  ['into an empty text', '|', B, B],
])('a manifest pasted %s is a document of its own', (_, marked, pasted, expected) => {
  const [text, at] = [marked.replace('|', ''), marked.indexOf('|')];
  expect(apply(text, pasteAsDocument(text, at, at, pasted))).toBe(expected);
});

test('a fragment is pasted as it is', () => expect(pasteAsDocument(A, 0, 0, 'kind: B\n')).toBeNull());
