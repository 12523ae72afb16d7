import { expect, test } from 'vitest';
import { BETA_ZONE, CAPACITY_TYPE, HOSTNAME, ZONE } from '../../kube/labels.ts';
import { deployment, node, pod, scenario, spread } from '../../testing/builders.ts';
import { example, ON_DEMAND, play, pool, required, term, TYPES, within } from '../testing/builders.ts';

const web = (replicas, rule, cpu = '1') =>
  deployment('web', replicas, { cpu, topologySpreadConstraints: [spread('web', rule)] });
const SOFT_HOST = { topologyKey: HOSTNAME, whenUnsatisfiable: 'ScheduleAnyway' };

function differences(run) {
  const { cluster } = run.simulation;
  const { key } = cluster.pendingPods()[0] ?? [...cluster.pods.values()][0];
  return run.story(`Pod/${key}`).differences;
}

test('the example of a zone spread plans one node in each zone', () => {
  const run = play(example('40-karpenter-zone-spread')).until(300);
  expect([run.labels(ZONE), run.pending()]).toEqual([['zone-a', 'zone-b', 'zone-c'], 0]);
  const { steps, claimNames, shown } = run.steps(run.story('NodePool/general').solves[0], {
    pod: run.story('Node/general-3').firstPod,
  });
  expect([claimNames, shown]).toEqual([['general-1', 'general-2', 'general-3'], 2]);
  expect(steps.map(({ groups, outcome }) => [groups[0].min, outcome.opened])).toEqual([
    [0, true],
    [0, true],
    [0, true],
    [1, false],
    [1, false],
    [1, false],
  ]);
});

test('the example of a foreign zone leaves two pods waiting, and says why', () => {
  const run = play(example('41-zone-karpenter-cannot-launch-in')).until(300);
  expect(run.pending()).toBe(2);
  expect(differences(run)).toEqual([{ type: 'foreignDomains', key: ZONE, domains: ['zone-c'] }]);
});

test('the example of a consolidation saves what it promised', () => {
  const run = play(example('42-karpenter-consolidation'));
  const { price, state } = run.until(200).story('Node/general-1');
  expect(state.settlesAt).toBe(240_000);
  expect(run.until(480).labels()).toEqual([state.trial.replacement.cheapest]);
  expect(run.simulation.cloud.costPerHour()).toBeCloseTo(price - state.trial.saving);
});

test('the example of a spot stockout falls back to on-demand, and returns', () => {
  const run = play(example('43-spot-stockout-and-interruption'));
  expect(run.until(300).labels(CAPACITY_TYPE)).toEqual(['on-demand', 'spot', 'spot']);
  expect(run.story('NodePool/general').shortages.map(({ capacityType }) => capacityType)).toContain('spot');
  expect([run.until(960).labels(CAPACITY_TYPE), run.pending()]).toEqual([['spot', 'spot', 'spot'], 0]);
});

test.each([
  ['a pod planned for a booting node', [web(1)], 5, ['neverBinds']],
  ['pods that all found room in one zone', [node('n', 'zone-a'), web(3)], 5, ['unseenDomains']],
  ['pods stacked on one host', [node('n', 'zone-a'), web(3, SOFT_HOST)], 5, ['hostMinimum']],
  ['a soft spread', [web(1, SOFT_HOST)], 5, ['preferences', 'neverBinds']],
  [
    'a sold-out zone that alone is emptiest',
    [
      scenario({ events: [{ at: '0s', cloudFault: { kind: 'stockout', zone: 'zone-c' } }] }),
      web(6, { maxSkew: 3 }, '8'),
    ],
    170,
    ['oneDomain'],
  ],
])('the difference is named for %s', (_, parts, seconds, types) => {
  expect(differences(play(TYPES, pool('p'), ...parts).until(seconds)).map(({ type }) => type)).toEqual(types);
});

test('a host that is over the skew is named, however many others come before it', () => {
  const hosts = Array.from({ length: 10 }, (_, index) => `n${index}`);
  const running = (nodeName, index) => pod(`web-${index}`, { app: 'web' }, { nodeName });
  const run = play(
    TYPES,
    pool('p'),
    hosts.map((name) => node(name, 'zone-a')),
    ['n9', ...hosts].map(running),
    web(1, { topologyKey: HOSTNAME, maxSkew: 2 }, '8'),
  );
  expect(differences(run.until(5))).toContainEqual({ type: 'hostMinimum', maxSkew: 2 });
});

test('a node says when only preferences keep it', () => {
  const run = play(TYPES, pool('p', { disruption: { consolidateAfter: '0s' } }), web(2, SOFT_HOST, '100m')).until(300);
  expect(run.story('Node/p-1').state.trial).toMatchObject({ why: 'notCheaper', byPreference: true });
});

test('the steps, which try every place, tell what the solver did with its short cuts', () => {
  const apart = deployment('db', 7, { cpu: '1500m', ...required('podAntiAffinity', term('db', HOSTNAME)) });
  const run = play(TYPES, pool('p'), apart, web(40, {}, '900m'), deployment('small', 30, { cpu: '300m' })).until(5);
  const [solve] = run.story('NodePool/p').solves;
  const told = [0, 50].map((index) => run.steps(solve, { index }));
  const steps = told.flatMap((page) => page.steps);
  expect(steps).toHaveLength(77);
  for (const { name, pods } of run.simulation.actors.karpenter.plannedNodes())
    expect(
      steps.filter(({ outcome }) => told[0].claimNames[outcome.number - 1] === name).map(({ pod }) => pod),
    ).toEqual(pods);
});

test('a pod’s own host is judged, however many others are over the skew', () => {
  const hosts = Array.from({ length: 10 }, (_, index) => `n${index}`);
  const topologySpreadConstraints = [spread('web', { topologyKey: HOSTNAME })];
  const running = (nodeName, index) => pod(`web-${index}`, { app: 'web' }, { nodeName, topologySpreadConstraints });
  const run = play(
    TYPES,
    pool('p'),
    hosts.map((name) => node(name, 'zone-a')),
    [...hosts, ...hosts].map(running),
  ).until(5);
  expect(run.story('Pod/default/web-19').differences).toContainEqual({ type: 'hostMinimum', maxSkew: 1 });
});

const RACKS = Array.from({ length: 12 }, (_, index) => `r${index + 1}`);
const rackPool = (racks) => pool('p', { requirements: [ON_DEMAND, within('rack', ...racks)] });
const rackNode = (rack) => node(rack, 'zone-a', { cpu: '1', labels: { rack } });
const onRack = (nodeName, index) => pod(`web-${index}`, { app: 'web' }, { nodeName });

test('a rack that no pool reaches is named, though the table has no row for it', () => {
  const reached = RACKS.slice(0, -1);
  const parts = [RACKS.map(rackNode), reached.map(onRack), web(1, { topologyKey: 'rack' }, '2')];
  const run = play(TYPES, rackPool(reached), ...parts).until(5);
  const { step } = run.story(`Pod/${run.simulation.cluster.pendingPods()[0].key}`);
  expect(differences(run)).toEqual([{ type: 'foreignDomains', key: 'rack', domains: ['r12'] }]);
  expect(step.groups[0].domains.map(({ name }) => name)).toEqual(RACKS.slice(0, 7));
  expect(step.groups[0]).toMatchObject({ moreDomains: 5, allowsAny: true, tooFewDomains: false });
});

test('every rack that kube-scheduler does not see is named', () => {
  const run = play(TYPES, rackPool(RACKS), rackNode('r1'), web(2, { topologyKey: 'rack' }, '100m')).until(5);
  expect(differences(run)).toEqual([{ type: 'unseenDomains', key: 'rack', domains: RACKS.slice(1) }]);
});

test('racks that the pod rules out count neither for minDomains nor as allowed, listed or not', () => {
  const topologySpreadConstraints = [spread('web', { topologyKey: 'rack', minDomains: 2 })];
  const pinned = deployment('web', 1, { cpu: '2', nodeSelector: { rack: 'r1' }, topologySpreadConstraints });
  const run = play(TYPES, rackPool(RACKS), rackNode('r1'), onRack('r1', 0), pinned).until(5);
  const { step } = run.story(`Pod/${run.simulation.cluster.pendingPods()[0].key}`);
  expect(step.groups[0]).toMatchObject({ moreDomains: 5, allowsAny: false, tooFewDomains: true });
});

test('unseen zones are named for a pod whose node has only the old zone label', () => {
  const old = node('n', null, { labels: { [BETA_ZONE]: 'zone-a' } });
  const run = play(TYPES, pool('p'), old, web(3, { topologyKey: BETA_ZONE })).until(5);
  expect(differences(run)).toEqual([{ type: 'unseenDomains', key: ZONE, domains: ['zone-b', 'zone-c'] }]);
});

const labelled = (keys, zone, cpu) =>
  node(zone, null, { cpu, labels: Object.fromEntries(keys.map((key) => [key, zone])) });

test.each([ZONE, BETA_ZONE])('a spread by %s has no unseen zones once kube-scheduler objects too', (key) => {
  const events = [{ at: '10s', apply: labelled([key], 'zone-b') }];
  const run = play(scenario({ events }), TYPES, pool('p'), labelled([key], 'zone-a'), web(3, { topologyKey: key }));
  expect(differences(run.until(5))).toMatchObject([{ type: 'unseenDomains' }]);
  expect(differences(run.until(15))).toEqual([]);
});

test.each([
  ['the current label', ZONE, [ZONE], ['skewed', 'valid', 'unknown']],
  ['the old label', BETA_ZONE, [BETA_ZONE], ['skewed', 'valid', 'unknown']],
  ['the old label, on nodes with both', BETA_ZONE, [ZONE, BETA_ZONE], ['skewed', 'valid', 'unknown']],
  ['the old label, on nodes without it', BETA_ZONE, [ZONE], ['unknown', 'unknown', 'unknown']],
  ['the current label, on nodes without it', ZONE, [BETA_ZONE], ['unknown', 'unknown', 'unknown']],
])('the table has kube-scheduler’s verdicts on a spread by %s', (_, topologyKey, keys, verdicts) => {
  const nodes = [labelled(keys, 'zone-a', '4'), labelled(keys, 'zone-b', '1')];
  const run = play(TYPES, pool('p'), nodes, onRack('zone-a', 0), web(1, { topologyKey }, '2')).until(5);
  const [{ rows }] = run.story(`Pod/${run.simulation.cluster.pendingPods()[0].key}`).comparisons;
  expect(rows.map(({ scheduler }) => scheduler)).toEqual(verdicts);
});
