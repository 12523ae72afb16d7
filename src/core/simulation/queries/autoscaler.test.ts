import { expect, test } from 'vitest';
import { example } from '../../autoscaler/testing/runs.ts';
import { load } from '../../testing/scenarios.ts';
import { Simulation } from '../simulation.ts';
import { autoscalerQueries } from './autoscaler.ts';

function ask(file, seconds, name, args) {
  const scenario = load(example(file));
  const justBefore = (time) => (time > 0 ? new Simulation(scenario).runUntil(time - 1) : new Simulation(scenario));
  const simulation = new Simulation(scenario).runUntil(seconds * 1000);
  return structuredClone(autoscalerQueries[name]({ simulation, justBefore }, args));
}

test('a new pod is told when the autoscaler looks again', () => {
  expect(ask('34-expanders', 61, 'whyNoScaleUp', { pod: 'default/cache-1-1' })).toMatchObject({
    outcome: { type: 'tooNew', rule: 'batch' },
    nextLoopAt: 70_000,
  });
});

test('a pod that waits for a node is shown the decision that asked for it', () => {
  const { outcome, readyAt, decision } = ask('34-expanders', 100, 'whyNoScaleUp', { pod: 'default/cache-1-1' });
  expect([outcome, readyAt]).toEqual([{ type: 'upcoming', group: 'highmem' }, 160_000]);
  expect(decision.choice.rounds[0].figures.map(({ group, value, kept }) => [group, value, kept])).toEqual([
    ['small', 0.625, false],
    ['highmem', 0.375, true],
    ['large', 0.96875, false],
  ]);
});

test('a pod that no group helps gets a row for each', () => {
  const { decision } = ask('01-zone-stockout', 420, 'whyNoScaleUp', { pod: 'default/web-1-15' });
  expect(Object.fromEntries(decision.rows.map((row) => [row.group, (row.skip ?? row.cause).type]))).toEqual({
    'general-a': 'skew',
    'general-b': 'skew',
    'general-c': 'backoff',
  });
});

test('a node whose pod has nowhere to go lists what the others said', () => {
  const { verdict, refusals } = ask('33-idle-nodes-that-stay', 400, 'whyNodeStays', { node: 'pool-c-1' });
  expect(verdict).toMatchObject({ reason: 'NoPlaceToMovePods', pod: 'default/licence-1-1', until: 600_000 });
  expect(refusals.nodes.map(({ cause }) => cause.type)).toEqual(Array(4).fill('nodeAffinity'));
});

test('a group tells its next backoff and when its record is dropped', () => {
  expect(ask('30-backoff-doubles', 1200, 'groupAccount', { group: 'general' }).backoff).toMatchObject({
    failures: 3,
    duration: 1_200_000,
    next: 1_800_000,
    resetAt: 1_050_000 + 3 * 3_600_000,
  });
});
