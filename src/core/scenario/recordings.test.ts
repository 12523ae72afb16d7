import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordedLines } from '../testing/recordings.ts';
import { loadScenario } from './load.ts';

const loadList = (items) =>
  loadScenario([{ name: 'case.json', text: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }, null, 1) }]);

const lastNames = (path) =>
  path
    .replace(/\[[^\]]*\]/g, '')
    .split('.')
    .pop()
    .match(/\w+/g);

test.each(recordedLines('validation.jsonl'))('agrees with the API server on $name', ({ objects, expect: real }) => {
  const result = loadList(objects);
  const complaints = result.ok ? (real.unknownField ? result.warnings : []) : result.errors;
  expect(complaints.length === 0, JSON.stringify(complaints)).toBe(real.valid);
  if (real.fields.length > 0)
    expect(JSON.stringify(complaints)).toMatch(new RegExp(real.fields.flatMap(lastNames).join('|')));
});

test('accepts everything that the real scheduler was given', () => {
  const refused = recordedLines('scheduler.jsonl.gz').flatMap(({ objects }) => loadList(objects).errors ?? []);
  expect(refused).toEqual([]);
});

test.each(['autoscaler', 'controllers', 'karpenter'])('accepts every recorded %s scenario', (folder) => {
  const root = new URL(`../../../recordings/${folder}/`, import.meta.url);
  const refused = readdirSync(root)
    .filter((name) => name.endsWith('.yaml'))
    .flatMap((name) => loadScenario([{ name, text: readFileSync(new URL(name, root), 'utf8') }]).errors ?? []);
  expect(refused).toEqual([]);
});
