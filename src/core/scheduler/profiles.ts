import type { Cluster } from '../cluster/cluster.ts';
import type { Pod } from '../cluster/pod.ts';
import { memoized } from '../kube/memoized.ts';
import type { PluginSet, ProfileConfig, SchedulerConfig } from '../kube/schedulerConfig.ts';
import { SECOND, type Millis } from '../kube/time.ts';
import type { Plugin } from './plugin.ts';
import { PLUGINS } from './plugins/registry.ts';

const DEFAULT_SCHEDULER = 'default-scheduler';
export const TIDB_SCHEDULER = 'tidb-scheduler';
const GATES = 'SchedulingGates';
const PREEMPTION = 'DefaultPreemption';

export interface Profile {
  readonly args: ProfileConfig;
  readonly filters: readonly Plugin[];
  readonly scorers: readonly { readonly plugin: Plugin; readonly weight: number }[];
  readonly honoursGates: boolean;
  readonly preempts: boolean;
  /** 0 lets the size of the cluster decide. */
  readonly percentageOfNodesToScore: number;
  readonly initialBackoff: Millis;
  readonly maxBackoff: Millis;
}

type Entry = PluginSet['enabled'][number];

const UNCHANGED: PluginSet = { enabled: [], disabled: [] };
const DEFAULT_ENTRIES: readonly Entry[] = [
  ...PLUGINS.map(({ name, weight }) => ({ name, weight: weight ?? null })),
  ...[GATES, PREEMPTION].map((name) => ({ name, weight: null })),
];

const named = (entries: readonly Entry[], name: string) => entries.find((entry) => entry.name === name);
const without = (entries: readonly Entry[], disabled: readonly string[]) =>
  disabled.includes('*') ? [] : entries.filter(({ name }) => !disabled.includes(name));

/** Under `multiPoint`, a default that is enabled again keeps its place and loses its weight. */
function everywhere({ enabled, disabled }: PluginSet): Entry[] {
  const kept = without(DEFAULT_ENTRIES, disabled).map((entry) => named(enabled, entry.name) ?? entry);
  return [...kept, ...enabled.filter((entry) => !kept.includes(entry))];
}

/** At one extension point, a plugin that is enabled again goes first, and a new one last. */
function entriesAt(point: string, { plugins }: ProfileConfig): Entry[] {
  const { enabled, disabled } = plugins.get(point) ?? UNCHANGED;
  const inherited = without(everywhere(plugins.get('multiPoint') ?? UNCHANGED), disabled);
  return [
    ...enabled.filter(({ name }) => named(inherited, name)),
    ...inherited.filter(({ name }) => !named(enabled, name)),
    ...enabled.filter(({ name }) => !named(inherited, name)),
  ];
}

function pluginsAt(point: 'filter' | 'score', args: ProfileConfig) {
  return entriesAt(point, args).flatMap(({ name, weight }) => {
    const plugin = PLUGINS.find((candidate) => candidate.name === name);
    return plugin?.[point] ? [{ plugin, weight: weight || 1 }] : [];
  });
}

function buildProfile(args: ProfileConfig, config?: SchedulerConfig): Profile {
  return {
    args,
    filters: pluginsAt('filter', args).map(({ plugin }) => plugin),
    scorers: pluginsAt('score', args),
    honoursGates: named(entriesAt('preEnqueue', args), GATES) !== undefined,
    preempts: named(entriesAt('postFilter', args), PREEMPTION) !== undefined,
    percentageOfNodesToScore: args.percentageOfNodesToScore ?? config?.percentageOfNodesToScore ?? 0,
    initialBackoff: config?.podInitialBackoff ?? SECOND,
    maxBackoff: config?.podMaxBackoff ?? 10 * SECOND,
  };
}

const unconfigured = (schedulerName: string): ProfileConfig => ({ schedulerName, plugins: new Map() });

/** These two run whether or not a configuration mentions them. */
const BUILT_IN = new Map([DEFAULT_SCHEDULER, TIDB_SCHEDULER].map((name) => [name, buildProfile(unconfigured(name))]));

const configured = memoized((config: SchedulerConfig): ReadonlyMap<string, Profile> => {
  const written = config.profiles.length > 0 ? config.profiles : [unconfigured(DEFAULT_SCHEDULER)];
  return new Map([...BUILT_IN, ...written.map((args) => [args.schedulerName, buildProfile(args, config)] as const)]);
});

function profilesOf({ objects }: Cluster): ReadonlyMap<string, Profile> {
  const kind = 'KubeSchedulerConfiguration';
  const config = objects.count(kind) > 0 ? objects.get(kind, 'default') : undefined;
  return config ? configured(config) : BUILT_IN;
}

/** The default profile stands in for a scheduler that does not exist, as it does in the autoscaler. */
export function profileOf(cluster: Cluster, { spec }: Pod): Profile {
  const profiles = profilesOf(cluster);
  return profiles.get(spec.schedulerName) ?? (profiles.get(DEFAULT_SCHEDULER) as Profile);
}

/** Why no scheduler looks at a Pending pod, or null. */
export function whyUnqueued(cluster: Cluster, pod: Pod): 'noScheduler' | 'gated' | null {
  const profile = profilesOf(cluster).get(pod.spec.schedulerName);
  if (!profile) return 'noScheduler';
  return profile.honoursGates && pod.spec.schedulingGates.length > 0 ? 'gated' : null;
}
