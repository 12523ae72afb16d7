import { expect, test } from 'vitest';
import { MINUTE } from '../../kube/time.ts';
import { importFiles } from '../../scenario/import/importFiles.ts';
import { yamlOf } from '../../scenario/import/write.ts';
import { dump } from '../../scenario/testing/dumps.ts';
import { runScenario } from '../../simulation/report.ts';
import { budget, deployment, node, nodeGroup, pod, scenario, spread } from '../../testing/builders.ts';
import { load, run, yamlTextOf } from '../../testing/scenarios.ts';
import { migrate } from './migration.ts';
import { convertToPools, describeConversion } from './toPool.ts';

const atStart = (text) => runScenario(load(text), { until: 0 });
const kindsIn = (text, kind) => load(text).objects.filter((object) => object.kind === kind);
const asListed = (text) =>
  convertToPools(
    text,
    describeConversion(text).prices.map(({ pricePerHour }) => pricePerHour),
  );

function group(name, zone, { labels = {}, taints = [], ...spec } = {}) {
  const made = nodeGroup(name, zone, { minSize: 0, maxSize: 4, size: 1, pricePerHour: 0.2, ...spec });
  Object.assign(made.spec.template.metadata.labels, labels);
  made.spec.template.spec = { taints };
  return made;
}

function annotated(name, annotations) {
  const made = deployment(name, 1);
  made.spec.template.metadata.annotations = annotations;
  return made;
}

const GENERAL = ['a', 'b', 'c'].map((zone) => group(`general-${zone}`, zone));
const GPU = group('gpu', 'a', { cpu: '8', pricePerHour: 1, taints: [{ key: 'gpu', effect: 'NoSchedule' }] });
const WEB = deployment('web', 6, { cpu: '1', topologySpreadConstraints: [spread('web')] });

test('groups that differ only by zone become one pool, and a taint or a label makes another', () => {
  const { pools } = describeConversion(yamlTextOf(GENERAL, GPU, group('team', 'b', { labels: { team: 'x' } })));
  expect(pools).toEqual([
    { name: 'general', groups: ['general-a', 'general-b', 'general-c'], cpuLimit: 48_000 },
    { name: 'gpu', groups: ['gpu'], cpuLimit: 32_000 },
    { name: 'team', groups: ['team'], cpuLimit: 16_000 },
  ]);
});

test('both sides start with the same pods on the same nodes at the same cost, and Karpenter grows the second', () => {
  const events = [{ at: '1m', scale: { workload: 'Deployment/web', replicas: 18 } }];
  const text = `# mine\n${yamlTextOf(scenario({ events }), WEB, GENERAL, GPU)}`;
  const { groups, pools } = asListed(text);
  const seen = ({ pods, costPerHour }) => [pods.map(({ name, node }) => [name, node]), costPerHour];
  expect([groups, pools.startsWith('# mine'), kindsIn(pools, 'NodeGroup')]).toEqual([text, true, []]);
  expect(seen(atStart(pools))).toEqual(seen(atStart(text)));
  const end = run(pools);
  expect(end.pods.map(({ phase }) => phase)).toEqual(Array(18).fill('Running'));
  expect([new Set(end.nodes.map((node) => node.group)), end.costPerHour]).toEqual([new Set(['general']), 1.2]);
});

test.each([
  ['an edited price reaches both sides', [0.5, 2], 3.5],
  ['with a price missing, neither side has any', [0.5, null], 0],
])('%s', (_, table, cost) => {
  const { groups, pools } = convertToPools(yamlTextOf(GENERAL, GPU), table);
  expect([atStart(groups).costPerHour, atStart(pools).costPerHour]).toEqual([cost, cost]);
});

test.each([
  ['in different zones keep their own prices', 'b', [0.2, 0.3]],
  ['in one zone share an offering, and so a price', 'a', [0.3]],
])('like machines %s', (_, zone, prices) => {
  const text = yamlTextOf(group('one', 'a'), group('two', zone, { pricePerHour: 0.3 }));
  expect(describeConversion(text).prices.map(({ pricePerHour }) => pricePerHour)).toEqual(prices);
  const { groups, pools } = asListed(text);
  expect(atStart(pools).costPerHour).toBe(atStart(groups).costPerHour);
});

test.each([
  ['as it is written', (text) => text],
  ['imported', (text) => importFiles('', [{ name: 'dump', text }]).plan({ mode: 'replace' }).text],
])('a dump, %s, keeps its pods on its nodes and takes a price', (_, prepare) => {
  const text = prepare(yamlOf(dump()));
  const { groups, pools } = convertToPools(text, [0.25]);
  const [before, after] = [atStart(groups), atStart(pools)];
  expect([before.costPerHour, after.costPerHour, kindsIn(pools, 'NodeGroup')]).toEqual([0.5, 0.5, []]);
  expect(after.pods).toEqual(before.pods);
});

test('a group with no zone is priced on both sides too', () => {
  const text = yamlTextOf(group('plain', undefined));
  expect(describeConversion(text).groupsWithoutZone).toEqual(['plain']);
  expect(atStart(asListed(text).pools).costPerHour).toBe(0.2);
});

test('a pool that was there keeps its name and its catalogue, and calls for prices', () => {
  const pool = { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'general' }, spec: {} };
  const text = yamlTextOf(GENERAL, pool, deployment('big', 1, { cpu: '12' }));
  const { pools } = asListed(text);
  expect(kindsIn(pools, 'NodePool').map(({ name }) => name)).toEqual(['general', 'general-2']);
  expect(run(pools).pods[0].phase).toBe('Running');
  expect(() => convertToPools(text, [null])).toThrow(/need them too/);
});

test('pods that lose their protection are listed, and those that keep it are not', () => {
  const unsafe = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };
  const workloads = [
    annotated('db', unsafe),
    annotated('both', { ...unsafe, 'karpenter.sh/do-not-disrupt': 'true' }),
    deployment('cache', 1, { volumes: [{ name: 'tmp', emptyDir: {} }] }),
    pod('bare'),
    WEB,
  ];
  expect(describeConversion(yamlTextOf(GENERAL, workloads)).unprotected).toEqual([
    { object: 'Deployment/default/db', protection: 'safeToEvict' },
    { object: 'Deployment/default/cache', protection: 'localStorage' },
    { object: 'Pod/default/bare', protection: 'noController' },
  ]);
});

test('a pod that selects a group’s label is listed, and one that selects the user’s own goes on running', () => {
  const labels = { 'eks.amazonaws.com/nodegroup': 'managed', team: 'x' };
  const [old, own] = Object.entries(labels).map(([key, value], index) =>
    deployment(['old', 'own'][index], 1, { nodeSelector: { [key]: value } }),
  );
  const text = yamlTextOf(group('managed', 'a', { labels }), old, own);
  expect(describeConversion(text).oldLabelUsers).toEqual([
    { object: 'Deployment/default/old', keys: ['eks.amazonaws.com/nodegroup'] },
  ]);
  expect(run(asListed(text).pools).pods.map(({ phase }) => phase)).toEqual(['Pending', 'Running']);
});

test('events that name groups are rewritten or left out, and those that name standing nodes stay', () => {
  const events = [
    { at: '1m', cloudFault: { kind: 'stockout', nodeGroup: 'general-b', for: '5m' } },
    { at: '2m', delete: { object: 'NodeGroup/gpu' } },
    { at: '3m', delete: { object: 'NodeGroup/general-c' } },
    { at: '4m', drain: { node: 'general-a-1' } },
    { at: '5m', drain: { node: 'general-a-2' } },
  ];
  const text = yamlTextOf(scenario({ events }), GENERAL, GPU);
  expect(describeConversion(text).events.map(({ target, outcome }) => `${target} ${outcome}`)).toEqual([
    'general-b rewritten',
    'gpu rewritten',
    'general-c removed',
    'general-a-2 stranded',
  ]);
  expect(load(asListed(text).pools).events.map(({ action }) => action)).toEqual([
    { type: 'cloudFault', fault: { kind: 'stockout', nodeGroup: 'general', zone: 'b', lasts: 5 * MINUTE } },
    { type: 'delete', object: 'NodePool/gpu' },
    { type: 'drain', node: 'general-a-1' },
    { type: 'drain', node: 'general-a-2' },
  ]);
});

test('a fault on one of two groups that a pool cannot tell apart is said to hit more', () => {
  const events = [{ at: '1m', cloudFault: { kind: 'quota', nodeGroup: 'one' } }];
  const text = yamlTextOf(scenario({ events }), group('one', 'a'), group('two', 'a'));
  expect(describeConversion(text).events).toMatchObject([{ target: 'one', outcome: 'widened' }]);
});

test('an instance type keeps its cloud’s name, capitals and all', () => {
  const text = yamlTextOf(group('aks', 'a', { labels: { 'node.kubernetes.io/instance-type': 'Standard_D8s_v3' } }));
  expect(kindsIn(asListed(text).pools, 'InstanceType')).toMatchObject([{ name: 'Standard_D8s_v3' }]);
});

test('idle nodes do not carry the Cluster Autoscaler’s taint into a pool, so Karpenter also ends with one', () => {
  const text = yamlTextOf(
    group('general', 'a', { minSize: 1, maxSize: 5, size: 4 }),
    deployment('web', 4, { cpu: '500m' }),
  );
  const { groups, pools } = asListed(text);
  expect([run(groups).nodes.length, run(pools).nodes.length]).toEqual([1, 1]);
});

test('a written node loses the Cluster Autoscaler’s taints, and keeps its own', () => {
  const own = { key: 'team', effect: 'NoSchedule' };
  const marked = node('n1', 'a');
  marked.metadata.labels['skewlab/node-group'] = 'general';
  marked.spec = { taints: [{ key: 'ToBeDeletedByClusterAutoscaler', effect: 'NoSchedule' }, own] };
  const { pools } = asListed(yamlTextOf(group('general', 'a', { size: 0 }), marked));
  expect(kindsIn(pools, 'Node')[0].taints).toMatchObject([own]);
});

test.each([
  ['eks.amazonaws.com/capacityType', 'SPOT'],
  ['cloud.google.com/gke-spot', 'true'],
  ['kubernetes.azure.com/scalesetpriority', 'spot'],
])('a group with %s=%s becomes a spot offering', (key, value) => {
  const { pools } = asListed(yamlTextOf(group('cheap', 'a', { labels: { [key]: value } })));
  expect(kindsIn(pools, 'InstanceType')[0].offerings).toMatchObject([{ capacityType: 'spot' }]);
});

test('a self-managed spot group of eksctl, and a group whose node an event takes back, become spot too', () => {
  const instancesDistribution = { instanceTypes: ['m5.large'], onDemandPercentageAboveBaseCapacity: 0 };
  const config = {
    apiVersion: 'eksctl.io/v1alpha5',
    kind: 'ClusterConfig',
    nodeGroups: [{ name: 'g', instancesDistribution }],
  };
  const reclaimed = [scenario({ events: [{ at: '1m', interrupt: { node: 'g-1' } }] }), group('g', 'a')];
  for (const text of [yamlTextOf(config), yamlTextOf(reclaimed)])
    expect(describeConversion(text).prices).toMatchObject([{ capacityType: 'spot' }]);
});

test('beside a pool on a cloud, the new pool launches from the same catalogue, at the price that was typed', () => {
  const pool = { apiVersion: 'karpenter.sh/v1', kind: 'NodePool', metadata: { name: 'other' }, spec: {} };
  const typed = group('system', 'a', { labels: { 'node.kubernetes.io/instance-type': 'm5.xlarge' } });
  const { pools } = convertToPools(yamlTextOf(scenario({ cloud: 'aws' }), pool, typed), [0.15]);
  expect([kindsIn(pools, 'InstanceType'), atStart(pools).costPerHour]).toEqual([[], 0.15]);
});

test('the move is played: every old node goes within the budget, and the cost is given before, during and after', () => {
  const idle = group('general', 'a', { minSize: 4, size: 4 });
  const text = yamlTextOf(idle, deployment('web', 4, { cpu: '500m' }), budget('web', { maxUnavailable: 1 }));
  const move = migrate(text, [0.2]);
  expect(move).toMatchObject({ nodesBefore: 4, nodesAfter: 1, pendingAfter: 0 });
  expect(move.cost).toEqual({ before: 0.8, highest: 1, after: 0.2, withoutMove: 0.8 });
  expect(move.retirements).toMatchObject([{ outcome: 'finished', workloads: [{ fewestReady: 3 }] }]);
  expect(run(move.text).nodes.map(({ group }) => group)).toEqual(['general-pool']);
});

test('the move takes the place of an upgrade that would be under way', () => {
  const events = [{ at: '4m', replaceNodes: { nodeGroup: 'general' } }];
  const move = migrate(yamlTextOf(scenario({ events }), group('general', 'a', { size: 2 }), WEB), [0.2]);
  expect(move.retirements).toMatchObject([{ type: 'retireNodes', outcome: 'finished' }]);
});

test('a move with no price has no cost, rather than a cost of 0', () => {
  expect(migrate(yamlTextOf(group('general', 'a', { pricePerHour: 0 }), WEB), [null]).cost).toBeNull();
});
