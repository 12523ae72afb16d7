import { expect, test } from 'vitest';
import { CAPACITY_TYPE, HOSTNAME, NODE_POOL, ZONE } from '../kube/labels.ts';
import { deployment, node, pod, scenario, spread } from '../testing/builders.ts';
import { instanceType, ON_DEMAND, play, pool, required, term, TYPES, within } from './testing/builders.ts';

const spreading = (replicas, cpu, rule = {}, spec = {}) =>
  deployment('web', replicas, { cpu, topologySpreadConstraints: [spread('web', rule)], ...spec });

test('another pool’s zone holds back pods that are pinned to a narrower pool', () => {
  const narrow = pool('narrow', { requirements: [ON_DEMAND, within(ZONE, 'zone-a', 'zone-b')] });
  const run = play(TYPES, narrow, pool('wide'), spreading(6, '2', {}, { nodeSelector: { [NODE_POOL]: 'narrow' } }));
  expect(run.until(600).labels(ZONE)).toEqual(['zone-a', 'zone-b']);
  expect(run.said('FailedScheduling')[0][1]).toContain('zone-c: 0');
});

test('a soft hostname spread gets a node for each of the first pods, and none for later ones', () => {
  const events = [{ at: '2m', scale: { workload: 'Deployment/web', replicas: 8 } }];
  const soft = { topologyKey: HOSTNAME, whenUnsatisfiable: 'ScheduleAnyway' };
  const run = play(scenario({ events }), TYPES, pool('p'), spreading(4, '100m', soft));
  expect([run.until(100).names().length, run.until(600).names().length, run.pending()]).toEqual([4, 4, 0]);
});

test('a zone with no type large enough stops a spread early, whatever maxSkew is', () => {
  const large = instanceType(4);
  large.spec.offerings = large.spec.offerings.filter(({ zone }) => zone !== 'zone-c');
  const run = play(instanceType(2), large, pool('p'), spreading(6, '3', { maxSkew: 3 }));
  expect(run.until(600).labels(ZONE)).toEqual(['zone-a', 'zone-b']);
});

test('a limit throttles before it stops, since each claim is charged as its largest type', () => {
  const apart = deployment('web', 6, required('podAntiAffinity', term('web', HOSTNAME)));
  const { notes } = play(TYPES, pool('p', { limits: { cpu: '9' } }), apart).until(600);
  expect(notes.filter(({ type }) => type === 'request').map(({ count }) => count)).toEqual([1, 2, 1]);
});

test('required node affinity terms are dropped in order, until one can be met', () => {
  const nodeSelectorTerms = ['zone-x', 'zone-c', 'zone-a'].map((zone) => ({ matchExpressions: [within(ZONE, zone)] }));
  const affinity = { nodeAffinity: { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms } } };
  expect(
    play(TYPES, pool('p'), pod('x', {}, { affinity }))
      .until(60)
      .labels(ZONE),
  ).toEqual(['zone-c']);
});

test.each([
  ['a reservation is used first, whatever its price', {}, 'reserved'],
  ['unless its gate is off', { karpenter: { 'feature-gates': ['ReservedCapacity=false'] } }, 'spot'],
  ['or it is used up', { events: [{ at: '0s', cloudFault: { kind: 'stockout', capacityType: 'reserved' } }] }, 'spot'],
])('%s', (_, settings, capacityType) => {
  const type = instanceType(2);
  type.spec.offerings.push({ zone: 'zone-b', capacityType: 'reserved', pricePerHour: 1 });
  const run = play(scenario(settings), type, pool('p', { requirements: [] }), pod('x'));
  expect(run.until(120).labels(CAPACITY_TYPE)).toEqual([capacityType]);
});

test.each([
  ['current', 1],
  ['2023', 2],
])('under the %s rule, a pod whose volume is in the fullest zone leaves %i nodes', (topologyRule, count) => {
  const storage = { accessModes: ['ReadWriteOnce'], storageClassName: '' };
  const nodeAffinity = { required: { nodeSelectorTerms: [{ matchExpressions: [within(ZONE, 'zone-a')] }] } };
  const stored = (kind, spec) => ({
    apiVersion: 'v1',
    kind,
    metadata: { name: 'data' },
    spec: { ...storage, ...spec },
  });
  const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'data' } }];
  const run = play(
    [scenario({ topologyRule }), ...TYPES, pool('p'), node('n', 'zone-a', { cpu: '500m' })],
    stored('PersistentVolume', { capacity: { storage: '1Gi' }, nodeAffinity }),
    stored('PersistentVolumeClaim', { volumeName: 'data', resources: { requests: { storage: '1Gi' } } }),
    pod('first', { app: 'web' }, { nodeName: 'n' }),
    pod('second', { app: 'web' }, { volumes, topologySpreadConstraints: [spread('web')] }),
  );
  expect(run.until(120).names()).toHaveLength(count);
});

test.each([
  [39, 100],
  [45, 110],
])('a pod that is bound at 31 s and deleted at %i s leaves a node that is a candidate at %i s', (deleted, time) => {
  const events = [{ at: `${deleted}s`, delete: { object: 'Pod/x' } }];
  const run = play(scenario({ events }), TYPES, pool('p', { disruption: { consolidateAfter: '65s' } }), pod('x'));
  expect(run.until(200).said('ConsolidationCandidate')[0][0]).toBe(time);
});
