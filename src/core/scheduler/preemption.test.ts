import { expect, test } from 'vitest';
import { HOSTNAME } from '../kube/labels.ts';
import { deployment, node, pod, scenario, spread, workload } from '../testing/builders.ts';
import { run } from '../testing/scenarios.ts';
import { eventsOf, placements } from './testing/runs.ts';

const HIGH = { apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name: 'high' }, value: 100 };

/** A pod that needs every pod of `app` gone from its domain. Its nomination keeps none of them from coming back. */
const arriving = (app, topologyKey, podShutdown) => {
  const topologySpreadConstraints = [spread(app, { topologyKey, minDomains: 9 })];
  const vip = pod('vip', { app }, { priorityClassName: 'high', topologySpreadConstraints });
  return scenario({ duration: '5m', podShutdown, events: [{ at: '1m', apply: vip }] });
};

test.each(['0s', '5s'])('with podShutdown %s, a preemptor is bound before its victim is made again', (podShutdown) => {
  const db = workload('StatefulSet', 'db', { replicas: 1 });
  const report = run(arriving('db', HOSTNAME, podShutdown), HIGH, node('n1'), db);
  expect(placements(report)).toEqual({ vip: 'n1', 'db-0': 'n1' });
  expect(eventsOf(report, 'Preempted')).toHaveLength(1);
});

test('a victim that comes back past the scheduler is preempted again only after each backoff', () => {
  const pinned = deployment('web', 1, { nodeName: 'n1' });
  const report = run(arriving('web', HOSTNAME, '0s'), HIGH, node('n1'), pinned);
  const times = eventsOf(report, 'Preempted').map(({ time }) => time);
  expect(times.slice(0, 4)).toEqual([60, 62, 70, 80]);
});
