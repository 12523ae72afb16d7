import { expect, test } from 'vitest';
import { deployment, node, nodeGroup } from '../../testing/builders.ts';
import { run } from '../../testing/scenarios.ts';
import { flags, member, said, targets } from '../testing/runs.ts';

const ZONE = 'topology.kubernetes.io/zone';
const web = (replicas, spec = {}) => deployment('web', replicas, { cpu: '3', ...spec });
const firstRequest = (report) => parseInt(said(report, 'ScaledUpGroup')[0]);
const priorities = (text) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'cluster-autoscaler-priority-expander', namespace: 'kube-system' },
  data: { priorities: text },
});

test.each([
  ['a new pod restarts the beat', {}, 13],
  ['without frequent loops the beat goes on', { 'frequent-loops-enabled': false }, 10],
  ['new-pod-scale-up-delay holds it back', { 'new-pod-scale-up-delay': '30s' }, 43],
])('%s', (_, settings, time) => {
  const events = [{ at: '3s', scale: { workload: 'Deployment/web', replicas: 1 } }];
  expect(firstRequest(run(flags(settings, { events }), nodeGroup('g', 'a'), web(0)))).toBe(time);
});

test('a GPU pod is left for 30 s', () => {
  const group = nodeGroup('g', 'a');
  const workload = web(1);
  group.spec.template.status.allocatable['nvidia.com/gpu'] = '1';
  workload.spec.template.spec.containers[0].resources.limits = { 'nvidia.com/gpu': '1' };
  expect(firstRequest(run(group, workload))).toBe(30);
});

test('max-nodes-per-scaleup splits a scale-up over loops that follow at once', () => {
  const report = run(flags({ 'max-nodes-per-scaleup': 2 }), nodeGroup('g', 'a'), web(3));
  expect(said(report, 'ScaledUpGroup').filter((text) => text.includes('set to'))).toEqual([
    '10 Scale-up: group g size set to 2 instead of 0 (max: 10)',
    '10 Scale-up: group g size set to 3 instead of 2 (max: 10)',
  ]);
});

test('a pod is told every 5 minutes why it gets no node', () => {
  const report = run(flags({ 'memory-total': '0:15' }, { duration: '11m' }), nodeGroup('g', 'a'), web(1));
  const message = 'pod didn\'t trigger scale-up: 1 exceeded quota: "cluster-wide", resources: memory';
  expect(said(report, 'NotTriggerScaleUp')).toEqual([10, 310, 610].map((time) => `${time} ${message}`));
});

test.each([
  [false, 0],
  [true, 2],
])('with enforce-node-group-min-size %s, a group below its minimum has %i nodes', (enforce, g) => {
  expect(targets(run(flags({ 'enforce-node-group-min-size': enforce }), nodeGroup('g', 'a', { minSize: 2 })))).toEqual({
    g,
  });
});

test.each([
  ['the highest match wins', '{ 1: [".*"], 5: ["^lar"] }', 'large'],
  ['Go’s flag for any case works', '{ 5: ["(?i)LARGE"] }', 'large'],
  ['with no match the next expander decides', '{ 5: [other] }', 'small'],
  ['a bad pattern spoils the ConfigMap', '{ 5: [large], 1: ["*"] }', 'small'],
])('priority: %s', (_, text, winner) => {
  const groups = [nodeGroup('small', 'a'), nodeGroup('large', 'a', { cpu: '5' })];
  expect(targets(run(flags({ expander: 'priority,least-waste' }), groups, priorities(text), web(1)))[winner]).toBe(1);
});

test('the random expander follows the seed', () => {
  const groups = [nodeGroup('a', 'a'), nodeGroup('b', 'b', { cpu: '5' })];
  const sizes = [1, 2, 3, 4, 5, 6].map(
    (seed) => targets(run(flags({ expander: 'random' }, { seed }), groups, web(1))).a,
  );
  expect(new Set(sizes)).toEqual(new Set([0, 1]));
});

test.each([
  ['memory within 1.5%', { memory: '16200Mi' }, [2, 2]],
  ['memory 3% apart', { memory: '15900Mi' }, [0, 4]],
])('balancing groups with %s', (_, other, sizes) => {
  const report = run(
    flags({ 'balance-similar-node-groups': true }),
    nodeGroup('a', 'a'),
    nodeGroup('b', 'b', other),
    web(4),
  );
  expect(Object.values(targets(report))).toEqual(sizes);
});

test.each([
  ['is overlooked on AWS', 'eks.amazonaws.com/nodegroup', [2, 2]],
  ['tells groups apart elsewhere', 'agentpool', [0, 4]],
])('in balancing, the label lifecycle %s', (_, groupLabel, sizes) => {
  const group = (name, lifecycle) => {
    const written = nodeGroup(name, name);
    Object.assign(written.spec.template.metadata.labels, { [groupLabel]: name, lifecycle });
    return written;
  };
  const report = run(
    flags({ 'balance-similar-node-groups': true }),
    group('a', 'OnDemand'),
    group('b', 'Ec2Spot'),
    web(4),
  );
  expect(Object.values(targets(report)).toSorted((a, b) => a - b)).toEqual(sizes);
});

test('a group over two zones grows for its second only once a node there can be the template', () => {
  const group = (size) => nodeGroup('g', null, { zones: ['a', 'b'], size, minSize: size });
  const pods = web(2, { nodeSelector: { [ZONE]: 'b' } });
  expect(targets(run(group(0), pods))).toEqual({ g: 0 });
  expect(firstRequest(run(group(2), pods))).toBeGreaterThan(60);
});

test('a label that only real nodes have is remembered after the last one goes', () => {
  const events = [{ at: '15m', scale: { workload: 'Deployment/web', replicas: 1 } }];
  const story = (size) =>
    run(
      flags({}, { events }),
      nodeGroup('g', 'a', { size, lateLabels: { disk: 'fast' } }),
      web(0, { nodeSelector: { disk: 'fast' } }),
    );
  expect([targets(story(0)), targets(story(1))]).toEqual([{ g: 0 }, { g: 1 }]);
});

test.each([
  ['the cluster', 0, 'ClusterUnhealthy', 'Cluster is unhealthy'],
  ['a group', 6, 'NotTriggerScaleUp', '1 not ready for scale-up'],
])('%s with too many unready nodes does not grow', (_, others, reason, message) => {
  const events = [
    { at: '16m', outage: { zone: 'a' } },
    { at: '18m', scale: { workload: 'Deployment/web', replicas: 1 } },
  ];
  const nodes = [1, 2, 3, 4].map((number) => member(`n${number}`));
  const small = Array.from({ length: others }, (_item, index) => node(`small-${index}`, 'b', { cpu: '1' }));
  const report = run(flags({}, { events, duration: '19m' }), nodeGroup('g', 'a', { minSize: 4 }), nodes, small, web(0));
  expect(said(report, reason)[0]).toContain(message);
  expect(targets(report)).toEqual({ g: 4 });
});
