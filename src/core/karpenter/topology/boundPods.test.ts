import { expect, test } from 'vitest';
import { node, pod, scenario, spread } from '../../testing/builders.ts';
import { accountOf } from '../explain/steps.ts';
import { snapshotOf } from '../solver/snapshot.ts';
import { play, pool, required, term, TYPES } from '../testing/builders.ts';

const namespace = (team) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'default', labels: { team } } });
const host = (name, zone, taints = []) => node(name, zone, { spec: { taints } });
const spreading = (rule) => ({ topologySpreadConstraints: [spread('web', rule)] });
const shunningTeam = required('podAntiAffinity', { ...term('web'), namespaceSelector: { matchLabels: { team: 'x' } } });

// A second pod keeps the tally from emptying, which would drop it.
test.each([
  ['a node is relabelled', spreading(), host('n1', 'zone-c'), 'a0 b1 c1'],
  ['a Namespace is relabelled', shunningTeam, namespace('y'), 'a0 b0 c0'],
  [
    'a node is tainted under Honor',
    spreading({ nodeTaintsPolicy: 'Honor' }),
    host('n1', 'zone-a', [{ key: 'dedicated', effect: 'NoSchedule' }]),
    'a0 b1 c0',
  ],
])('a later solve counts afresh after %s', (_, rules, apply, after) => {
  const run = play(
    scenario({ events: [{ at: '1m', apply }] }),
    TYPES,
    pool('p'),
    namespace('x'),
    [host('n1', 'zone-a'), host('n2', 'zone-b')],
    ['n1', 'n2'].map((nodeName) => pod(`on-${nodeName}`, { app: 'web' }, { nodeName })),
    pod('too-large', {}, { cpu: '100', ...rules }),
  );
  const countsAt = (seconds) => {
    const { cluster, actors } = run.until(seconds).simulation;
    const problem = { snapshot: snapshotOf(actors.karpenter), pods: cluster.pendingPods(), without: [] };
    const [{ domains }] = accountOf(problem, () => true).steps[0].groups;
    return domains.map(({ name, count }) => `${name.replace('zone-', '')}${count}`).join(' ');
  };
  expect([countsAt(30), countsAt(90)]).toEqual(['a1 b1 c0', after]);
});
