import { expect, test } from 'vitest';
import { run } from '../testing/scenarios.ts';
import { example, said, targets } from './testing/runs.ts';

const allRun = ({ pods }) => pods.every(({ phase }) => phase === 'Running');

test('the backoff doubles to its cap, and the group recovers', () => {
  const report = run(example('30-backoff-doubles'));
  expect(report.nodeGroups[0].backoffs.map(({ from, until }) => (until - from) / 60)).toEqual([5, 10, 20, 30, 30]);
  expect(allRun(report)).toBe(true);
});

test.each([
  ['current', [5, 10, 20]],
  ['"2018"', [5, 10, 5]],
])('under the rule %s, a failure after a success makes the backoffs %j minutes', (rule, lengths) => {
  const report = run(example('35-two-backoff-rules').replace('backoffRule: current', `backoffRule: ${rule}`));
  expect(report.nodeGroups[0].backoffs.map(({ from, until }) => (until - from) / 60)).toEqual(lengths);
  expect(allRun(report)).toBe(true);
});

test('on-demand takes over from spot, unless spot fails silently', () => {
  const text = example('31-fail-over');
  expect(targets(run(text))).toEqual({ spot: 1, 'on-demand': 2 });
  expect(targets(run(text.replace('kind: stockout', 'kind: neverRegisters')))).toEqual({ spot: 3, 'on-demand': 0 });
});

test('a freed node goes only after its recheck and its unneeded time', () => {
  expect(said(run(example('32-kept-until-the-recheck')), 'ScaleDownEmpty')).toEqual([
    '1210 Scale-down: removing empty node "general-2"',
    '1215 Scale-down: empty node general-2 removed',
  ]);
});

test('five idle nodes stay, each for its own reason', () => {
  const { nodes } = run(example('33-idle-nodes-that-stay'));
  expect(nodes.map(({ unremovable }) => unremovable.blockingReason ?? unremovable.reason)).toEqual([
    'NotReplicated',
    'LocalStorageRequested',
    'UnmovableKubeSystemPod',
    'NotEnoughPdb',
    'NoPlaceToMovePods',
  ]);
});

test.each([
  ['least-waste', { small: 0, highmem: 2, large: 0 }],
  ['least-nodes', { small: 0, highmem: 0, large: 1 }],
  ['price', { small: 6, highmem: 0, large: 0 }],
  ['most-pods,price', { small: 6, highmem: 0, large: 0 }],
])('the %s expander has its own winner', (expander, sizes) => {
  const text = example('34-expanders').replace('expander: least-waste', `expander: ${expander}`);
  expect(targets(run(text))).toEqual(sizes);
});
