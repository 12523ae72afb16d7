import { describe, expect, test } from 'vitest';
import { budget, deployment, node, nodeGroup, pod, workload } from '../../testing/builders.ts';
import { run } from '../../testing/scenarios.ts';
import { annotated, flags, member, recorded, said, startingOn, targets } from '../testing/runs.ts';

const PREFIX = 'cluster-autoscaler.kubernetes.io';
const safe = (value) => ({ [`${PREFIX}/safe-to-evict`]: value });
const scratch = [{ name: 'scratch', emptyDir: {} }];
const bare = (name, spec = {}) => pod(name, {}, { nodeName: 'n1', ...spec });
const ownedBy = (kind) => {
  const made = bare('p');
  made.metadata.ownerReferences = [{ apiVersion: 'example.com/v1', kind, name: 'gone', uid: '1', controller: true }];
  return made;
};
const unready = (made) => ({ ...made, status: { ...made.status, conditions: [{ type: 'Ready', status: 'False' }] } });
const tainted = (key, value) => ({ spec: { taints: [{ key, value, effect: 'NoSchedule' }] } });

/** A group `g` with the node `n1`, beside a node that is in no group. */
function story({ settings = {}, duration = '1m', events = [], group = {}, n1 = member('n1'), objects = [] }) {
  return run(flags(settings, { duration, events }), nodeGroup('g', 'a', group), n1, node('spare', 'a'), objects);
}
const verdictOn = (report, name = 'n1') => report.nodes.find((candidate) => candidate.name === name)?.unremovable;

test.each([
  ['NotAutoscaled', { n1: node('n1', 'a') }],
  ['NodeGroupMinSizeReached', { group: { minSize: 1 } }],
  ['CurrentlyBeingDeleted', { settings: { 'scale-down-unneeded-time': '0s', 'node-delete-delay-after-taint': '2m' } }],
  ['ScaleDownDisabledAnnotation', { n1: annotated(member('n1'), { [`${PREFIX}/scale-down-disabled`]: 'true' }) }],
  ['ScaleDownUnreadyDisabled', { settings: { 'scale-down-unready-enabled': false }, n1: unready(member('n1')) }],
  ['NotUnderutilized', { objects: [bare('p', { cpu: '2001m' })] }],
  ['BlockedByPod', { objects: [bare('p')] }],
  ['NoPlaceToMovePods', { objects: [deployment('web', 1, { nodeSelector: { 'kubernetes.io/hostname': 'n1' } })] }],
  ['NotUnneededLongEnough', { duration: '10m' }],
  ['NotUnreadyLongEnough', { duration: '20m', n1: unready(member('n1')) }],
  ['MinimalResourceLimitExceeded', { duration: '11m', settings: { 'cores-total': '5:100' } }],
  ['MinimalResourceLimitExceeded', { duration: '11m', settings: { 'memory-total': '17:100' } }],
  ['BlockedByOnCompletionPod', { duration: '11m', objects: [annotated(bare('p'), safe('on-completion'))] }],
])('a node stays as %s', (reason, setUp) => expect(verdictOn(story(setUp)).reason).toBe(reason));

describe.each([
  ['ControllerNotFound', [ownedBy('ReplicaSet')], null],
  ['MinReplicasReached', [startingOn('n1', 'web')], { 'min-replica-count': 1 }, { 'min-replica-count': 2 }],
  ['NotReplicated', [ownedBy('Widget')], { 'skip-nodes-with-custom-controller-pods': false }],
  [
    'UnmovableKubeSystemPod',
    [startingOn('n1', 'dns', { namespace: 'kube-system' })],
    { 'skip-nodes-with-system-pods': false },
  ],
  ['NotSafeToEvictAnnotation', [startingOn('n1', 'web', { annotations: safe('false') })], null],
  [
    'LocalStorageRequested',
    [startingOn('n1', 'web', { volumes: scratch })],
    { 'skip-nodes-with-local-storage': false },
  ],
  ['NotEnoughPdb', [startingOn('n1', 'db'), budget('db', { minAvailable: 1 })], null],
])('%s', (blockingReason, objects, freeing, settings = {}) => {
  test('blocks until the recheck', () => {
    expect(verdictOn(story({ objects, settings }))).toMatchObject({
      reason: 'BlockedByPod',
      blockingReason,
      until: 300,
    });
  });
  if (freeing)
    test('is lifted by its flag', () => {
      expect(verdictOn(story({ objects, settings: freeing })).reason).toBe('NotUnneededLongEnough');
    });
});

test.each([
  ['a mirror pod', [annotated(bare('p'), { 'kubernetes.io/config.mirror': 'x' })]],
  ['a bare pod that is safe to evict', [annotated(bare('p'), safe('true'))]],
  ['an expendable pod', [bare('p', { priority: -11, cpu: '4' })]],
  [
    'a listed local volume',
    [
      startingOn('n1', 'web', {
        volumes: scratch,
        annotations: { [`${PREFIX}/safe-to-evict-local-volumes`]: 'a,scratch' },
      }),
    ],
  ],
])('%s does not keep its node', (_, objects) => expect(verdictOn(story({ objects, duration: '11m' }))).toBeUndefined());

test('DaemonSet pods can be left off both sides of the utilisation', () => {
  const objects = [workload('DaemonSet', 'agent', {}, { cpu: '3' })];
  const options = { 'ignore-daemonsets-utilization': true };
  expect(verdictOn(story({ objects })).reason).toBe('NotUnderutilized');
  expect(verdictOn(story({ objects, group: { options } })).reason).toBe('NotUnneededLongEnough');
  expect(verdictOn(story({ objects: [...objects, bare('p', { cpu: '600m' })], group: { options } })).reason).toBe(
    'NotUnderutilized',
  );
});

test('a GPU node is judged by its GPUs alone', () => {
  const n1 = member('n1');
  n1.status.allocatable['nvidia.com/gpu'] = '2';
  expect(verdictOn(story({ n1, objects: [bare('p', { cpu: '4' })] })).reason).toBe('BlockedByPod');
});

test('a deletion taint from before the run counts for 5 minutes', () => {
  const at = (duration) =>
    run(
      flags({}, { duration, startTime: '1970-01-02T00:00:00Z' }),
      nodeGroup('g', 'a'),
      member('n1', tainted('ToBeDeletedByClusterAutoscaler', '86400')),
    );
  expect([at('299s'), at('300s')].map((report) => verdictOn(report).reason)).toEqual([
    'CurrentlyBeingDeleted',
    'NotUnneededLongEnough',
  ]);
});

test('a drain taints, waits, evicts, looks again after 5 s and deletes', () => {
  expect(
    said(story({ duration: '12m', objects: [startingOn('n1', 'web', { cpu: '1200m', memory: '2Gi' })] }), 'ScaleDown'),
  ).toEqual([
    '610 marked the node as toBeDeleted/unschedulable',
    '610 Scale-down: removing node n1, utilization: {0.3 0.125 0 0 cpu 0.3}, pods to reschedule: web-1-1',
    '615 deleting pod for node scale down',
    '620 Scale-down: node n1 removed with drain',
  ]);
});

test('an eviction that a budget refuses is given up after max-pod-eviction-time', () => {
  const objects = [startingOn('n1', 'db', { annotations: safe('true') }), budget('db', { minAvailable: 1 })];
  const report = story({ duration: '13m', objects });
  expect(said(report, 'ScaleDownFailed').at(-1)).toMatch(/^735 failed to drain and delete node: /);
  expect(verdictOn(report)).toBeNull();
});

test('ten nodes go at a time, and only one with a drain', () => {
  const starts = (report, reason) =>
    said(report, reason)
      .filter((text) => text.includes('removing'))
      .map((text) => parseInt(text));
  const objects = [member('n2'), startingOn('n1', 'a'), startingOn('n2', 'b')];
  expect(starts(story({ duration: '12m', group: { size: 11, maxSize: 20 } }), 'ScaleDownEmpty')).toEqual([
    ...Array(10).fill(610),
    620,
    620,
  ]);
  expect(starts(story({ duration: '12m', objects }), 'ScaleDown')).toEqual([610, 620]);
});

test.each([
  [false, 910],
  [true, 610],
])('with local delays %s, another group’s scale-up lets the node go at %i s', (local, time) => {
  const objects = [
    nodeGroup('other', 'b'),
    deployment('web', 0, { cpu: '3', nodeSelector: { 'topology.kubernetes.io/zone': 'b' } }),
  ];
  const events = [{ at: '5m', scale: { workload: 'Deployment/web', replicas: 1 } }];
  const report = story({ duration: '20m', settings: { 'scale-down-delay-type-local': local }, objects, events });
  expect(said(report, 'ScaleDownEmpty')[0]).toBe(`${time} Scale-down: removing empty node "n1"`);
});

test('the soft taint and the lane follow the node’s stage', () => {
  const events = [
    { at: '1m', apply: bare('p') },
    { at: '2m', delete: { object: 'Pod/p' } },
  ];
  const { simulation, notes } = recorded(flags({}, { events }), nodeGroup('g', 'a'), member('n1'));
  const taintsAt = (time) =>
    simulation
      .runUntil(time)
      .cluster.node('n1')
      .node.taints.map(({ key }) => key);
  expect([0, 60_000, 360_000].map(taintsAt)).toEqual([
    ['DeletionCandidateOfClusterAutoscaler'],
    [],
    ['DeletionCandidateOfClusterAutoscaler'],
  ]);
  simulation.runUntil(1_000_000);
  expect(
    notes.filter(({ type }) => type === 'nodeStage').map(({ time, stage, until }) => [time / 1000, stage, until]),
  ).toEqual([
    [0, 'unneeded', undefined],
    [60, 'unremovable', 360_000],
    [360, 'unneeded', undefined],
    [970, 'draining', undefined],
    [975, 'gone', undefined],
  ]);
});

test('a static pod that is only expected on an upcoming node does not loosen a budget', () => {
  const mirror = annotated(pod('static', { app: 'db' }, { nodeName: 'n2' }), { 'kubernetes.io/config.mirror': 'x' });
  const report = story({
    settings: { 'scale-down-delay-after-add': '0s', 'unremovable-node-recheck-timeout': '10s' },
    duration: '4m',
    events: [{ at: '2m', scale: { workload: 'Deployment/big', replicas: 2 } }],
    objects: [
      nodeGroup('slow', 'b', { bootTime: '10m' }),
      member('n2', { group: 'slow', zone: 'b' }),
      mirror,
      deployment('big', 1, { cpu: '3', nodeSelector: { 'topology.kubernetes.io/zone': 'b' } }),
      startingOn('n1', 'db'),
      budget('db', { minAvailable: 2 }),
    ],
  });
  expect([targets(report).slow, verdictOn(report).reason]).toEqual([2, 'BlockedByPod']);
});
