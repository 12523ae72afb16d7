import { expect, test } from 'vitest';
import { deployment, pod, workload } from '../../testing/builders.ts';
import { nodes, play } from '../testing/play.ts';

const otherSelector = { ...deployment('api', 1), metadata: { name: 'web' } };

test.each([
  [{ scale: { workload: 'Deployment/nope', replicas: 1 } }, 'there is no Deployment/default/nope.'],
  [{ restart: { workload: 'Deployment/nope' } }, 'there is no Deployment/default/nope.'],
  [{ delete: { object: 'Pod/nope' } }, 'there is no Pod/default/nope.'],
  [{ drain: { node: 'nope' } }, 'there is no node nope.'],
  [{ outage: { node: 'nope' } }, 'there is no node nope.'],
  [{ apply: otherSelector }, 'field is immutable.'],
  [{ apply: pod('solo', {}, { priorityClassName: 'nope' }) }, 'no PriorityClass with name nope was found.'],
])('%j is skipped, and says why', (action, why) => {
  const run = play([[20, action]], nodes('a1'), deployment('web', 1)).at(60);
  expect(run.said('Skipped')).toEqual([expect.stringContaining(why)]);
  expect(run.names()).toEqual(['web-1-1']);
});

test('an applied pod is made now, and starts like any other', () => {
  const run = play([[20, { apply: pod('solo', {}, { nodeName: 'a1' }) }]], nodes('a1')).at(60);
  expect(run.pod('solo')).toMatchObject({ createdAt: 20_000, readySince: 30_000 });
});

test.each([
  ['new labels keep the pod', pod('solo', { tier: 'front' }), 0],
  ['a new spec makes it anew', pod('solo', {}, { cpu: '1' }), 20_000],
])('applied to a bare pod, %s', (_, applied, createdAt) => {
  expect(
    play([[20, { apply: applied }]], nodes('a1'), pod('solo'))
      .at(60)
      .pod('solo').createdAt,
  ).toBe(createdAt);
});

test('a pod relabelled out of its ReplicaSet is let go and replaced', () => {
  const run = play([[20, { apply: pod('web-1-1', { app: 'debug' }) }]], nodes('a1'), deployment('web', 1)).at(60);
  expect(run.pods().map(({ name, owner }) => [name, owner?.kind])).toEqual([
    ['web-1-1', undefined],
    ['web-1-2', 'ReplicaSet'],
  ]);
});

test('an applied node keeps its pods and its cordon', () => {
  const events = [
    [10, { cordon: { node: 'a1' } }],
    [20, { apply: nodes('a1', { cpu: '8' })[0] }],
  ];
  const { node, pods } = play(events, nodes('a1'), deployment('web', 1)).at(60).cluster.node('a1');
  expect([node.allocatable.get('cpu'), node.unschedulable, node.taints.length, pods.length]).toEqual([
    8000,
    true,
    1,
    1,
  ]);
});

test('deleting a namespace deletes all that is in it', () => {
  const run = play(
    [[20, { delete: { object: 'Namespace/default' } }]],
    nodes('a1'),
    deployment('web', 1),
    workload('DaemonSet', 'logs', {}),
    pod('solo'),
  );
  expect([run.at(60).names(), run.cluster.objects.everything()]).toEqual([[], []]);
});

test('a pod that names a missing node is collected after a minute', () => {
  const run = play([], nodes('a1'), pod('lost', {}, { nodeName: 'gone' }));
  expect([run.at(59).names(), run.at(60).names()]).toEqual([['lost'], []]);
});
