import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { storageClass } from '../controllers/testing/play.ts';
import { HOSTNAME, ZONE } from '../kube/labels.ts';
import { clusterRows, workloadRows } from '../kube/measures.ts';
import { MINUTE, SECOND } from '../kube/time.ts';
import { Simulation } from '../simulation/simulation.ts';
import { budget, deployment, node, nodeGroup, scenario, spread, workload } from '../testing/builders.ts';
import { textOf } from '../testing/scenarios.ts';
import { PodStatusCounts } from './podStatusCounts.ts';
import { check } from './check.ts';
import { odds } from './odds.ts';
import { outcomeOf } from './outcome.ts';
import { textOfRun } from './replay.ts';
import { RUN_HERE, scenarioOf } from './runner.ts';
import { compare } from './summary.ts';
import { survival } from './survival.ts';
import { sweep, sweepableSettings, withSetting } from './sweep.ts';

const WEB = 'Deployment/default/web';
const threeNodes = ['a', 'b', 'c'].map((zone) => node(`${zone}1`, `zone-${zone}`));
const sixNodes = [...threeNodes, ...['a', 'b', 'c'].map((zone) => node(`${zone}2`, `zone-${zone}`))];
const spreadWeb = (replicas, rule) => deployment('web', replicas, { topologySpreadConstraints: [spread('web', rule)] });
const restarted = scenario({ duration: '5m', events: [{ at: '1m', restart: { workload: 'Deployment/web' } }] });

describe('an outcome', () => {
  test('sums Pending time and cost over the run', () => {
    const text = textOf(
      scenario({ duration: '1h' }),
      nodeGroup('general', 'zone-a', { size: 1, maxSize: 1, pricePerHour: 0.5 }),
      deployment('web', 3, { cpu: '2' }),
    );
    expect(outcomeOf(scenarioOf(text), 1)).toMatchObject({
      pending: 1,
      pendingSeconds: 3600,
      nodes: 1,
      cost: expect.closeTo(0.5),
      workloads: [{ ready: 2, lowestReady: 2 }],
    });
  });

  test('has as its fewest Ready a count that it was held at, though it never fell', () => {
    const text = readFileSync('public/examples/01-zone-stockout.yaml', 'utf8');
    const [web] = outcomeOf(scenarioOf(text), 1).workloads;
    expect(web).toMatchObject({ ready: 15, lowestReady: 11 });
    expect(web.shortSeconds).toBeGreaterThan(30 * 60);
  });

  test.each([
    ['a zone that only a group could open', [node('a1', 'zone-a'), nodeGroup('b', 'zone-b')], [3, 0]],
    [
      'a zone that only a pool could open',
      [
        node('a1', 'zone-a'),
        {
          apiVersion: 'karpenter.sh/v1',
          kind: 'NodePool',
          metadata: { name: 'b' },
          spec: { template: { spec: { requirements: [{ key: ZONE, operator: 'In', values: ['zone-b'] }] } } },
        },
      ],
      [3, 0],
    ],
    [
      'no zone whose nodes it cannot use',
      [node('a1', 'zone-a'), node('b1', 'zone-b', { spec: { taints: [{ key: 'gpu', effect: 'NoSchedule' }] } })],
      [3],
    ],
  ])('counts %s', (_, capacity, counts) => {
    expect(outcomeOf(scenarioOf(textOf(capacity, deployment('web', 3))), 1).workloads[0].spread.counts).toEqual(counts);
  });
});

describe('an expectation', () => {
  const events = [
    { at: '1m', scale: { workload: 'Deployment/web', replicas: 1 } },
    { at: '2m', scale: { workload: 'Deployment/web', replicas: 3 } },
  ];
  const workload = 'Deployment/web';
  test.each([
    ['at the end sees only the end', { workload, readyAtLeast: 3 }, null],
    [
      'at a time sees a state that began earlier',
      { workload, readyAtLeast: 3, when: '90s' },
      { time: 90 * SECOND, actual: 1 },
    ],
    ['at a time includes all of that instant', { workload, readyAtLeast: 3, when: '1m' }, { time: MINUTE, actual: 1 }],
    ['always lets pods start first', { workload, readyAtLeast: 1, when: 'always' }, null],
    ['always fails at the first dip', { workload, readyAtLeast: 2, when: 'always' }, { time: MINUTE, actual: 1 }],
    [
      'always fails at the end if it never held',
      { workload, readyAtLeast: 4, when: 'always' },
      { time: 5 * MINUTE, actual: 3 },
    ],
    ['always from a time ignores what came before', { workload, readyAtLeast: 3, when: 'always', from: '3m' }, null],
    ['an upper bound holds from time 0', { nodesAtMost: 2, when: 'always' }, { time: 0, actual: 3 }],
    [
      'on a missing workload fails',
      { workload: 'Deployment/gone', pendingAtMost: 0 },
      { time: 5 * MINUTE, actual: null },
    ],
    [
      'on domains counts those with a pod',
      { workload, domainsAtLeast: 2, when: '90s' },
      { time: 90 * SECOND, actual: 1 },
    ],
  ])('%s', async (_, expectation, breach) => {
    const {
      judgements: [{ failure }],
    } = await check(
      textOf(scenario({ duration: '5m', events, expectations: [expectation] }), threeNodes, spreadWeb(3)),
      RUN_HERE,
    );
    expect(failure).toEqual(breach && { ...breach, seed: 1, found: expect.any(String) });
  });
});

test('each ending in the odds names a seed whose own text ends that way', async () => {
  const text = textOf(restarted, sixNodes, spreadWeb(6));
  const {
    runs,
    workloads: [{ endings, skewedRuns }],
  } = await odds(text, { seeds: 30 }, RUN_HERE);
  expect(endings.map(({ counts }) => counts)).toEqual([
    [2, 2, 2],
    [3, 2, 1],
  ]);
  expect([endings[0].runs + endings[1].runs, skewedRuns]).toEqual([runs, endings[1].runs]);
  for (const { seed, counts } of endings) {
    const replayed = scenarioOf(textOfRun(text, { seed }));
    expect(outcomeOf(replayed, replayed.settings.seed).workloads[0].spread.counts).toEqual(counts);
  }
});

test('a comparison shows that matchLabelKeys ends the skew', async () => {
  const { a, b } = await compare(
    textOf(restarted, sixNodes, spreadWeb(6)),
    textOf(restarted, sixNodes, spreadWeb(6, { matchLabelKeys: ['pod-template-hash'] })),
    { seeds: 20 },
    RUN_HERE,
  );
  expect([a.workloads[0].skew.max, b.workloads[0].skew.max]).toEqual([2, 0]);
});

describe('a comparison passes no verdict', () => {
  const sides = async (a, b) => Object.values(await compare(a, b, { seeds: 1 }, RUN_HERE));

  test('on skews over different zones', async () => {
    const web = deployment('web', 3);
    const summaries = await sides(textOf(threeNodes[0], nodeGroup('b', 'zone-b'), web), textOf(threeNodes[0], web));
    expect(workloadRows(summaries, WEB)[0]).toMatchObject({
      ranges: [{ mean: 3 }, { mean: 0 }],
      caveat: expect.stringContaining('different domains'),
    });
  });

  test('on a cost that is not known, and shows no 0 for it', async () => {
    const priced = nodeGroup('a', 'zone-a', { minSize: 1, size: 1, pricePerHour: 0.5 });
    const rows = clusterRows(await sides(textOf(priced), textOf(threeNodes)));
    expect(rows.find(({ title }) => title === 'Cost at the end')).toMatchObject({
      ranges: [{ mean: 0.5 }, null],
      caveat: expect.stringContaining('no price'),
    });
  });
});

describe('a sweep', () => {
  const text = textOf(
    node('a1', 'zone-a', { cpu: '8' }),
    node('b1', 'zone-b', { cpu: '500m' }),
    nodeGroup('idle', 'zone-a', { maxSize: 0 }),
    spreadWeb(6),
  );

  test('of maxSkew places one more pod at each step', async () => {
    const [setting] = sweepableSettings(scenarioOf(text));
    const points = await sweep(text, { setting, values: '1, 2 3', seeds: 2 }, RUN_HERE);
    expect(points.map(({ value, summary }) => [value, summary.pending.mean])).toEqual([
      [1, 3],
      [2, 2],
      [3, 1],
    ]);
  });

  test('offers only values that load', () => {
    for (const setting of sweepableSettings(scenarioOf(text)))
      for (const value of setting.values)
        expect(() => scenarioOf(withSetting(text, setting, value)), `${setting.label} ${value}`).not.toThrow();
  });

  test.each([
    [['spec', 'replica'], '1,2', /Did you mean replicas/],
    [['spec', 'replicas'], '1,many', /spec\.replicas/],
    [['spec', 'replicas'], ' ', /from 1 to 50 values/],
  ])('of %j over "%s" is refused', async (path, values, message) => {
    await expect(sweep(text, { setting: { ref: WEB, path }, values, seeds: 1 }, RUN_HERE)).rejects.toThrow(message);
  });
});

describe('survival', () => {
  const settled = scenario({ duration: '2m' });
  const apart = (app) => ({
    affinity: {
      podAntiAffinity: {
        requiredDuringSchedulingIgnoredDuringExecution: [
          { topologyKey: HOSTNAME, labelSelector: { matchLabels: { app } } },
        ],
      },
    },
  });
  const fullGroup = (name) => nodeGroup(name, `zone-${name}`, { minSize: 2, maxSize: 2, size: 2 });
  async function cellOf(text, type, size = 'current') {
    const { stresses, rows, at } = await survival(text, { seeds: 2 }, RUN_HERE);
    return { ...rows.find((row) => row.size === size).cells[stresses.findIndex((stress) => stress.type === type)], at };
  }

  test.each([
    [
      'a dead zone still votes',
      'zoneLoss',
      [threeNodes, spreadWeb(6)],
      { grade: 'stuck', before: 6, lowestReady: 4, recovery: null },
    ],
    [
      'Honor recovers once the toleration ends',
      'zoneLoss',
      [threeNodes, spreadWeb(6, { nodeTaintsPolicy: 'Honor' })],
      { grade: 'dips', lowestReady: 4, recovery: expect.closeTo(365 * SECOND, -4.5) },
    ],
    [
      'a lone replica goes down',
      'drainAll',
      [threeNodes, deployment('web', 1)],
      { grade: 'down', lowestReady: 0, recovery: 10 * SECOND },
    ],
    [
      'a budget of 0 blocks the drain',
      'drainAll',
      [threeNodes, deployment('web', 3), budget('web', { maxUnavailable: 0 })],
      {
        grade: 'stuck',
        lowestReady: 3,
        blocksDrain: true,
        cause: expect.stringContaining('the budget web allows no eviction'),
      },
    ],
    [
      'a full group’s surge node makes room, so a workable budget blocks nothing',
      'drainAll',
      [fullGroup('a'), fullGroup('b'), deployment('web', 4, { cpu: '3' }), budget('web', { maxUnavailable: 1 })],
      { grade: 'dips', lowestReady: 3, blocksDrain: false, events: [{ at: 3 * MINUTE }, { at: 7 * MINUTE }] },
    ],
    [
      'a node that will not drain hides nothing behind it',
      'drainAll',
      [fullGroup('a'), deployment('web', 1, { cpu: '3' }), deployment('db', 2), budget('db', { maxUnavailable: 0 })],
      { grade: 'down', blocksDrain: false },
    ],
    [
      'a budget of 0 blocks a group’s upgrade',
      'drainAll',
      [fullGroup('a'), deployment('web', 2), budget('web', { maxUnavailable: 0 })],
      { grade: 'stuck', lowestReady: 2, blocksDrain: true },
    ],
    ['a rollout with room does no harm', 'rollout', [threeNodes, spreadWeb(3)], { grade: 'fine', lowestReady: 3 }],
    [
      'a workload with no Ready pod is down',
      'rollout',
      [threeNodes, deployment('web', 2, { cpu: '9' })],
      { grade: 'down', cause: expect.stringContaining('None of its 2 pods was Ready to begin with') },
    ],
    [
      'so is one in a cluster with no nodes',
      'drainAll',
      [deployment('web', 2)],
      { grade: 'down', cause: expect.stringContaining('no node') },
    ],
    ['one that is scaled to 0 is not called fine', 'drainAll', [threeNodes, deployment('web', 0)], { grade: 'idle' }],
    [
      'a lost member leaves a quorum',
      'zoneLoss',
      [threeNodes, workload('StatefulSet', 'etcd', { replicas: 3 })],
      {
        grade: 'stuck',
        quorum: 'kept',
        cause: expect.stringMatching(/^1 of its 3 pods was in that zone, and 2 keep its quorum.*Terminating/),
      },
    ],
    [
      'a lost quorum is down',
      'zoneLoss',
      [threeNodes.slice(0, 2), node('a2', 'zone-a'), workload('StatefulSet', 'etcd', { replicas: 3 }, apart('etcd'))],
      { grade: 'down', lowestReady: 1, quorum: 'lost', cause: expect.stringContaining('a quorum needs 2') },
    ],
    [
      'a sold-out zone holds growth back',
      'stockout',
      [nodeGroup('a', 'zone-a', { size: 1 }), deployment('web', 4, { cpu: '1' })],
      { grade: 'stuck', lowestReady: 4, recovery: null },
    ],
  ])('%s', async (_, type, objects, cell) => {
    expect(await cellOf(textOf(settled, ...objects), type)).toMatchObject(cell);
  });

  test('tells namesakes apart', async () => {
    const web = (namespace) => ({ ...deployment('web', 1), metadata: { name: 'web', namespace } });
    const text = textOf(settled, threeNodes, web('prod'), web('staging'), deployment('api', 1));
    const { rows } = await survival(text, { seeds: 1, cases: ['rollout'] }, RUN_HERE);
    expect(rows.map(({ name }) => name)).toEqual(['prod/web', 'staging/web', 'api']);
  });

  test('tries a quiet node that holds every replica, and ranks that first', async () => {
    const nodes = Array.from({ length: 30 }, (_, index) => node(`n${index}`, 'zone-a'));
    const dns = deployment('coredns', 2, { nodeSelector: { [HOSTNAME]: 'quiet' } });
    const busy = deployment('web', 90, { nodeSelector: { [ZONE]: 'zone-a' } });
    const text = textOf(settled, nodes, node('quiet', 'zone-b'), busy, dns);
    const { rows, stresses } = await survival(text, { seeds: 1, maxNodes: 2, cases: ['nodeLoss'] }, RUN_HERE);
    const cells = rows.flatMap((row) => row.cells.map((cell, column) => ({ ...cell, ...stresses[column] })));
    expect(cells.sort((a, b) => b.harm - a.harm)[0]).toMatchObject({
      workload: 'Deployment/default/coredns',
      node: 'quiet',
      cause: expect.stringContaining('Both of its pods were on that node.'),
    });
  });

  test('tries a node of a workload with disks ahead of the busy ones', async () => {
    const claim = {
      metadata: { name: 'data' },
      spec: { storageClassName: 'disk', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
    };
    const db = workload(
      'StatefulSet',
      'db',
      { replicas: 2, volumeClaimTemplates: [claim] },
      { ...apart('db'), nodeSelector: { [ZONE]: 'zone-b' } },
    );
    const busy = ['api', 'web', 'shop', 'pay'].map((name) =>
      deployment(name, 1, { nodeSelector: { [HOSTNAME]: 'a1' } }),
    );
    const text = textOf(
      settled,
      sixNodes,
      storageClass('disk', 'ebs.csi.aws.com', { volumeBindingMode: 'WaitForFirstConsumer' }),
      db,
      busy,
    );
    const { stresses } = await survival(text, { seeds: 1, maxNodes: 1, cases: ['nodeLoss'] }, RUN_HERE);
    expect(stresses).toEqual([{ type: 'nodeLoss', node: 'b1' }]);
  });

  test('tries an HPA’s bounds, and a cell’s text is the very run', async () => {
    const hpa = {
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name: 'web' },
      spec: { scaleTargetRef: { kind: 'Deployment', name: 'web' }, minReplicas: 3, maxReplicas: 9 },
    };
    const text = textOf(settled, threeNodes, spreadWeb(6), hpa);
    const { before, lowestReady, lowestAt, seed, at, events, until } = await cellOf(text, 'zoneLoss', 'max');
    expect([before, lowestReady]).toEqual([9, 6]);
    const { cluster } = new Simulation(scenarioOf(textOfRun(text, { seed, stress: { at, events, until } }))).runUntil(
      lowestAt,
    );
    expect(new PodStatusCounts(cluster).of(WEB).ready).toBe(6);
  });
});
