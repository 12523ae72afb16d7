import { describe, expect, test } from 'vitest';
import { HOSTNAME, NODE_GROUP, ZONE } from '../../kube/labels.ts';
import { applyEdit } from '../../scenario/edits/applyEdit.ts';
import { live, ownedPod } from '../../scenario/testing/dumps.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { budget, deployment, node, nodeGroup, scenario, spread, workload } from '../../testing/builders.ts';
import { deschedulerPolicy, PREFERRED, preferring } from '../../testing/deschedulerPolicies.ts';
import { hpa } from '../../testing/scalingBuilders.ts';
import { PodStatusCounts } from '../podStatusCounts.ts';
import { textOfRun } from '../replay.ts';
import { scenarioOf } from '../runner.ts';
import { audit } from './audit.ts';
import { proveFix } from './prove.ts';
import { RULES } from './rules.ts';

const textOf = (...objects) =>
  objects
    .flat(4)
    .map((object) => JSON.stringify(object))
    .join('\n---\n');
const auditOf = (...objects) => audit(scenarioOf(textOf(...objects)));
const verdicts = ({ findings }) => findings.map(({ rule, severity }) => `${severity} ${rule}`);
const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });

const NODES = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((name) => live(node(name, name[0])));
const HONOR = { nodeTaintsPolicy: 'Honor' };
const spreading = (app, rule = HONOR) => ({ topologySpreadConstraints: [spread(app, rule)] });

/** A Deployment as a dump has it, with a pod on each of these nodes. */
const running = (name, nodes, spec = {}, more = {}) => [
  live(deployment(name, nodes.length, spec, more), { namespace: 'shop' }),
  ...nodes.map((nodeName, index) =>
    ownedPod(
      `${name}-abc-${index}`,
      'ReplicaSet',
      `${name}-abc`,
      { app: name, 'pod-template-hash': 'abc' },
      { ...spec, nodeName },
    ),
  ),
];
const inShop = (object, name = object.metadata.name) => ({ ...object, metadata: { name, namespace: 'shop' } });

const CLAIM = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const STORAGE = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'disk', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
  provisioner: 'disk.example',
  volumeBindingMode: 'WaitForFirstConsumer',
};
const mounting = (claimName) => ({ volumes: [{ name: 'data', persistentVolumeClaim: { claimName } }] });
const disk = (name, zone, key = ZONE) => [
  {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name },
    spec: {
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '1Gi' },
      ...(key === ZONE ? { csi: { driver: 'disk.example', volumeHandle: name } } : { local: { path: '/data' } }),
      claimRef: { name, namespace: 'shop' },
      nodeAffinity: {
        required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values: [zone] }] }] },
      },
    },
  },
  inShop({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', spec: { ...CLAIM, volumeName: name } }, name),
];
const members = (name, nodes) => [
  STORAGE,
  live(
    workload('StatefulSet', name, {
      replicas: nodes.length,
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: CLAIM }],
    }),
    { namespace: 'shop' },
  ),
  ...nodes.flatMap((nodeName, index) => [
    ...disk(`data-${name}-${index}`, nodeName[0]),
    ownedPod(
      `${name}-${index}`,
      'StatefulSet',
      name,
      { app: name },
      { nodeName, ...mounting(`data-${name}-${index}`) },
    ),
  ]),
];

const SPOT = 'eks.amazonaws.com/capacityType';
const spotNodes = ['a', 'b', 'c'].map((zone) =>
  live(node(`${zone}s`, zone, { labels: { [SPOT]: 'SPOT', pool: 'spot' } })),
);
const onDemand = ['a', 'b', 'c'].map((zone) => live(node(`${zone}o`, zone, { labels: { [SPOT]: 'ON_DEMAND' } })));
const apart = {
  affinity: {
    podAntiAffinity: {
      requiredDuringSchedulingIgnoredDuringExecution: [
        { topologyKey: ZONE, labelSelector: { matchLabels: { app: 'web' } } },
      ],
    },
  },
};
const groups = (spec) => ['a', 'b', 'c'].map((zone) => nodeGroup(zone, zone, { size: 1, minSize: 1, ...spec }));
/** Two nodes in each zone's group, with labels that the group does not give. */
const groupNodes = (labels) => [
  groups({ size: 2, minSize: 2 }),
  ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((name) =>
    live(node(name, name[0], { labels: { [NODE_GROUP]: name[0], ...labels } })),
  ),
];
const EVEN = ['a1', 'b1', 'c1'];

const RISKS = [
  [
    'high pods-not-running',
    'Drop disk',
    [NODES, deployment('web', 3, { nodeSelector: { disk: 'ssd' }, ...spreading('web') })],
  ],
  ['high replicas-on-one-node', 'Spread web by zone', [NODES, running('web', ['a1', 'a1'])]],
  ['medium replicas-in-one-zone', 'Spread web by zone', [NODES, running('web', ['a1', 'a2'])]],
  [
    'high replicas-in-one-zone',
    'Drop topology',
    [NODES, running('web', ['a1', 'a2'], { nodeSelector: { [ZONE]: 'a' } })],
  ],
  ['critical quorum-on-one-node', 'rebuild etcd-1', [NODES, members('etcd', ['a1', 'a1', 'b1'])]],
  ['critical quorum-in-one-zone', 'rebuild etcd-1', [NODES, members('etcd', ['a1', 'a2', 'b1'])]],
  ['medium quorum-in-one-zone', 'rebuild ledger-1', [NODES, members('ledger', ['a1', 'a2', 'b1'])]],
  ['high quorum-on-one-node', 'Add a replica to etcd', [NODES, members('etcd', ['a1', 'b1'])]],
  ['low single-replica', 'Run 2 replicas', [NODES, running('web', ['a1'])]],
  [
    'high spot-only',
    'on-demand',
    [spotNodes, onDemand, running('web', ['as', 'bs', 'cs'], { nodeSelector: { pool: 'spot' } })],
  ],
  [
    'high budget-blocks-drain',
    'allow one disruption',
    [NODES, running('web', EVEN), inShop(budget('web', { minAvailable: '100%' }))],
  ],
  [
    'high pod-under-two-budgets',
    'Delete the budget',
    [NODES, running('web', EVEN), ['one', 'two'].map((name) => inShop(budget('web', { maxUnavailable: 1 }), name))],
  ],
  [
    'high rollout-waits-for-disk,low single-replica',
    'Recreate',
    [NODES, disk('data', 'a'), running('web', ['a1'], mounting('data'))],
  ],
  ['high rollout-cannot-finish', 'maxUnavailable: 1', [NODES, running('web', EVEN, apart)]],
  [
    'medium rollout-cannot-finish,medium no-room-to-lose-zone',
    'maxUnavailable: 1',
    [NODES.filter((_, index) => index % 2 === 0), running('web', EVEN, { cpu: '3' })],
  ],
  [
    'high autoscaler-cannot-work',
    'Request 100m of cpu for main',
    [NODES, deployment('web', 3, { containers: [{ name: 'main', image: 'app' }], ...spreading('web') }), hpa('web')],
  ],
  [
    'high autoscaler-cannot-work',
    'Delete the HorizontalPodAutoscaler old',
    [NODES, deployment('web', 3, spreading('web')), hpa('web'), { ...hpa('web'), metadata: { name: 'old' } }],
  ],
  [
    'medium maximum-cannot-fit',
    'Double every group’s maxSize',
    [groups({ maxSize: 2 }), deployment('web', 3, { cpu: '1', ...spreading('web') }), hpa('web', { maxReplicas: 30 })],
  ],
  [
    'high upgrade-strands-pods,low idle-nodes',
    'Drop tier',
    [groupNodes({ tier: 'gold' }), running('web', EVEN, { nodeSelector: { tier: 'gold' }, ...spreading('web') })],
  ],
  ['medium spread-selects-nothing', 'Select its own pods', [NODES, running('web', EVEN, spreading('wbe'))]],
  ['medium spread-broken', 'Spread web by zone', [NODES, running('web', ['a1', 'a2', 'a1', 'b1'], spreading('web'))]],
  ['medium spread-strands-pods', 'nodeTaintsPolicy: Honor', [NODES, deployment('web', 6, spreading('web', {}))]],
  ['medium no-room-to-lose-zone', 'Raise the maxSize', [groups({ maxSize: 1 }), deployment('web', 9, { cpu: '1' })]],
  [
    'high group-cannot-grow-from-zero',
    'Put gpu on',
    [
      NODES,
      nodeGroup('gpu', 'a', { lateLabels: { gpu: 'yes' } }),
      deployment('train', 0, { nodeSelector: { gpu: 'yes' } }),
    ],
  ],
  [
    'medium eviction-loop',
    'Disable RemovePodsViolatingNodeAffinity',
    [
      scenario({ descheduler: { 'descheduling-interval': '2m' } }),
      deschedulerPolicy('RemovePodsViolatingNodeAffinity', { nodeAffinityType: [PREFERRED] }),
      NODES,
      node('fast', 'a', { cpu: '100m', labels: { disk: 'ssd' } }),
      deployment('web', 3, { ...preferring('disk', 'ssd'), ...spreading('web') }),
    ],
  ],
  [
    'low idle-nodes',
    'safe to evict',
    [
      groups({ size: 2, pricePerHour: 0.2 }),
      deployment('web', 6, { volumes: [{ name: 'tmp', emptyDir: {} }], ...spreading('web') }),
    ],
  ],
];

test.each([
  [0.5, 0.01, []],
  [0.01, 0.5, ['low idle-nodes']],
])('with a utilization threshold of %s, a group’s own of %s decides which nodes are idle', (flag, own, expected) => {
  const threshold = (share) => ({ 'scale-down-utilization-threshold': share });
  const result = auditOf(
    scenario({ clusterAutoscaler: threshold(flag) }),
    groups({ size: 2, options: threshold(own) }),
    deployment('web', 6, { volumes: [{ name: 'tmp', emptyDir: {} }], ...spreading('web') }),
  );
  expect(verdicts(result)).toEqual(expected);
});

test.each(RISKS)('%s is found alone, and cured by “%s”', (expected, cure, objects) => {
  const text = textOf(objects);
  const result = audit(scenarioOf(text));
  expect(verdicts(result).join()).toBe(expected);
  const [
    {
      rule,
      objects: [object],
    },
  ] = result.findings;
  const { fix } = proveFix(text, { rule, object });
  expect(fix?.title).toContain(cure);
  const after = audit(scenarioOf(applyEdit(text, fix.edit, fix.at)), { at: fix.at });
  expect(after.findings.map((finding) => finding.rule)).not.toContain(rule);
});

test('the patch for Recreate clears what the API server has defaulted', () => {
  const text = textOf(NODES, disk('data', 'a'), running('web', ['a1'], mounting('data')));
  const { fix } = proveFix(text, { rule: 'rollout-waits-for-disk', object: 'Deployment/shop/web' });
  expect(fix.patch).toContain('type: Recreate\n    rollingUpdate: null');
});

test('every rule has a case', () => {
  expect(RULES.filter(({ name }) => !RISKS.some(([expected]) => expected.includes(name)))).toEqual([]);
});

test.each([
  [
    'a spread Deployment under a budget',
    [NODES, running('web', EVEN, spreading('web')), inShop(budget('web', { maxUnavailable: 1 }))],
  ],
  ['a quorum over three zones', [NODES, members('etcd', EVEN)]],
  [
    'an operator’s pod for one node',
    [NODES, ownedPod('manager-1', 'InstanceManager', 'manager-1', {}, { nodeName: 'a1' })],
  ],
  ['members that do not vote', [NODES, members('prometheus', ['a1', 'a2', 'b1'])]],
  ['two members that nothing says vote', [NODES, members('ledger', ['a1', 'b1'])]],
  ['a leader and its standby', [NODES, workload('StatefulSet', 'vault', { replicas: 2 }, spreading('vault'))]],
  ['a rollout that the autoscaler makes room for', [groups({}), deployment('web', 3, { cpu: '3' })]],
  [
    'a soft rule by node with one pod too many',
    [
      NODES,
      running(
        'web',
        ['a1', 'a1', 'b1', 'c1'],
        spreading('web', { topologyKey: HOSTNAME, whenUnsatisfiable: 'ScheduleAnyway' }),
      ),
    ],
  ],
])('%s has no finding', (_, objects) => {
  expect(verdicts(auditOf(...objects))).toEqual([]);
});

describe('findings', () => {
  const crowded = (name) => running(name, ['a1', 'a1'], { cpu: '10m' });

  test('are one for each cause, and rank cluster DNS above the rest', () => {
    const singles = Array.from({ length: 30 }, (_, index) =>
      running(`one${index}`, ['b1'], { cpu: '10m', memory: '1Mi' }),
    );
    const { findings } = auditOf(NODES, singles, crowded('api'), crowded('web'), crowded('coredns'));
    expect(findings.map(({ severity, title }) => `${severity}: ${title}`)).toEqual([
      'critical: Losing one node takes coredns down',
      'high: 2 workloads each have every replica on one node',
      'low: 30 workloads have a single replica',
    ]);
  });

  test('come with a run in which the workload does go down', () => {
    const text = textOf(NODES, crowded('web'));
    const [{ run, object }] = audit(scenarioOf(text)).findings[0].instances;
    const { cluster } = new Simulation(scenarioOf(textOfRun(text, run))).runUntil(run.time);
    expect(new PodStatusCounts(cluster).of(object).ready).toBe(0);
  });

  test('about an upgrade come with a replacement of the nodes, which does leave a pod Pending', () => {
    const text = textOf(groupNodes({}), disk('data', 'a1', HOSTNAME), running('web', ['a1'], mounting('data')));
    const { why, instances } = audit(scenarioOf(text)).findings.find(({ rule }) => rule === 'upgrade-strands-pods');
    const [{ run, object }] = instances;
    const { cluster } = new Simulation(scenarioOf(textOfRun(text, run))).runUntil(run.time);
    expect(why).toContain('the data is lost');
    expect([run.stress.events[0].action.type, new PodStatusCounts(cluster).of(object).pending]).toEqual([
      'replaceNodes',
      1,
    ]);
  });

  test('count nodes that anti-affinity has used up as a want of room', () => {
    const [term] = apart.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution;
    const rule = { requiredDuringSchedulingIgnoredDuringExecution: [{ ...term, topologyKey: HOSTNAME }] };
    const web = running('web', ['a1', 'a2', 'b1', 'b2', 'c1'], { affinity: { podAntiAffinity: rule } });
    expect(verdicts(auditOf(NODES, web))).toEqual(['medium no-room-to-lose-zone']);
  });

  test('do not tell replicas that share a disk to spread', () => {
    const [{ rule, fix }] = auditOf(NODES, disk('data', 'a'), running('web', ['a1', 'a1'], mounting('data'))).findings;
    expect([rule, fix]).toEqual(['replicas-on-one-node', expect.stringContaining('a disk of its own')]);
  });

  test('leave out the disk of a rollout that cannot leave its node', () => {
    const pinned = running('web', ['a1'], { ...mounting('data'), nodeSelector: { [HOSTNAME]: 'a1' } });
    expect(verdicts(auditOf(NODES, disk('data', 'a'), pinned))).toEqual(['low single-replica']);
  });

  test('include a rollout that waits for its quota', () => {
    const quota = inShop({ apiVersion: 'v1', kind: 'ResourceQuota', spec: { hard: { pods: '3' } } }, 'cap');
    const [{ rule, why }] = auditOf(NODES, quota, running('web', EVEN, spreading('web'))).findings;
    expect([rule, why]).toEqual(['rollout-cannot-finish', expect.stringContaining('exceeded quota: cap')]);
  });

  test('leave out two members that have an arbiter', () => {
    const pair = [NODES, members('mongodb', ['a1', 'b1'])];
    expect(verdicts(auditOf(pair))).toEqual(['high quorum-on-one-node']);
    expect(verdicts(auditOf(pair, running('mongodb-arbiter', ['c1'])))).toEqual(['low single-replica']);
  });

  test('name the cost of idle nodes', () => {
    expect(auditOf(RISKS.at(-1)[2]).findings[0].why).toContain('$438 a month');
  });

  test('are one about the cluster when it has one zone', () => {
    expect(auditOf(NODES.slice(0, 2), running('web', ['a1', 'a2'])).findings).toMatchObject([
      { title: 'Every node is in a' },
    ]);
  });

  test('are accepted by an annotation that gives a reason', () => {
    const accepting = (annotations) => auditOf(NODES, annotated(deployment('web', 1), annotations));
    expect(accepting({ 'skewlab/accept-single-replica': 'a cache' })).toMatchObject({
      findings: [],
      accepted: [{ rule: 'single-replica', object: 'Deployment/default/web', reason: 'a cache' }],
    });
    expect(accepting({ 'skewlab/accept-single-replica': ' ', 'skewlab/accept-single-replicas': 'x' })).toMatchObject({
      findings: [{ rule: 'single-replica' }],
      notJudged: [
        { reason: expect.stringContaining('no reason') },
        { reason: expect.stringContaining('Did you mean') },
      ],
    });
  });
});

test('a workload on Fargate is not judged by nodes that it would never use', () => {
  const key = 'eks.amazonaws.com/compute-type';
  const options = { labels: { [key]: 'fargate' }, spec: { taints: [{ key, value: 'fargate', effect: 'NoSchedule' }] } };
  const nodes = ['a1', 'b1'].map((name) => live(node(name, name[0], options)));
  const { findings, notJudged } = auditOf(nodes, running('api', ['a1', 'b1']));
  expect(findings).toEqual([]);
  expect(notJudged).toEqual([{ object: 'Deployment/shop/api', reason: expect.stringContaining('Fargate') }]);
});

test('nodes with nothing on them are not passed as sound', () => {
  expect(auditOf(node('a1', 'zone-a')).notJudged.map(({ reason }) => reason)).toContain(
    'The input holds no workload or pod.',
  );
});
