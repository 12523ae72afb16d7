import { describe, expect, test } from 'vitest';
import { describeExpectation } from '../kube/expectation.ts';
import { MINUTE } from '../kube/time.ts';
import { said } from '../scenario/testing/results.ts';
import { budget, deployment, node, nodeGroup, podSpec, scenario, workload } from '../testing/builders.ts';
import { textOf } from '../testing/scenarios.ts';
import { check } from './check.ts';
import { RUN_HERE } from './runner.ts';

const NODES = ['a', 'b'].map((zone) => node(`${zone}1`, `zone-${zone}`));
const WEB = deployment('web', 4);
const web = { workload: 'deploy/web' };

const verdictOf = (expectation, events = [], objects = [...NODES, WEB]) =>
  check(textOf(scenario({ duration: '20m', events, expectations: [expectation] }), objects), RUN_HERE);
const found = async (...args) => (await verdictOf(...args)).judgements[0].failure?.found ?? 'pass';
const inTier = (name, replicas, tier, template) => {
  const object = deployment(name, replicas, template);
  object.spec.template.metadata.labels.tier = tier;
  return object;
};

test.each([
  [{ ...web, readyAtMost: 4 }, 'pass'],
  [{ ...web, readyAtMost: 3 }, 'it is 4'],
  [{ ...web, pendingAtLeast: 1 }, 'it is 0'],
  [{ nodesAtLeast: 2 }, 'pass'],
  [{ nodesAtLeast: 3 }, 'it is 2'],
  [{ ...web, readyAtLeast: '100%', when: 'always' }, 'pass'],
  [{ costAtMost: 1 }, 'the cost is not known, as 2 nodes have no price'],
  [{ ...web, skewAtMost: 1, key: 'zone' }, 'none of its pods is on a node with the label zone'],
  [{ ...web, skewAtMost: 1, key: 'zone', when: 'always' }, 'none of its pods is on a node with the label zone'],
  [{ ...web, readyAtLeast: 1, when: '1h' }, 'the run ends, before 1:00:00'],
  [
    { workload: 'deploy/wep', pendingAtMost: 0 },
    'there is no Deployment/default/wep. Did you mean Deployment/default/web?',
  ],
  [{ selector: 'app=wep', pendingAtMost: 0 }, 'no pod or workload matches app=wep'],
  [{ selector: 'app=web', namespace: 'shop', pendingAtMost: 0 }, 'no pod or workload matches app=web in shop'],
  [{ drainFinishes: true }, 'no drain has begun'],
])('%j: %s', async (expectation, expected) => {
  expect(await found(expectation)).toBe(expected);
});

test('nothing Pending does not hold for want of pods', async () => {
  expect(await found({ pendingAtMost: 0 }, [], NODES)).toBe('there has never been a pod to count');
  const refused = deployment('web', 2, { priorityClassName: 'missing' });
  expect(await found({ ...web, pendingAtMost: 0 }, [], [...NODES, refused])).toMatch(/refused.*no PriorityClass/);
});

test('skew that is to hold always waits for the first node', async () => {
  expect(await found({ ...web, skewAtMost: 0, when: 'always' }, [], [nodeGroup('g', 'zone-a'), WEB])).toBe('pass');
});

test.each([
  'tier=front',
  'tier in (front, side),!other,app!=db',
  { tier: 'front' },
  { matchLabels: { tier: 'front' } },
])('the selector %j pools its workloads, and a percentage is of their replicas', async (selector) => {
  const objects = [
    ...NODES,
    inTier('web', 3, 'front'),
    inTier('big', 1, 'front', { cpu: '9' }),
    inTier('db', 2, 'back'),
  ];
  expect(await found({ selector, readyAtLeast: '80%' }, [], objects)).toBe('it is 75% (3 of 4)');
});

describe.each([
  deployment('web', 2),
  workload('StatefulSet', 'web', { replicas: 2 }),
  workload('DaemonSet', 'web', {}),
])('a rollout of a $kind', (object) => {
  const ref = `${object.kind}/web`;
  const restart = [{ at: '5m', restart: { workload: ref } }];
  const judged = (bound, events) => found({ workload: ref, rolloutFinishes: bound }, events, [...NODES, object]);

  test('finishes, and may be given a time for it', async () => {
    expect([await judged(true, restart), await judged('2m', restart)]).toEqual(['pass', 'pass']);
    expect(await judged('5s', restart)).toMatch(/unfinished after 5s/);
  });

  test('does not finish if its new pods fit nowhere', async () => {
    const template = { ...object.spec.template, spec: podSpec({ cpu: '9' }) };
    expect(await judged(true, [{ at: '5m', apply: { ...object, spec: { ...object.spec, template } } }])).toBe(
      `the rollout of ${object.kind}/default/web is unfinished after 15m`,
    );
  });

  test('is not reopened by a later outage', async () => {
    expect(await judged(true, [{ at: '18m', outage: { node: 'a1' } }])).toBe('pass');
  });
});

describe('a drain', () => {
  const drain = { at: '1m', drain: { node: 'no/a1' } };
  const guarded = [...NODES, WEB, budget('web', { maxUnavailable: 0 })];

  test('finishes, even within one instant', async () => {
    expect(await found({ drainFinishes: '1m' }, [drain])).toBe('pass');
    expect(await found({ drainFinishes: true }, [drain], NODES)).toBe('pass');
    expect(await found({ drainFinishes: true, node: 'b1' }, [drain])).toBe('no drain of b1 has begun');
  });

  test('that is blocked fails at its deadline', async () => {
    const { judgements } = await verdictOf({ drainFinishes: '3m' }, [drain], guarded);
    expect(judgements[0].failure).toMatchObject({ time: 4 * MINUTE, found: 'the drain of a1 is unfinished after 3m' });
    expect(describeExpectation(judgements[0].expectation)).toBe(
      'The cluster: every drain finishes within 3m, by the end',
    );
  });

  test('that is given up has not finished', async () => {
    expect(await found({ drainFinishes: true }, [drain, { at: '2m', uncordon: { node: 'a1' } }], guarded)).toMatch(
      /unfinished/,
    );
  });
});

test('a replacement must finish, and within its time', async () => {
  const replace = [{ at: '1m', replaceNodes: { nodeGroup: 'general', drainTimeout: '5m' } }];
  const group = [nodeGroup('general', 'zone-a', { minSize: 2, size: 2 }), WEB];
  const unfinished = 'the replacement of general’s nodes is unfinished after';
  expect(await found({ replacementFinishes: '5m' }, replace, group)).toBe('pass');
  expect(await found({ replacementFinishes: '2m' }, replace, group)).toBe(`${unfinished} 2m`);
  expect(await found({ replacementFinishes: true }, [], group)).toBe('no node is being replaced');
  const guarded = [...group, budget('web', { maxUnavailable: 0 })];
  expect(await found({ replacementFinishes: true }, replace, guarded)).toBe(`${unfinished} 19m`);
});

describe('an event', () => {
  const faults = async (event, objects) =>
    (await verdictOf({ nodesAtLeast: 1 }, [{ at: '1m', ...event }], objects)).faults.map(({ message }) => message);

  test.each([
    [{ drain: { node: 'c1' } }, /c1/],
    [{ outage: { zone: 'zonea' } }, /zonea/],
    [{ delete: { object: 'po/gone' } }, /there is no Pod\/default\/gone/],
    [{ at: '1h', drain: { node: 'a1' } }, /never happens/],
    [{ outage: { zone: 'zone-a', fro: '5m' } }, /Unknown field "fro"/],
  ])('that hits nothing is one fault: %j', async (event, message) => {
    expect(await faults(event)).toEqual([expect.stringMatching(message)]);
  });

  test('in an empty zone hits something only if a launch is tried there', async () => {
    const outage = { at: '0s', outage: { zone: 'zone-c' } };
    expect(await faults(outage, [...NODES, nodeGroup('c', 'zone-c'), WEB])).toEqual([
      expect.stringContaining('no node and no launch'),
    ]);
    expect(await faults(outage, [...NODES, nodeGroup('c', 'zone-c'), deployment('web', 3, { cpu: '3' })])).toEqual([]);
  });
});

test.each([
  ['misspelt', scenario({ evnts: [], expectations: [{ nodesAtLeast: 1 }] })],
  ['beside spec', { ...scenario({ expectations: [{ nodesAtLeast: 1 }] }), events: [] }],
  [
    'a load for no workload',
    scenario({
      load: [{ workload: 'deploy/wep', points: [{ at: '0s', total: '1' }] }],
      expectations: [{ nodesAtLeast: 1 }],
    }),
  ],
])('a list that is lost is a fault: %s', async (_, script) => {
  const { faults } = await check(textOf(script, NODES, WEB), RUN_HERE);
  expect(faults).toHaveLength(1);
});

test.each([
  ['slip spec.expectations[0].from', { nodesAtMost: 1, from: '1m' }],
  ['slip spec.expectations[0].workload', { ...web, nodesAtMost: 1 }],
  ['error spec.expectations[0].selector', { selector: 'app=', workload: 'deploy/web', readyAtLeast: 1 }],
  ['must be like app=web', { selector: 'app: web', readyAtLeast: 1 }],
  ['must be true, or how long', { rolloutFinishes: false }],
])('loading says: %s', (expected, expectation) => {
  expect(said(scenario({ expectations: [expectation] }))).toContain(expected);
});
