import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { HOSTNAME } from '../../kube/labels.ts';
import { MINUTE } from '../../kube/time.ts';
import { applyEdit } from '../../scenario/edits/applyEdit.ts';
import { live, webPod } from '../../scenario/testing/dumps.ts';
import { hiddenCauses } from '../../simulation/hiddenCauses.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { budget, deployment, node, nodeGroup, pod, scenario, spread, workload } from '../../testing/builders.ts';
import { RUN_HERE, scenarioOf } from '../runner.ts';
import { scaleUpFlagMoves } from './flagMoves.ts';
import { troubleQueries } from './queries.ts';
import { findFixes } from './search.ts';
import { allTroubles, isTroubled } from './trouble.ts';

const WEB = 'Deployment/default/web';
const textOf = (...objects) => objects.map((object) => JSON.stringify(object)).join('\n---\n');
const lesson = (name) => readFileSync(`public/lessons/${name}.yaml`, 'utf8');
const runTo = (text, at) => new Simulation(scenarioOf(text)).runUntil(at);

/** The survival matrix is most of a search's work, and only one test is about it. */
const WITHOUT_STRESS = {
  ...RUN_HERE,
  run: (text, task, inputs) => RUN_HERE.run(text, task, task === 'stress' ? [] : inputs),
};

/** As the panel does, for a selection. A lesson is asked about once its last prediction has played. */
async function ask(text, ref, options = { seeds: 4 }, runner = WITHOUT_STRESS) {
  const { lesson: course, settings } = scenarioOf(text);
  const at = options.at ?? course?.steps.findLast(({ question }) => question).question.watch ?? settings.duration;
  const trouble = troubleQueries.troubleOf({ simulation: runTo(text, at) }, { ref });
  const result = await findFixes(text, { ...options, trouble, at }, runner);
  return { ...result, at, titles: result.fixes.map(({ title }) => title) };
}

describe('a cure is found', () => {
  test.each([
    ['a-rule-from-another-app', WEB, 'skew', 'Select its own pods'],
    ['one-zone-is-always-balanced', WEB, 'skew', 'minDomains: 3'],
    ['the-node-you-cannot-use', WEB, 'pending', 'nodeTaintsPolicy: Honor'],
    ['legal-at-every-step', WEB, 'skew', 'matchLabelKeys'],
    ['three-pods-three-nodes', WEB, 'rollout', 'maxUnavailable: 1'],
    ['a-zone-goes-dark', WEB, 'pending', 'nodeTaintsPolicy: Honor'],
    ['one-sold-out-zone', WEB, 'pending', 'ScheduleAnyway'],
    ['spread-pins-every-node', 'Node/general-1', 'kept', 'nodeTaintsPolicy: Honor'],
    ['the-zone-karpenter-cannot-launch-in', 'Pod/default/web-1-4', 'pending', 'zone-a and zone-b with node affinity'],
    ['the-disk-picks-the-zone', 'Pod/default/db-2', 'pending', 'for zone-c alone'],
    ['three-tikv-need-a-fourth-node', 'Pod/default/basic-tikv-3', 'pending', 'Add a node'],
  ])('in the lesson %s', async (name, ref, type, cure) => {
    const text = lesson(name);
    const { trouble, titles, at } = await ask(text, ref, { seeds: 2 });
    expect(trouble.type).toBe(type);
    expect(allTroubles(runTo(text, at))).toContainEqual(trouble);
    expect(titles).toContainEqual(expect.stringContaining(cure));
  });

  test('in a pair of changes, when neither is enough', async () => {
    const { titles } = await ask(lesson('the-failure-nobody-notices'), WEB, { seeds: 2 });
    expect(titles).toContainEqual(expect.stringMatching(/max-node-provision-time.*, and .*frequent-loops-enabled/));
    expect(titles.filter((title) => !title.includes(', and '))).toEqual([]);
  });
});

describe('a blocked drain', () => {
  const start = [
    scenario({ duration: '5m', events: [{ at: '1m', drain: { node: 'n1' } }] }),
    deployment('web', 2, { cpu: '2', topologySpreadConstraints: [spread('web', { maxSkew: 3 })] }),
    budget('web', { minAvailable: 2 }),
    node('n1', 'a'),
  ];

  test('is freed through its budget, and not by starting the pods elsewhere', async () => {
    const { trouble, titles } = await ask(textOf(...start, node('n2', 'b', { cpu: '6' })), 'Node/n1');
    expect(trouble).toEqual({ type: 'drain', node: 'n1' });
    expect(titles).toEqual(['Let the budget web allow one disruption', 'Add a replica to web']);
  });

  test('is not freed by leaving the evicted pod Pending', async () => {
    const { titles } = await ask(textOf(...start, node('n2', 'b', { cpu: '2' })), 'Node/n1');
    expect(titles).toContain('Let the budget web allow one disruption, and add a node like n2 to b');
    expect(titles).not.toContain('Let the budget web allow one disruption');
  });
});

describe('a kept node', () => {
  const text = lesson('four-reasons-to-stay');

  test('is freed by what lifts its own pod’s block, with the saving', async () => {
    const { fixes } = await ask(text, 'Node/general-2');
    expect(fixes).toMatchObject([
      { title: 'Mark cache safe to evict', extraNodes: -1, extraCostPerHour: -0.192 },
      { title: 'Set the autoscaler’s skip-nodes-with-local-storage to false' },
    ]);
  });

  test('with a local disk gets no fix, although other nodes could be freed', async () => {
    expect((await ask(text, 'Node/general-3')).titles).toEqual([]);
  });

  test('is no trouble of the cluster’s while it is busy', () => {
    const busy = textOf(deployment('web', 2, { cpu: '3' }), nodeGroup('general', 'a', { size: 2 }));
    expect(allTroubles(runTo(busy, 30 * MINUTE))).toEqual([]);
  });

  test('says when its fix shows only after the scenario’s end', async () => {
    const kept = textOf(
      scenario({ duration: '5m' }),
      deployment('web', 1, { cpu: '3' }),
      pod('debug', {}, { nodeName: 'general-2' }),
      nodeGroup('general', 'a', { size: 2 }),
    );
    const { fixes, judgedAt } = await ask(kept, 'Node/general-2');
    expect(fixes).toMatchObject([{ caution: 'Nothing will make the pod again.', curedBy: judgedAt }]);
  });
});

describe('a group’s own flag', () => {
  const THRESHOLD = 'scale-down-utilization-threshold';
  const GPU_THRESHOLD = 'scale-down-gpu-utilization-threshold';

  /** Two nodes that are 55% full, and a large one with room for their pods. */
  function halfFull(clusterAutoscaler, options, gpus) {
    const group = nodeGroup('general', 'a', { size: 2, options });
    const web = deployment('web', 2, { cpu: '2200m' });
    const large = node('large', 'a', { cpu: '16' });
    if (gpus) {
      for (const { status } of [group.spec.template, large]) status.allocatable['nvidia.com/gpu'] = '20';
      web.spec.template.spec.containers[0].resources.limits = { 'nvidia.com/gpu': '11' };
    }
    const events = [{ at: '1m', apply: large }];
    return textOf(scenario({ duration: '5m', clusterAutoscaler, events }), web, group);
  }

  test.each([
    ['a threshold', {}, { [THRESHOLD]: 0.3 }, `general’s ${THRESHOLD}`],
    ['a threshold below the cluster’s', { [THRESHOLD]: 0.95 }, { [THRESHOLD]: 0.5 }, `general’s ${THRESHOLD}`],
    ['a long wait', {}, { 'scale-down-unneeded-time': '2h' }, `the autoscaler’s ${THRESHOLD}`],
    ['a threshold for GPUs', {}, { [GPU_THRESHOLD]: 0.3 }, `general’s ${GPU_THRESHOLD}`, true],
    ['no threshold for its GPUs', {}, { [THRESHOLD]: 0.3 }, `the autoscaler’s ${GPU_THRESHOLD}`, true],
  ])('is heeded for a kept node, in a group with %s', async (_, flags, options, changed, gpus = false) => {
    const { titles } = await ask(halfFull(flags, options, gpus), 'Node/general-1', { seeds: 2 });
    expect(titles).toEqual([`Set ${changed} to 0.65`]);
  });

  const failing = (provisionTime) =>
    textOf(
      scenario({
        duration: '3m',
        clusterAutoscaler: {
          expander: 'least-waste',
          'frequent-loops-enabled': false,
          'max-node-provision-time': provisionTime,
        },
        events: [{ at: '0s', cloudFault: { kind: 'neverRegisters', nodeGroup: 'spot' } }],
      }),
      deployment('web', 1, { cpu: '3' }),
      node('small', 'a', { cpu: '1' }),
      nodeGroup('spot', 'a', { options: { 'max-node-provision-time': '30m' } }),
      nodeGroup('large', 'a', { cpu: '8' }),
    );

  test.each([
    ['15m', 'the autoscaler’s and spot’s'],
    ['3m', 'spot’s'],
  ])('is shortened for a group that fails, where the others wait %s', async (provisionTime, owners) => {
    const { fixes } = await ask(failing(provisionTime), WEB, { seeds: 2 });
    const fix = fixes.find(({ title }) => title === `Set ${owners} max-node-provision-time to 4m`);
    expect(fix?.patch).toMatch(/kind: NodeGroup[^]*options:\s+max-node-provision-time: 4m/);
  });

  test('sets how long a backoff must last', () => {
    const { cluster } = runTo(failing('3m'), 0);
    expect(scaleUpFlagMoves(cluster).map(({ title }) => title)).toContain(
      'Set the autoscaler’s initial-node-group-backoff-duration to 35m',
    );
  });
});

test('a dump’s Deployment is cured by a rollout, as its Pending pod exists already', async () => {
  const topologySpreadConstraints = [spread('web', { topologyKey: HOSTNAME })];
  const taints = [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }];
  const text = textOf(
    live(node('n1', 'a')),
    live(node('control', 'a', { spec: { taints } })),
    live(deployment('web', 2, { topologySpreadConstraints }), { namespace: 'shop' }),
    webPod('web-abc-x', { topologySpreadConstraints }),
    webPod('web-abc-y', { topologySpreadConstraints, nodeName: undefined }),
  );
  const { fixes, titles, trouble } = await ask(text, 'Pod/shop/web-abc-y', { at: 0, seeds: 2 });
  expect(titles[0]).toBe('Set nodeTaintsPolicy: Honor in web’s spread by hostname');
  expect(titles.join()).not.toContain('tolerate');
  expect(fixes[0].patch).toContain('kubectl patch deployment/web -n shop');
  const fixed = runTo(applyEdit(text, fixes[0].edit, 0), fixes[0].curedBy);
  expect(isTroubled(fixed, trouble)).toBe(false);
  expect([...fixed.cluster.pods.keys()]).toEqual(['shop/web-2-1', 'shop/web-2-2']);
});

describe('a workload is changed', () => {
  const topologySpreadConstraints = [spread('web', { topologyKey: HOSTNAME })];
  const taints = [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }];
  const nodes = [node('n1', 'a'), node('control', 'a', { spec: { taints } })];
  const HONOR = 'Set nodeTaintsPolicy: Honor in web’s spread by hostname';

  test('when it is an Argo Rollout, by a merge patch', async () => {
    const rollout = {
      ...deployment('web', 2, { topologySpreadConstraints }),
      apiVersion: 'argoproj.io/v1alpha1',
      kind: 'Rollout',
    };
    const { fixes } = await ask(textOf(...nodes, rollout), WEB);
    expect(fixes[0].title).toBe(HONOR);
    expect(fixes[0].patch).toMatch(/kubectl patch rollout\/web --type merge[^]*maxSkew: 1/);
  });

  test('when a dump has only its pods', async () => {
    const text = textOf(
      ...nodes.map((each) => live(each)),
      webPod('web-abc-x', { topologySpreadConstraints }),
      webPod('web-abc-y', { topologySpreadConstraints, nodeName: undefined }),
    );
    const { fixes } = await ask(text, 'Pod/shop/web-abc-y', { at: 0, seeds: 2 });
    expect(fixes[0].title).toBe(HONOR);
    expect(fixes[0].patch).toMatch(/deployment\/web -n shop[^]*nodeTaintsPolicy: Honor\n$/);
  });

  test('when its container has only limits', async () => {
    const containers = [{ name: 'main', image: 'app', resources: { limits: { cpu: '5' } } }];
    const { titles } = await ask(textOf(node('n1', 'a'), deployment('web', 1, { containers })), WEB);
    expect(titles).toEqual(['Lower web’s CPU request to 3750m']);
  });

  test('or else the search says that it was not', async () => {
    const { notTried } = await ask(lesson('three-tikv-need-a-fourth-node'), 'Pod/default/basic-tikv-3', { seeds: 1 });
    expect(notTried).toEqual([expect.stringContaining('No change to StatefulSet/default/basic-tikv was tried')]);
  });
});

test('on a dump, no change is credited with what the restart that it causes would do', async () => {
  const topologySpreadConstraints = [spread('web', { whenUnsatisfiable: 'ScheduleAnyway' })];
  const text = textOf(
    live(node('n1', 'a')),
    live(node('n2', 'b')),
    live(deployment('web', 2, { topologySpreadConstraints }, { strategy: { type: 'Recreate' } }), {
      namespace: 'shop',
    }),
    ...['x', 'y'].map((suffix) => webPod(`web-abc-${suffix}`, { topologySpreadConstraints })),
  );
  expect((await ask(text, 'Deployment/shop/web', { at: 0, seeds: 4 })).titles).toEqual([
    'Restart web now',
    expect.stringContaining('descheduler'),
  ]);
});

test('a change that works for only some seeds is not listed', async () => {
  const text = lesson('legal-at-every-step');
  const [lucky, thorough] = [await ask(text, WEB, { seeds: 1 }), await ask(text, WEB, {})];
  expect(lucky.titles).toContain('Restart web now');
  expect(thorough.titles).toEqual([expect.stringContaining('matchLabelKeys'), expect.stringContaining('descheduler')]);
});

test('what a fix makes worse is named', async () => {
  const { fixes } = await ask(lesson('soft-is-nearly-hard'), 'Node/apps-1', { seeds: 1 }, RUN_HERE);
  expect(fixes.find(({ title }) => title.includes('preference-policy')).drawbacks).toContainEqual(
    expect.objectContaining({
      stress: expect.objectContaining({ type: 'nodeLoss' }),
      before: { grade: 'dips', lowestReady: 5 },
      after: { grade: 'down', lowestReady: 0 },
    }),
  );
});

test.each([
  ['no request is lowered where a node would do', { cpu: '3' }, ['Add a node like n1 to a']],
  [
    'a selector that matches no node is dropped',
    { nodeSelector: { disk: 'sdd' } },
    ['Drop disk from web’s node selector'],
  ],
])('last resorts: %s', async (_, template, expected) => {
  expect((await ask(textOf(deployment('web', 2, template), node('n1', 'a')), WEB)).titles).toEqual(expected);
});

describe('a cause that no event shows', () => {
  test.each([
    ['balance-defeated-by-memory', 'Deployment/default/worker', 'memory-difference-ratio to 0.06'],
    ['daemonsets-split-by-size', 'Node/general-1', 'a pool like general for machines such as box-4'],
    ['never-preempts-behind-expendable', 'Deployment/default/polite', 'expendable-pods-priority-cutoff to -15'],
    ['statefulset-no-rollback', 'StatefulSet/default/queue', 'Delete queue-2'],
  ])('in %s is explained and cured', async (name, ref, cure) => {
    const text = readFileSync(`recordings/cases/unexplained/${name}.yaml`, 'utf8');
    const at = 10 * MINUTE;
    expect(hiddenCauses(runTo(text, at))).not.toEqual([]);
    const { fixes } = await ask(text, ref, { seeds: 4, at });
    const { edit } = fixes.find(({ title }) => title.includes(cure));
    expect(hiddenCauses(runTo(applyEdit(text, edit, at), at + 5 * MINUTE))).toEqual([]);
  });

  test('a DaemonSet that comes to a full node is given priority', async () => {
    const events = [{ at: '1m', apply: workload('DaemonSet', 'agent', {}, { cpu: '1' }) }];
    const text = textOf(
      scenario({ duration: '5m', events }),
      nodeGroup('g', 'a', { size: 1 }),
      deployment('web', 2, { cpu: '2' }),
    );
    expect((await ask(text, 'DaemonSet/default/agent')).titles).toContain(
      'Give agent the priority system-node-critical',
    );
  });
});

test('in a large cluster only the troubled workload goes through the stresses, unless all are asked for', async () => {
  const text = textOf(
    scenario({ duration: '1m' }),
    ...['a1', 'a2', 'a3', 'a4', 'a5'].map((name) => node(name, 'zone-a')),
    deployment('bulk', 500, { cpu: '1m', memory: '1Mi' }),
    deployment('web', 2, { topologySpreadConstraints: [spread('web', { minDomains: 2 })] }),
  );
  const stressed = async (options) => {
    const workloads = new Set();
    const run = async (variant, task, inputs) => {
      const results = await RUN_HERE.run(variant, task, task === 'stress' ? inputs.slice(0, 1) : inputs);
      for (const { impacts = [] } of results) for (const { workload: ref } of impacts) workloads.add(ref);
      return results;
    };
    const { isBrief } = await ask(text, WEB, { seeds: 1, ...options }, { ...RUN_HERE, run });
    return [isBrief, workloads];
  };
  expect(await stressed({})).toEqual([true, new Set([WEB])]);
  expect(await stressed({ allDrawbacks: true })).toEqual([false, new Set(['Deployment/default/bulk', WEB])]);
});
