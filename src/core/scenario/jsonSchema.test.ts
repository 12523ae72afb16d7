import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromJSONSchema } from 'zod';
import { run } from '../testing/scenarios.ts';
import { parseDocument, splitDocuments } from './documents.ts';
import { scenarioJsonSchema } from './jsonSchema.ts';
import { said } from './testing/results.ts';

const manual = readFileSync(new URL('../../../docs/scenario.md', import.meta.url), 'utf8');
const examples = Array.from(manual.matchAll(/```yaml\n(.*?)```/gs), ([, text]) => text);

test('the manual’s examples load with no warning, and run together', () => {
  expect(said(examples)).toBe('');
  expect(run(examples).pods.map(({ phase }) => phase)).toEqual(Array(9).fill('Running'));
});

test('the schema accepts the manual’s examples and refuses a misspelt field', () => {
  const schema = fromJSONSchema(scenarioJsonSchema());
  const ours = examples
    .flatMap(splitDocuments)
    .map(({ text }) => parseDocument(text).value)
    .filter(({ apiVersion }) => apiVersion === 'skewlab/v1');
  expect(ours.map((object) => schema.safeParse(object).success)).toEqual([true, true, true]);
  expect(schema.safeParse({ ...ours[0], spec: { sead: 1 } }).success).toBe(false);
});

test('the schema has descriptions and the loader’s defaults', () => {
  const { podStartup, clusterAutoscaler } = scenarioJsonSchema().oneOf[0].properties.spec.properties;
  expect(podStartup).toMatchObject({ default: '10s', description: expect.stringContaining('Ready') });
  expect(clusterAutoscaler.properties['scan-interval'].default).toBe('10s');
});
