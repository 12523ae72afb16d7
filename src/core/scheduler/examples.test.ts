import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { leadFor } from '../../ui/inspector/scheduler/sentences.ts';
import { MINUTE } from '../kube/time.ts';
import { load, run } from '../testing/scenarios.ts';
import { placementAt } from './testing/runs.ts';

test.each([
  ['10-zone-spread', 0, 'web-1-9', /^Only zone-. keeps the skew within 1\. .. won a draw: both nodes that fit tied/],
  [
    '11-two-constraints',
    1,
    'web-1-6',
    /^Only zone-c keeps the skew within 1, and its one node would break its node spread\.$/,
  ],
  ['12-tainted-node-still-counts', 2, 'web-1-4', /^Only zone-c keeps the skew within 1, and its one node has a taint/],
  ['13-anti-affinity', 1, 'db-1-4', /^No node fits: all 5 nodes are ruled out by its anti-affinity\.$/],
  ['14-preemption', 2, 'checkout-1-1', /^It was nominated for .., and went there/],
])('%s ends with %i Pending, and says why %s is where it is', (name, pending, pod, sentence) => {
  const text = readFileSync(new URL(`../../../public/examples/${name}.yaml`, import.meta.url), 'utf8');
  expect(run(text).pods.filter(({ node }) => node === null)).toHaveLength(pending);
  expect(leadFor(placementAt(load(text), 2 * MINUTE, pod).placement)).toMatch(sentence);
});
