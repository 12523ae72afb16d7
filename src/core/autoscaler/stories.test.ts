import { expect, test } from 'vitest';
import { HOSTNAME } from '../kube/labels.ts';
import { deployment, node, nodeGroup, pod, spread } from '../testing/builders.ts';
import { run } from '../testing/scenarios.ts';
import { annotated, flags, member, recorded, said, startingOn, targets } from './testing/runs.ts';

const web = (replicas, spec = {}) => deployment('web', replicas, { cpu: '3', ...spec });
const fault = (kind, at = '0s') => ({ at, cloudFault: { kind } });
const priorityClass = (name, value) => ({
  apiVersion: 'scheduling.k8s.io/v1',
  kind: 'PriorityClass',
  metadata: { name },
  value,
});

test('a reset timeout shorter than the backoff ends it early', () => {
  const settings = {
    'scan-interval': '1s',
    'initial-node-group-backoff-duration': '3s',
    'node-group-backoff-reset-timeout': '10s',
  };
  const report = run(flags(settings, { duration: '25s', events: [fault('stockout')] }), nodeGroup('g', 'a'), web(1));
  expect(report.nodeGroups[0].backoffs.map(({ from, until }) => until - from)).toEqual([3, 6, 12, 3]);
});

test.each([
  ['eks.amazonaws.com/nodegroup', { a: 2, b: 2 }],
  ['kubernetes.azure.com/agentpool', { a: 2, b: 2 }],
  ['team', { a: 4, b: 0 }],
  ['topology.k8s.aws/zone-id', { a: 2, b: 2 }],
  ['kubernetes.azure.com/node-image-version', { a: 2, b: 2 }],
])('groups that differ in the label %s grow to %j', (key, sizes) => {
  const groups = [nodeGroup('a', 'a'), nodeGroup('b', 'b', { memory: '16400Mi' })];
  for (const { metadata, spec } of groups) spec.template.metadata.labels[key] = metadata.name;
  expect(targets(run(flags({ 'balance-similar-node-groups': true }), groups, web(4)))).toEqual(sizes);
});

test('groups of one AKS pool are balanced, although their memory differs', () => {
  const groups = [nodeGroup('a', 'a'), nodeGroup('b', 'b', { memory: '32Gi' })];
  for (const { spec } of groups) spec.template.metadata.labels['kubernetes.azure.com/agentpool'] = 'apps';
  expect(targets(run(flags({ 'balance-similar-node-groups': true }), groups, web(4)))).toEqual({ a: 2, b: 2 });
});

test.each([
  ['2m', 130],
  ['5s', 40],
  ['soon', 40],
])('with a delay of 30 s for all, a pod that asks for %s causes a scale-up at %i s', (delay, time) => {
  const patient = annotated(pod('p'), { 'cluster-autoscaler.kubernetes.io/pod-scale-up-delay': delay });
  const report = run(flags({ 'new-pod-scale-up-delay': '30s' }), nodeGroup('g', 'a'), patient);
  expect(parseInt(said(report, 'TriggeredScaleUp')[0])).toBe(time);
});

test('a target that the cloud leaves unmet is lowered after the provision time', () => {
  const events = [fault('apiError'), { at: '0s', interrupt: { node: 'g-1' } }];
  const targetAt = (duration) =>
    targets(run(flags({ 'max-node-provision-time': '5m' }, { duration, events }), nodeGroup('g', 'a', { size: 1 }))).g;
  expect([targetAt('7m'), targetAt('7m10s')]).toEqual([1, 0]);
});

// One new node would do. The estimate also uses the old one, and counts it as new.
test('an existing node that takes a pod with a hostname spread counts in the estimate', () => {
  const topologySpreadConstraints = [spread('web', { topologyKey: HOSTNAME, minDomains: 2 })];
  const report = run(node('n1', 'a'), nodeGroup('g', 'a'), web(6, { cpu: '500m', topologySpreadConstraints }));
  expect(said(report, 'TriggeredScaleUp')[0]).toContain('{g 0->2');
});

test('a nominated pod brings no node, and its room is not offered to another', () => {
  const events = [
    { at: '60s', apply: pod('vip', {}, { cpu: '3', priorityClassName: 'high' }) },
    { at: '70s', apply: pod('other', {}, { cpu: '2' }) },
  ];
  const report = run(
    flags({}, { duration: '85s', podShutdown: '30s', events }),
    [priorityClass('high', 100), priorityClass('expendable', -20)],
    nodeGroup('g', 'a', { size: 1 }),
    pod('victim', {}, { cpu: '3', priorityClassName: 'expendable' }),
  );
  const helped = report.events.filter(({ reason }) => reason === 'TriggeredScaleUp');
  expect(helped.map(({ object }) => object)).toEqual(['Pod/default/other']);
});

test.each([
  [600, 100],
  [20, 20],
])('with max-graceful-termination-sec %i, a pod that needs 100 s to stop holds its node for %i s', (most, held) => {
  const settings = { 'max-graceful-termination-sec': most, 'node-delete-delay-after-taint': '0s' };
  const { simulation, events } = recorded(
    flags(settings, { podShutdown: '100s' }),
    [nodeGroup('g', 'a'), member('n1'), node('n2', 'a')],
    startingOn('n1', 'web', { terminationGracePeriodSeconds: 300 }),
  );
  simulation.runUntil(3_600_000);
  const timeOf = (text) => events.find(({ message }) => message.includes(text)).time / 1000;
  expect(timeOf('removed with drain') - timeOf('deleting pod')).toBe(held);
});

test('the floor of cores-total gives way, since the next loop still counts the nodes that are going', () => {
  const report = run(flags({ 'cores-total': '4:100' }), nodeGroup('g', 'a', { size: 2 }));
  expect(report.nodes).toEqual([]);
});

test('with every timer at 0, a node that brings no help still lasts until the next loop', () => {
  const settings = {
    'scale-down-unneeded-time': '0s',
    'scale-down-delay-after-add': '0s',
    'node-delete-delay-after-taint': '0s',
  };
  const group = nodeGroup('g', 'a', { bootTime: '0s', maxSize: 1, lateLabels: { late: 'true' } });
  const matchExpressions = [{ key: 'late', operator: 'DoesNotExist' }];
  const required = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [{ matchExpressions }] } };
  const report = run(flags(settings, { duration: '30s' }), group, web(1, { affinity: { nodeAffinity: required } }));
  expect(said(report, 'ScaleDownEmpty').filter((text) => text.includes('removing'))).toEqual([
    '20 Scale-down: removing empty node "g-1"',
    '30 Scale-down: removing empty node "g-2"',
  ]);
});
