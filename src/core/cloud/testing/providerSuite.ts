import { expect, it } from 'vitest';
import { HOUR, MINUTE } from '../../kube/time.ts';
import { node, nodeGroup, scenario } from '../../testing/builders.ts';

const identity = (group, name) => ({ name, providerId: `skewlab://${group}/${name}`, labels: new Map() });
const fault = (cloudFault) => scenario({ events: [{ at: '0s', cloudFault }] });
const GROUP_A = nodeGroup('a', 'zone-a', { size: 2, minSize: 1, maxSize: 5, pricePerHour: 0.2 });
const GROUP_B = nodeGroup('b', 'zone-b', { size: 1, options: { 'scale-down-unneeded-time': '1m30s' } });

/**
 * What every way of reaching the cloud must do. `open(...objects)` gives `{ cloud, runUntil }`, where `cloud` has
 * the calls of a `CloudProvider`, which may return promises.
 */
export function providerSuite(open) {
  const states = async (cloud, group) => (await cloud.instances(group)).map(({ state }) => state);

  it('lists the groups with their bounds', async () => {
    const { cloud } = await open(GROUP_A, GROUP_B);
    await cloud.refresh();
    expect(await cloud.nodeGroups()).toEqual([
      { id: 'a', minSize: 1, maxSize: 5 },
      { id: 'b', minSize: 0, maxSize: 10 },
    ]);
    await cloud.cleanup();
  });

  it('raises the target at once, and runs the instances when their boot ends', async () => {
    const { cloud, runUntil } = await open(GROUP_A);
    await cloud.increaseSize('a', 2);
    expect(await cloud.targetSize('a')).toBe(4);
    runUntil(89_999);
    expect(await states(cloud, 'a')).toEqual(['running', 'running', 'creating', 'creating']);
    runUntil(90_000);
    expect(await states(cloud, 'a')).toEqual(['running', 'running', 'running', 'running']);
  });

  it('finds a group by provider ID, and none for a stranger or a deleted instance', async () => {
    const written = node('old', 'zone-a', {
      labels: { 'skewlab/node-group': 'a' },
      spec: { providerID: 'aws:///i-1' },
    });
    const { cloud } = await open(GROUP_A, written);
    expect((await cloud.nodeGroupForNode({ ...identity('a', 'old'), providerId: 'aws:///i-1' })).id).toBe('a');
    expect(await cloud.nodeGroupForNode({ ...identity('a', 'a-1'), providerId: '' })).toBeNull();
    await cloud.deleteNodes('a', [identity('a', 'a-1'), identity('a', 'a-1')]);
    expect(await cloud.nodeGroupForNode(identity('a', 'a-1'))).toBeNull();
    expect(await cloud.targetSize('a')).toBe(2);
  });

  it.each([
    ['stockout', 'STOCKOUT'],
    ['quota', 'QUOTA_EXCEEDED'],
  ])('lists the instance that a %s hit, with its error, until it is deleted', async (kind, errorCode) => {
    const { cloud, runUntil } = await open(GROUP_B, fault({ kind, zone: 'zone-b', for: '1m' }));
    await cloud.increaseSize('b', 1);
    runUntil(HOUR);
    const failed = { id: 'skewlab://b/b-2', state: 'creating', error: { errorClass: 'OutOfResource', errorCode } };
    expect((await cloud.instances('b'))[1]).toMatchObject(failed);
    await cloud.deleteNodes('b', [{ name: failed.id, providerId: failed.id, labels: new Map() }]);
    expect(await states(cloud, 'b')).toEqual(['running']);
  });

  it('reports no error for an instance that never registers', async () => {
    const { cloud, runUntil } = await open(GROUP_B, fault({ kind: 'neverRegisters' }));
    await cloud.increaseSize('b', 1);
    runUntil(HOUR);
    expect((await cloud.instances('b'))[1]).toMatchObject({ state: 'creating', error: null });
  });

  it('cancels, once, the part of a target that has no instance', async () => {
    const events = [
      { at: '0s', cloudFault: { kind: 'apiError' } },
      { at: '0s', interrupt: { node: 'b-1' } },
    ];
    const { cloud, runUntil } = await open(GROUP_B, scenario({ events }));
    runUntil(2 * MINUTE);
    expect([await cloud.targetSize('b'), await states(cloud, 'b')]).toEqual([1, []]);
    await cloud.decreaseTargetSize('b', -1);
    expect(await cloud.targetSize('b')).toBe(0);
    await expect(async () => cloud.decreaseTargetSize('b', -1)).rejects.toMatchObject({ kind: 'outOfBounds' });
  });

  it.each([
    ['an unknown group', 'unknownGroup', 'targetSize', ['__proto__']],
    ['an increase of nothing', 'invalid', 'increaseSize', ['a', 0]],
    ['a negative increase', 'invalid', 'increaseSize', ['a', -1]],
    ['an increase past the maximum', 'outOfBounds', 'increaseSize', ['a', 4]],
    ['an increase under an apiError fault', 'unavailable', 'increaseSize', ['b', 1]],
    ['a positive decrease', 'invalid', 'decreaseTargetSize', ['a', 1]],
    ['a decrease that would end an instance', 'outOfBounds', 'decreaseTargetSize', ['a', -1]],
    ['a deletion below the minimum', 'outOfBounds', 'deleteNodes', ['a', [identity('a', 'a-1'), identity('a', 'a-2')]]],
    [
      'a deletion with a foreign node',
      'foreignNode',
      'deleteNodes',
      ['a', [identity('a', 'a-1'), identity('b', 'b-1')]],
    ],
  ])('refuses %s, and changes nothing', async (_, kind, call, args) => {
    const { cloud } = await open(GROUP_A, GROUP_B, fault({ kind: 'apiError', nodeGroup: 'b' }));
    await expect(async () => cloud[call](...args)).rejects.toMatchObject({ kind });
    expect([await cloud.targetSize('a'), await cloud.targetSize('b')]).toEqual([2, 1]);
  });

  it('shows the first zone in the template, and no late label', async () => {
    const { cloud } = await open(nodeGroup('c', null, { zones: ['zone-c', 'zone-a'], lateLabels: { disk: '$zone' } }));
    const { labels, capacity } = await cloud.templateNode('c');
    expect([labels.get('topology.kubernetes.io/zone'), labels.has('disk')]).toEqual(['zone-c', false]);
    expect(Object.fromEntries(capacity)).toEqual({ cpu: 4000, memory: 16 * 2 ** 30, pods: 110 });
  });

  it('has options only for a group with its own', async () => {
    const { cloud } = await open(GROUP_A, GROUP_B);
    expect(await cloud.options('a')).toBeNull();
    expect(await cloud.options('b')).toMatchObject({ 'scale-down-unneeded-time': 90_000 });
  });

  it('prices a renamed template, and a pod, by the span', async () => {
    const { cloud } = await open(GROUP_A);
    const { providerId } = await cloud.templateNode('a');
    expect(await cloud.nodePrice({ name: 'copy', providerId, labels: new Map() }, HOUR / 2)).toBeCloseTo(0.1);
    expect(await cloud.podPrice(new Map(Object.entries({ cpu: 2000, memory: 2 ** 30 })), HOUR)).toBeCloseTo(0.064);
  });

  it('offers the GPU types that the templates name', async () => {
    const group = nodeGroup('gpu', 'zone-a');
    group.spec.template.metadata.labels['skewlab/gpu'] = 'a10';
    const { cloud } = await open(GROUP_A, group);
    expect([await cloud.gpuLabel(), await cloud.gpuTypes()]).toEqual(['skewlab/gpu', ['a10']]);
  });
}
