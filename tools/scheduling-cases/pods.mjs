export const ZONE = 'topology.kubernetes.io/zone';
export const HOSTNAME = 'kubernetes.io/hostname';
export const ZONES = ['zone-a', 'zone-b', 'zone-c', 'zone-d'];
export const GPU = 'example.com/gpu';
const APPS = ['web', 'api', 'db'];
const KEYS = [ZONE, ZONE, HOSTNAME, 'rack'];

export const podLabels = ({ pick, maybe }) => ({
  app: pick('web', ...APPS),
  version: maybe(0.7, () => pick('v1', 'v2')),
  tier: maybe(0.4, () => pick('front', 'back')),
});

function selector({ pick, some, chance }) {
  if (chance(0.1)) return pick(undefined, {});
  return pick(
    { matchLabels: { app: 'web' } },
    { matchLabels: { app: pick(...APPS) } },
    { matchExpressions: [{ key: 'app', operator: pick('In', 'NotIn'), values: some(APPS, 2) }] },
    { matchLabels: { app: 'web' }, matchExpressions: [{ key: 'tier', operator: pick('Exists', 'DoesNotExist') }] },
  );
}

function affinityTerm(dice) {
  const { pick, some, maybe } = dice;
  const labelSelector = selector(dice);
  return {
    labelSelector,
    topologyKey: pick(...KEYS),
    namespaces: maybe(0.15, () => some(['default', 'other'])),
    namespaceSelector: maybe(0.2, () =>
      pick({}, { matchLabels: { team: 'blue' } }, { matchExpressions: [{ key: 'team', operator: 'DoesNotExist' }] }),
    ),
    [pick('matchLabelKeys', 'mismatchLabelKeys')]: labelSelector && maybe(0.2, () => ['version']),
  };
}

const podRules = (dice, share) => ({
  requiredDuringSchedulingIgnoredDuringExecution: dice.maybe(share, () => dice.times(1, 2, () => affinityTerm(dice))),
  preferredDuringSchedulingIgnoredDuringExecution: dice.maybe(2 * share, () =>
    dice.times(1, 3, () => ({ weight: dice.between(1, 100), podAffinityTerm: affinityTerm(dice) })),
  ),
});

function nodeTerm({ pick, some, between, chance }) {
  if (chance(0.12))
    return { matchFields: [{ key: 'metadata.name', operator: pick('In', 'NotIn'), values: [`n${between(1, 4)}`] }] };
  const expressions = [
    { key: ZONE, operator: pick('In', 'NotIn'), values: some(ZONES, 3) },
    { key: 'rack', operator: pick('Exists', 'DoesNotExist') },
    { key: 'generation', operator: pick('Gt', 'Lt'), values: [`${between(1, 6)}`] },
  ];
  return { matchExpressions: some(expressions, 2) };
}

export const nodeAffinity = (dice, share) => ({
  requiredDuringSchedulingIgnoredDuringExecution: dice.maybe(share, () => ({
    nodeSelectorTerms: dice.times(1, 3, () => nodeTerm(dice)),
  })),
  preferredDuringSchedulingIgnoredDuringExecution: dice.maybe(2 * share, () =>
    dice.times(1, 3, () => ({ weight: dice.between(1, 100), preference: nodeTerm(dice) })),
  ),
});

export function spreadConstraints(dice, selectorOf = selector) {
  const { pick, some, maybe, between } = dice;
  const pairs = [...new Set(KEYS)].flatMap((key) => ['DoNotSchedule', 'ScheduleAnyway'].map((mode) => [key, mode]));
  return some(pairs, 3).map(([topologyKey, whenUnsatisfiable]) => {
    const labelSelector = selectorOf(dice);
    return {
      topologyKey,
      whenUnsatisfiable,
      labelSelector,
      maxSkew: pick(1, 1, 2, 4),
      minDomains: whenUnsatisfiable === 'DoNotSchedule' ? maybe(0.3, () => between(1, 5)) : undefined,
      nodeAffinityPolicy: maybe(0.4, () => pick('Honor', 'Ignore')),
      nodeTaintsPolicy: maybe(0.4, () => pick('Honor', 'Ignore')),
      matchLabelKeys: labelSelector && maybe(0.2, () => ['version']),
    };
  });
}

function container({ pick, maybe, between, chance }, name) {
  const amounts = {
    cpu: maybe(0.8, () => pick('0', `${between(1, 900)}m`, `0.${between(1, 999)}`)),
    memory: maybe(0.8, () => pick(`${between(1, 2000)}Mi`, `${between(1, 900)}M`, '1.1Gi')),
    'ephemeral-storage': maybe(0.1, () => `${between(1, 12)}Gi`),
  };
  const gpus = maybe(0.05, () => ({ [GPU]: '1' }));
  return {
    name,
    image: 'app',
    resources: chance(0.15) ? { limits: { ...amounts, ...gpus } } : { requests: amounts, limits: gpus },
  };
}

const hostPort = ({ pick }) => ({
  containerPort: 8080,
  hostPort: 8080,
  protocol: pick('TCP', 'TCP', 'UDP'),
  hostIP: pick(undefined, '10.0.0.1', '10.0.0.2'),
});

/** `share` is how often each kind of rule appears. */
export function podSpec(dice, share) {
  const { pick, some, maybe, times } = dice;
  const containers = times(1, 2, (index) => container(dice, `main-${index}`));
  containers[0].ports = maybe(0.12, () => [hostPort(dice)]);
  return {
    containers,
    initContainers: maybe(0.2, () =>
      times(1, 3, (index) => ({ ...container(dice, `init-${index}`), restartPolicy: pick(undefined, 'Always') })),
    ),
    resources: maybe(0.05, () => ({ requests: pick({ cpu: '5' }, { memory: '10Gi' }, { cpu: '5', memory: '10Gi' }) })),
    nodeSelector: maybe(share / 2, () => ({ disk: pick('ssd', 'hdd') })),
    tolerations: maybe(0.4, () =>
      some([
        { key: 'dedicated', operator: 'Exists' },
        { key: 'dedicated', value: 'a', effect: 'NoSchedule' },
        { operator: 'Exists', effect: pick('PreferNoSchedule', 'NoExecute') },
        { key: 'node.kubernetes.io/unschedulable', operator: 'Exists' },
      ]),
    ),
    topologySpreadConstraints: maybe(3 * share, () => spreadConstraints(dice)),
    affinity: {
      nodeAffinity: nodeAffinity(dice, share),
      podAffinity: podRules(dice, share * 0.7),
      podAntiAffinity: podRules(dice, share * 0.7),
    },
  };
}
