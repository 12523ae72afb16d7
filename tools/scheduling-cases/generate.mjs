// Prints varied scheduling cases, one JSON line each, to put to a real kube-scheduler and compare with `skewlab explain`.
//   node tools/scheduling-cases/generate.mjs SEED COUNT
import { diceFor } from './dice.mjs';
import { GPU, HOSTNAME, nodeAffinity, podLabels, podSpec, spreadConstraints, ZONE, ZONES } from './pods.mjs';
import { storageFor } from './storage.mjs';

/** A real scheduler restarts for each new configuration, so neighbouring cases share one. */
const CASES_PER_CONFIGURATION = 20;

function node({ pick, some, maybe, between }, name) {
  const labels = {
    [HOSTNAME]: maybe(0.97, () => name),
    [ZONE]: maybe(0.92, () => pick(...ZONES)),
    rack: maybe(0.8, () => pick('r1', 'r2', 'r3')),
    disk: pick('ssd', 'ssd', 'hdd'),
    generation: maybe(0.8, () => `${between(1, 6)}`),
  };
  const effects = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];
  const taints = maybe(0.25, () =>
    some(effects, 2).map((effect) => ({ key: pick('dedicated', 'spot'), value: pick('a', 'b'), effect })),
  );
  const allocatable = {
    cpu: `${between(1500, 16_000)}m`,
    memory: `${between(3000, 40_000)}Mi`,
    pods: pick('110', '110', '110', '110', '3'),
    'ephemeral-storage': maybe(0.8, () => `${between(8, 60)}Gi`),
    [GPU]: maybe(0.6, () => `${between(1, 4)}`),
  };
  const spec = { taints, unschedulable: maybe(0.06, () => true) };
  return { apiVersion: 'v1', kind: 'Node', metadata: { name, labels }, spec, status: { allocatable } };
}

function configuration(dice) {
  const { pick, some, maybe, between } = dice;
  const resources = ['cpu', 'memory', 'ephemeral-storage', GPU];
  const type = pick('LeastAllocated', 'MostAllocated', 'RequestedToCapacityRatio');
  const shape = [0, between(20, 70), 100].map((utilization) => ({ utilization, score: between(0, 10) }));
  const args = {
    NodeResourcesFit: {
      ignoredResourceGroups: maybe(0.3, () => ['example.com']),
      scoringStrategy: {
        type,
        resources: some(resources).map((name) => ({ name, weight: between(1, 5) })),
        requestedToCapacityRatio: type === 'RequestedToCapacityRatio' ? { shape } : undefined,
      },
    },
    NodeResourcesBalancedAllocation: { resources: some(resources).map((name) => ({ name, weight: 1 })) },
    InterPodAffinity: { hardPodAffinityWeight: between(0, 100), ignorePreferredTermsOfExistingPods: pick(true, false) },
    PodTopologySpread: { defaultingType: 'List', defaultConstraints: spreadConstraints(dice, () => undefined) },
    NodeAffinity: { addedAffinity: nodeAffinity(dice, 0.4) },
  };
  const scorers = some(
    ['TaintToleration', 'NodeAffinity', 'PodTopologySpread', 'InterPodAffinity', 'NodeResourcesFit'],
    3,
  );
  const plugins = maybe(0.6, () => ({
    [pick('score', 'multiPoint')]: {
      enabled: scorers.slice(0, 2).map((name) => ({ name, weight: maybe(0.8, () => between(1, 9)) })),
      disabled: scorers.slice(2).map((name) => ({ name })),
    },
    filter: maybe(0.3, () => ({ disabled: [{ name: pick('TaintToleration', 'NodePorts', 'PodTopologySpread') }] })),
  }));
  const pluginConfig = some(Object.keys(args)).map((name) => ({ name, args: args[name] }));
  return {
    apiVersion: 'kubescheduler.config.k8s.io/v1',
    kind: 'KubeSchedulerConfiguration',
    profiles: [{ schedulerName: 'default-scheduler', plugins, pluginConfig }],
  };
}

const mounts = (names) => names.map((name) => ({ name, persistentVolumeClaim: { claimName: name } }));

function runningPod(dice, index, nodes, claims) {
  const { pick, maybe, chance } = dice;
  const metadata = {
    name: `pod-${index}`,
    namespace: chance(0.2) ? 'other' : 'default',
    labels: podLabels(dice),
    deletionTimestamp: maybe(0.08, () => '2026-01-01T00:00:00Z'),
  };
  const volumes = maybe(0.04, () => mounts(claims));
  const spec = { ...podSpec(dice, 0.06), volumes, nodeName: pick(...nodes).metadata.name };
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec, status: maybe(0.04, () => ({ phase: 'Succeeded' })) };
}

/** What gives the pod a default selector. */
function surroundings({ chance }, { metadata }) {
  const { app, tier } = metadata.labels;
  const objects = [];
  if (chance(0.3)) {
    const spec = { clusterIP: 'None', selector: tier ? { tier } : { app } };
    objects.push({ apiVersion: 'v1', kind: 'Service', metadata: { name: 'front' }, spec });
  }
  if (chance(0.5)) {
    const owner = { apiVersion: 'apps/v1', kind: chance(0.5) ? 'ReplicaSet' : 'StatefulSet' };
    const template = { metadata: { labels: { app } }, spec: { containers: [{ name: 'main', image: 'app' }] } };
    objects.push({ ...owner, metadata: { name: app }, spec: { selector: { matchLabels: { app } }, template } });
    metadata.ownerReferences = [{ ...owner, name: app, uid: app, controller: true }];
  }
  return objects;
}

function objectsOf(dice) {
  const nodes = dice.times(2, 7, (index) => node(dice, `n${index + 1}`));
  const claims = dice.chance(0.2) ? dice.some(['data', 'logs']) : [];
  const spec = { ...podSpec(dice, 0.2), volumes: mounts(claims) };
  const probe = { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'probe', labels: podLabels(dice) }, spec };
  return [
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'other', labels: { team: dice.pick('blue', 'red') } } },
    ...nodes,
    ...storageFor(dice, claims),
    ...surroundings(dice, probe),
    ...dice.times(0, 10, (index) => runningPod(dice, index, nodes, claims)),
    probe,
  ];
}

const [seed = '1', count = '100'] = process.argv.slice(2);
for (let index = 0; index < Number(count); index++) {
  const batch = Math.floor(index / CASES_PER_CONFIGURATION);
  const configured = batch % 2 === 1 ? [configuration(diceFor(`${seed} batch ${batch}`))] : [];
  const objects = [...configured, ...objectsOf(diceFor(`${seed} ${index}`))];
  console.log(JSON.stringify({ name: `generated-${seed}-${index}`, tags: ['generated'], objects }));
}
