import { describe, expect, test } from 'vitest';
import { POLICY_REF } from '../kube/descheduler.ts';
import { MINUTE } from '../kube/time.ts';
import { loadScenario } from '../scenario/load.ts';
import { deschedulerQueries } from '../simulation/queries/descheduler.ts';
import { runScenario } from '../simulation/report.ts';
import { Simulation } from '../simulation/simulation.ts';
import { budget, deployment, node, nodeGroup, scenario, spread } from '../testing/builders.ts';
import { deschedulerPolicy, PREFERRED, preferring } from '../testing/deschedulerPolicies.ts';
import { load, textOf } from '../testing/scenarios.ts';

const SPREAD = 'RemovePodsViolatingTopologySpreadConstraint';
const every = (interval, more = {}) =>
  scenario({ duration: '20m', descheduler: { 'descheduling-interval': interval }, ...more });
const evictionsOf = (...objects) =>
  runScenario(load(...objects)).events.filter(({ source }) => source === 'sigs.k8s.io.descheduler');
const warningsOf = (...objects) =>
  loadScenario([{ name: 'a.yaml', text: textOf(objects) }]).warnings.map(({ message }) => message);

function storyOf(ref, minutes, ...objects) {
  const story = load(...objects);
  const justBefore = (time) => (time > 0 ? new Simulation(story).runUntil(time - 1) : new Simulation(story));
  return deschedulerQueries.deschedulerStory(
    { simulation: new Simulation(story).runUntil(minutes * MINUTE), justBefore },
    { ref },
  );
}

/** Four pods settle in zone a, and zone b joins at 1:00. */
const skewed = (template = {}, interval = '2m') => [
  every(interval, { events: [{ at: '1m', apply: node('b1', 'b') }] }),
  node('a1', 'a'),
  node('a2', 'a'),
  deployment('web', 4, { topologySpreadConstraints: [spread('web')], ...template }),
];

test('the first pass after a skew arises evens it out, and later ones do nothing', () => {
  const objects = [skewed(), deschedulerPolicy(SPREAD)];
  expect(evictionsOf(...objects).map(({ time, reason }) => `${time} ${reason}`)).toEqual([
    `120 ${SPREAD}`,
    `120 ${SPREAD}`,
  ]);
  expect(runScenario(load(...objects)).pods.filter((pod) => pod.node === 'b1')).toHaveLength(2);
});

test('with no interval there is one pass, at time 0', () => {
  expect(evictionsOf(skewed({}, '0s'), deschedulerPolicy(SPREAD))).toEqual([]);
});

test('a budget spreads the evictions over passes, and is named as the reason', () => {
  const objects = [skewed(), deschedulerPolicy(SPREAD), budget('web', { maxUnavailable: 1 })];
  expect(evictionsOf(...objects).map(({ time }) => time)).toEqual([120, 240]);
  expect(storyOf('Deployment/default/web', 2, ...objects).strategies[0].judgements.map(({ spared }) => spared)).toEqual(
    [null, 'the disruption budget web allows no more'],
  );
});

test.each([
  [{ volumes: [{ name: 'tmp', emptyDir: {} }] }, {}, 'it has local storage'],
  [{ priorityClassName: 'system-cluster-critical' }, {}, 'its priority, 2000000000, is not below'],
  [{}, { priorityThreshold: { value: 0 } }, 'is not below 0'],
  [{}, { podProtections: { extraEnabled: ['PodsWithoutPDB'] } }, 'no disruption budget covers it'],
  [{}, { minReplicas: 5 }, 'fewer pods than minReplicas, 5'],
  [{}, { minPodAge: '1h' }, 'younger than minPodAge'],
  [{}, { labelSelector: { matchLabels: { app: 'api' } } }, 'labelSelector, app=api'],
])('%j is protected under %j', (template, evictor, why) => {
  const objects = [skewed(template), deschedulerPolicy(SPREAD, {}, { evictor })];
  expect(evictionsOf(...objects)).toEqual([]);
  expect(storyOf('Pod/default/web-1-1', 10, ...objects).strategies[0].exempt).toContain(why);
});

test('PodLifeTime wakes a quiet run, takes the oldest first, and is no loop', () => {
  const policy = deschedulerPolicy('PodLifeTime', { maxPodLifeTimeSeconds: 300 }, { maxNoOfPodsToEvictTotal: 1 });
  const objects = [every('1m'), node('a1', 'a'), node('b1', 'b'), deployment('web', 2), policy];
  expect(evictionsOf(...objects).map(({ time }) => time / 60)).toEqual([6, 7, 12, 13, 18, 19]);
  expect(storyOf(POLICY_REF, 20, ...objects).loops).toEqual([]);
});

describe('an eviction loop', () => {
  const loopsOf = (...objects) =>
    runScenario(load(...objects)).events.filter(({ reason }) => reason === 'EvictionLoop');

  test('is noticed when the scheduler puts the pod straight back', () => {
    const policy = deschedulerPolicy('RemovePodsViolatingNodeAffinity', { nodeAffinityType: [PREFERRED] });
    const full = node('b1', 'b', { cpu: '100m', labels: { disk: 'ssd' } });
    expect(
      loopsOf(every('2m'), node('a1', 'a'), full, deployment('web', 1, preferring('disk', 'ssd')), policy),
    ).toMatchObject([
      { time: 240, object: 'Deployment/default/web', message: expect.stringContaining('straight back on a1') },
    ]);
  });

  test('is noticed when the autoscaler removes the node that the pod moved to', () => {
    const flags = {
      'scale-down-unneeded-time': '1m',
      'scale-down-delay-after-add': '0s',
      'max-bulk-soft-taint-count': 0,
    };
    const events = [1, 7, 13, 19].map((minute, index) => ({
      at: `${minute}m`,
      apply: node(`b${index}`, 'b', { labels: { 'skewlab/node-group': 'b' } }),
    }));
    const objects = [
      every('1m', { duration: '30m', clusterAutoscaler: flags, events }),
      node('a1', 'a'),
      nodeGroup('b', 'b'),
      deployment('web', 2, { topologySpreadConstraints: [spread('web', { whenUnsatisfiable: 'ScheduleAnyway' })] }),
      deschedulerPolicy(SPREAD, { constraints: ['ScheduleAnyway'] }),
    ];
    expect(loopsOf(...objects).map(({ message }) => message)).toEqual([
      expect.stringContaining('the autoscaler then removed that node'),
    ]);
  });

  test('is not seen in a slow cure', () => {
    const objects = [skewed(), deschedulerPolicy(SPREAD, {}, { maxNoOfPodsToEvictTotal: 1 })];
    objects[0].at(-1).spec.replicas = 8;
    expect(evictionsOf(...objects)).toHaveLength(4);
    expect(loopsOf(...objects)).toEqual([]);
  });
});

describe('the chart’s objects', () => {
  const configMap = (policy) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: 'descheduler' },
    data: { 'policy.yaml': JSON.stringify(policy) },
  });
  const pod = (args) => ({
    restartPolicy: 'Never',
    containers: [{ name: 'main', image: 'example.com/descheduler/descheduler:v0.36.0', args }],
  });
  const cronJob = (schedule) => ({
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: { name: 'descheduler' },
    spec: { schedule, jobTemplate: { spec: { template: { spec: pod(['--v=3']) } } } },
  });
  const intervalOf = (...objects) =>
    load(configMap(deschedulerPolicy(SPREAD)), ...objects).settings.descheduler['descheduling-interval'] / MINUTE;

  test('give the policy and its interval, unless the Scenario does', () => {
    const running = deployment('descheduler', 1, {
      ...pod(['--descheduling-interval', '5m']),
      restartPolicy: 'Always',
    });
    expect([intervalOf(running), intervalOf(cronJob('*/2 * * * *')), intervalOf(running, every('1m'))]).toEqual([
      5, 2, 1,
    ]);
  });

  test('name an uneven schedule, and a strategy that is not simulated', () => {
    expect(warningsOf(configMap(deschedulerPolicy('RemoveFailedPods')), cronJob('0 9,10 * * *'))).toEqual(
      expect.arrayContaining([
        expect.stringContaining('RemoveFailedPods is not simulated'),
        expect.stringContaining('no steady interval'),
      ]),
    );
  });

  test('load with a faulty policy, which is named and left out', () => {
    const faulty = configMap(deschedulerPolicy('LowNodeUtilization', { thresholds: { cpu: '20%' } }));
    expect(warningsOf(faulty)).toContainEqual(expect.stringContaining('must be a percentage from 0 to 100'));
    expect(load(faulty).objects).toEqual([]);
  });
});
