import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, NEVER } from '../kube/time.ts';
import { Simulation } from '../simulation/simulation.ts';
import { budget, deployment, node, pod, scenario, spread } from '../testing/builders.ts';
import { load, run, simulate } from '../testing/scenarios.ts';
import { eventsOf, placementAt, placements } from './testing/runs.ts';

const CLASSES = Object.entries({ low: 1, middle: 10, high: 100 }).map(([name, value]) => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  value,
}));

const ranked = (name, priorityClassName, cpu, spec = {}) =>
  pod(name, { app: name }, { priorityClassName, cpu, ...spec });

describe('the queue', () => {
  test('takes the highest priority first, and then the oldest', () => {
    const pods = [ranked('a', 'low', '2'), ranked('b', 'low', '2'), ranked('c', 'high', '2')];
    expect(placements(run(CLASSES, node('n1'), pods))).toEqual({ a: 'n1', b: null, c: 'n1' });
  });

  test('never tries a gated pod, nor one of an unknown scheduler', () => {
    const report = run(
      node('n1'),
      pod('a', {}, { schedulingGates: [{ name: 'quota' }] }),
      pod('b', {}, { schedulerName: 'other' }),
    );
    expect(placements(report)).toEqual({ a: null, b: null });
    expect(eventsOf(report, 'FailedScheduling')).toEqual([]);
  });

  test('sets no timer for a refused pod while nothing changes', () => {
    expect(
      simulate(node('n1'), pod('huge', {}, { cpu: '9' }))
        .runUntil(HOUR)
        .scheduler.nextWake(),
    ).toBe(NEVER);
  });

  test('retries when room is freed, and logs an unchanged refusal once', () => {
    const events = ['a', 'b'].map((name, index) => ({ at: `${index + 1}m`, delete: { object: `Pod/${name}` } }));
    const running = ['a', 'b'].map((name) => pod(name, {}, { cpu: '2', nodeName: 'n1' }));
    const report = run(scenario({ events }), node('n1'), running, pod('large', {}, { cpu: '4' }));
    expect(eventsOf(report, 'FailedScheduling').map(({ time }) => time)).toEqual([0]);
    expect(eventsOf(report, 'Scheduled').map(({ time }) => time)).toEqual([125]);
  });

  test('retries at a cordon even a pod that only lacks room', () => {
    const events = [{ at: '1m', cordon: { node: 'n1' } }];
    const report = run(scenario({ events }), node('n1'), node('n2'), pod('huge', {}, { cpu: '9' }));
    expect(eventsOf(report, 'FailedScheduling').map(({ time, message }) => [time, message])).toEqual([
      [0, '0/2 nodes are available: 2 Insufficient cpu.'],
      [60, '0/2 nodes are available: 1 Insufficient cpu, 1 node(s) were unschedulable.'],
    ]);
  });

  test('leaves to the five-minute flush a change that wakes nobody', () => {
    const events = [{ at: '1m', delete: { object: 'Pod/old' } }];
    const old = pod('old', { app: 'web' }, { nodeName: 'n1', terminationGracePeriodSeconds: 3600 });
    const next = pod('next', { app: 'web' }, { topologySpreadConstraints: [spread('web', { minDomains: 2 })] });
    const report = run(scenario({ events, podShutdown: '30m' }), node('n1', 'a'), old, next);
    expect(eventsOf(report, 'Scheduled').map(({ time }) => time)).toEqual([300]);
  });

  test('goes on from a checkpoint as if never stopped', () => {
    const events = [
      { at: '2m', apply: node('n3', 'c') },
      { at: '3m', apply: ranked('vip', 'high', '3') },
    ];
    const web = deployment('web', 14, { cpu: '1', topologySpreadConstraints: [spread('web')] });
    const loaded = load(scenario({ events }), CLASSES, node('n1', 'a'), node('n2', 'b'), web);
    const whole = new Simulation(loaded).runUntil(HOUR).checkpoint();
    for (const time of [MINUTE, 3 * MINUTE]) {
      const from = new Simulation(loaded).runUntil(time).checkpoint();
      const resumed = new Simulation(loaded, { from }).runUntil(HOUR).checkpoint();
      expect(resumed.cluster.pods).toEqual(whole.cluster.pods);
      expect(resumed.actors.scheduler).toEqual(whole.actors.scheduler);
    }
  });
});

test('in a large cluster each search stops at enough nodes, and the next starts there', () => {
  const nodes = Array.from({ length: 250 }, (_, index) => node(`n${index}`, 'a', { cpu: index === 200 ? '64' : '4' }));
  const { first, second } = placements(run(nodes, pod('first'), pod('second')));
  expect(Number(first.slice(1))).toBeLessThan(120);
  expect(second).toBe('n200');
});

describe('preemption', () => {
  const NODES = [node('n1'), node('n2')];
  const on = (nodeName, name, priority, cpu) => ranked(name, priority, cpu, { nodeName });
  const victimsOf = (...parts) =>
    eventsOf(run(CLASSES, NODES, ...parts), 'Preempted').map(({ object }) => object.split('/')[2]);

  test.each([
    ['takes the node whose top victim is lowest', [on('n1', 'a', 'middle', '4'), on('n2', 'b', 'low', '4')], ['b']],
    [
      'then the one with fewer victims',
      [on('n1', 'a', 'low', '2'), on('n1', 'b', 'low', '2'), on('n2', 'c', 'low', '4')],
      ['c'],
    ],
    [
      'spares what still fits',
      [on('n1', 'a', 'low', '1'), on('n1', 'b', 'middle', '1'), on('n2', 'c', 'high', '4')],
      ['a'],
    ],
    [
      'avoids breaking a budget',
      [on('n1', 'a', 'middle', '4'), on('n2', 'b', 'low', '4'), budget('b', { minAvailable: 1 })],
      ['a'],
    ],
    [
      'breaks one if it must',
      [on('n1', 'a', 'high', '4'), on('n2', 'b', 'low', '4'), budget('b', { minAvailable: 1 })],
      ['b'],
    ],
    ['never evicts an equal', [on('n1', 'a', 'high', '4'), on('n2', 'b', 'high', '4')], []],
  ])('%s', (_, objects, victims) => {
    expect(victimsOf(objects, ranked('vip', 'high', '3'))).toEqual(victims);
  });

  const FULL = [CLASSES, node('n1'), on('n1', 'victim', 'low', '3'), ranked('vip', 'high', '4')];

  test('holds the room against a lesser pod, and binds once the victim is gone', () => {
    const report = run(...FULL, ranked('small', 'middle', '1'));
    expect(eventsOf(report, 'Scheduled').map(({ time, object }) => [time, object])).toEqual([[5, 'Pod/default/vip']]);
  });

  test('is explained on both pods, even after the victim is gone', () => {
    for (const name of ['vip', 'victim'])
      expect(placementAt(load(...FULL), MINUTE, name).preemption).toMatchObject({
        node: 'n1',
        decidedBy: 'only',
        victims: [{ key: 'default/victim', priority: 1 }],
      });
  });
});
