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
