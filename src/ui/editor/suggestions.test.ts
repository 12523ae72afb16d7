import { expect, test } from 'vitest';
import { scenarioJsonSchema } from '../../core/scenario/jsonSchema.ts';
import { suggestionsAt } from './suggestions.ts';

const schema = scenarioJsonSchema();

test.each([
  ['a field of spec', 'NodeGroup', 'spec:\n  template:\n    metadata: {}\n  ', ['bootTime', 'maxSize']],
  ['a flag', 'Scenario', 'spec:\n  title: "a { b" # c: [\n  clusterAutoscaler:\n    ', ['scan-interval']],
  [
    'an action in a flow item',
    'Scenario',
    'spec:\n  events:\n    - { at: 1m, drain: { node: a } }\n    - { at: 2m, ',
    ['outage'],
  ],
  ['an action in a block item', 'Scenario', 'spec:\n  events:\n  - at: 1m\n    ', ['scale']],
  ['a value', 'Scenario', 'spec:\n  events:\n    - { at: 1m, cloudFault: { kind: ', ['stockout', 'quota']],
])('it offers %s', (_, kind, text, labels) => {
  expect(suggestionsAt(schema, kind, text).map(({ label }) => label)).toEqual(expect.arrayContaining(labels));
});

test('it offers nothing in other kinds', () => expect(suggestionsAt(schema, 'Deployment', 'spec:\n  ')).toEqual([]));
