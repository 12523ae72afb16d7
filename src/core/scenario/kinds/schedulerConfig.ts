import * as z from 'zod/mini';
import type { PluginSet, ProfileConfig, SchedulerConfig } from '../../kube/schedulerConfig.ts';
import {
  boolean,
  choice,
  count,
  fields,
  filledText,
  forbidTwins,
  integer,
  into,
  list,
  notSimulated,
  optional,
  optionalText,
  or,
  seconds,
  section,
  text,
  withTraits,
  type Schema,
} from '../schema/fields.ts';
import { nodeAffinity, spreadConstraints } from '../schema/placement.ts';
import { review } from '../schema/review.ts';
import { didYouMean } from '../suggest.ts';
import { defineKind, objectOf, parse, within, type Reading } from './reader.ts';

const PLUGINS =
  `SchedulingGates PrioritySort NodeUnschedulable NodeName TaintToleration NodeAffinity NodePorts NodeResourcesFit
  VolumeRestrictions NodeVolumeLimits VolumeBinding VolumeZone PodTopologySpread InterPodAffinity DefaultPreemption
  NodeResourcesBalancedAllocation ImageLocality DefaultBinder`.split(/\s+/);

const EXTENSION_POINTS = `multiPoint preEnqueue queueSort preFilter filter postFilter preScore score reserve permit
  preBind bind postBind`.split(/\s+/);

const enabledName = withTraits(z.optional(filledText), {
  advise: (name, warn) => {
    if (typeof name === 'string' && !PLUGINS.includes(name))
      warn('notSimulated', `The plugin ${name} is not simulated.${didYouMean(name, PLUGINS)}`);
  },
});

const pluginSet = into(
  fields({
    enabled: list(fields({ name: enabledName, weight: optional(count) })),
    disabled: list(fields({ name: filledText }, 'weight')),
  }),
  ({ enabled, disabled }): PluginSet => ({
    enabled: enabled.map(({ name = '', weight = null }) => ({ name, weight })),
    disabled: disabled.map(({ name }) => name),
  }),
);

const weights = optional(
  z.array(fields({ name: filledText, weight: into(or(integer(0, 100), 1), (weight) => weight || 1) })),
);
const argsOf = <Shape extends Record<string, Schema>>(shape: Shape) => fields(shape, 'apiVersion kind');

const fitArgs = into(
  argsOf({
    ignoredResources: optional(z.array(text)),
    ignoredResourceGroups: optional(z.array(text)),
    scoringStrategy: section(
      fields({
        type: choice('LeastAllocated', 'MostAllocated', 'RequestedToCapacityRatio'),
        resources: weights,
        requestedToCapacityRatio: optional(
          fields({ shape: list(fields({ utilization: or(integer(0, 100), 0), score: or(integer(0, 10), 0) })) }),
        ),
      }),
    ),
  }),
  ({ scoringStrategy: { type, resources, requestedToCapacityRatio }, ...ignored }, fail) => {
    const shape = requestedToCapacityRatio?.shape;
    const rises = shape?.length && shape.every((point, at) => point.utilization > (shape[at - 1]?.utilization ?? -1));
    if (type === 'RequestedToCapacityRatio' && !rises)
      fail('needs points in rising order of utilization', 'scoringStrategy', 'requestedToCapacityRatio', 'shape');
    return { ...ignored, fitStrategy: type, fitResources: resources?.length ? resources : undefined, fitShape: shape };
  },
);

const spreadArgs = into(
  argsOf({ defaultingType: choice('System', 'List'), defaultConstraints: spreadConstraints }),
  ({ defaultingType, defaultConstraints }, fail) => {
    if (defaultingType === 'System' && defaultConstraints.length > 0)
      fail('must be List when there are defaultConstraints', 'defaultingType');
    defaultConstraints.forEach(({ selector }, index) => {
      if (selector)
        fail('must be left out: it is worked out for each pod', 'defaultConstraints', index, 'labelSelector');
    });
    return defaultingType === 'List' ? { defaultConstraints } : {};
  },
);

const PLUGIN_ARGS = new Map<string, Schema<Partial<ProfileConfig>>>([
  ['NodeResourcesFit', fitArgs],
  ['PodTopologySpread', spreadArgs],
  ['NodeAffinity', argsOf({ addedAffinity: optional(nodeAffinity) })],
  [
    'NodeResourcesBalancedAllocation',
    into(argsOf({ resources: weights }), ({ resources }) =>
      resources?.length ? { balancedResources: resources } : {},
    ),
  ],
  [
    'InterPodAffinity',
    argsOf({ hardPodAffinityWeight: optional(integer(0, 100)), ignorePreferredTermsOfExistingPods: optional(boolean) }),
  ],
]);

const percentageOfNodesToScore = optional(integer(0, 100));

const profile = fields({
  schedulerName: optionalText,
  percentageOfNodesToScore,
  plugins: section(fields(Object.fromEntries(EXTENSION_POINTS.map((point) => [point, optional(pluginSet)])))),
  pluginConfig: list(fields({ name: filledText, args: section(z.unknown()) })),
});

function profileOf(read: z.output<typeof profile>, reading: Reading): ProfileConfig {
  const settings = read.pluginConfig.map(({ name, args }, index) => {
    const schema = PLUGIN_ARGS.get(name);
    const here = within(reading, 'pluginConfig', index, 'args');
    if (schema) review(schema, args, true, here.warn);
    else here.warn('notSimulated', `The arguments of ${name} are not simulated.`);
    return schema && parse(schema, args, here);
  });
  return Object.assign(
    {
      schedulerName: read.schedulerName || 'default-scheduler',
      percentageOfNodesToScore: read.percentageOfNodesToScore,
      plugins: new Map(Object.entries(read.plugins).flatMap(([point, set]) => (set ? [[point, set] as const] : []))),
    },
    ...settings,
  );
}

export const schedulerConfig = defineKind(
  { versions: ['kubescheduler.config.k8s.io/v1'], name: 'default' },
  objectOf(
    {
      percentageOfNodesToScore,
      podInitialBackoffSeconds: optional(seconds(1)),
      podMaxBackoffSeconds: optional(seconds(1)),
      profiles: list(profile),
      extenders: notSimulated('Scheduler extenders are not simulated: pods are placed without them.'),
    },
    'parallelism leaderElection clientConnection enableProfiling enableContentionProfiling delayCacheUntilActive',
  ),
  (read, meta, reading): SchedulerConfig => {
    const profiles = read.profiles.map((each, index) => profileOf(each, within(reading, 'profiles', index)));
    forbidTwins(
      profiles,
      ({ schedulerName }) => schedulerName,
      (index) => reading.fail('is already used by another profile', 'profiles', index, 'schedulerName'),
    );
    return {
      kind: 'KubeSchedulerConfiguration',
      ...meta,
      percentageOfNodesToScore: read.percentageOfNodesToScore,
      podInitialBackoff: read.podInitialBackoffSeconds,
      podMaxBackoff: read.podMaxBackoffSeconds,
      profiles: profiles.length > 0 ? profiles : [{ schedulerName: 'default-scheduler', plugins: new Map() }],
    };
  },
);
