import { HOUR, MINUTE, SECOND } from './time.ts';

interface FlagValues {
  boolean: boolean;
  integer: number;
  number: number;
  duration: number;
  /** One of `choices`. */
  choice: string;
  /** Comma-separated, or a YAML list. */
  list: readonly string[];
  /** `MIN:MAX`. */
  range: readonly [number, number];
}

export interface Flag<Type extends keyof FlagValues = keyof FlagValues> {
  readonly type: Type;
  readonly fallback: FlagValues[Type];
  readonly meaning: string;
  readonly choices?: readonly string[];
}

const flag = <Type extends keyof FlagValues>(
  type: Type,
  fallback: FlagValues[Type],
  meaning: string,
  choices?: readonly string[],
): Flag<Type> => ({ type, fallback, meaning, ...(choices && { choices }) });

type ValuesOf<Table extends Record<string, Flag>> = { readonly [Name in keyof Table]: Table[Name]['fallback'] };

export function defaultsOf<Table extends Record<string, Flag>>(table: Table): ValuesOf<Table> {
  return Object.fromEntries(Object.entries(table).map(([name, { fallback }]) => [name, fallback])) as ValuesOf<Table>;
}

const EXPANDERS = ['least-waste', 'most-pods', 'least-nodes', 'priority', 'price', 'random'] as const;

/** The Cluster Autoscaler's flags that a NodeGroup's `options` can override. */
export const GROUP_FLAGS = {
  'scale-down-utilization-threshold': flag('number', 0.5, 'A node whose requests fill more than this share is kept.'),
  'scale-down-gpu-utilization-threshold': flag(
    'number',
    0.5,
    'The same for a GPU node, which is judged by its GPUs alone.',
  ),
  'scale-down-unneeded-time': flag('duration', 10 * MINUTE, 'How long a node must stay unneeded before it is removed.'),
  'scale-down-unready-time': flag('duration', 20 * MINUTE, 'The same for a node that is not Ready.'),
  'max-node-provision-time': flag('duration', 15 * MINUTE, 'How long to wait for a requested node to join.'),
  'ignore-daemonsets-utilization': flag('boolean', false, 'Leave DaemonSet pods out of a node’s utilisation.'),
};

export const AUTOSCALER_FLAGS = {
  'scan-interval': flag('duration', 10 * SECOND, 'The wait between two loops.'),
  'frequent-loops-enabled': flag(
    'boolean',
    true,
    'Loop again at once after acting, and when a pod turns unschedulable.',
  ),
  expander: flag(
    'list',
    ['least-waste'],
    'How to choose among the groups that could help, applied in turn.',
    EXPANDERS,
  ),
  'balance-similar-node-groups': flag('boolean', false, 'Share a scale-up among groups that differ only by zone.'),
  'balancing-ignore-label': flag('list', [], 'More labels that may differ between similar groups.'),
  'balancing-label': flag('list', [], 'Compare groups by these labels alone, whatever their resources.'),
  'memory-difference-ratio': flag('number', 0.015, 'The share by which similar groups’ memory capacity may differ.'),
  'max-allocatable-difference-ratio': flag('number', 0.05, 'The same for each allocatable resource.'),
  'max-free-difference-ratio': flag('number', 0.05, 'The same for what the DaemonSets leave free.'),
  'enforce-node-group-min-size': flag('boolean', false, 'Grow a group that is below its minimum.'),
  'max-nodes-total': flag('integer', 0, 'The most nodes in the cluster; 0 for no limit.'),
  'max-nodes-per-scaleup': flag('integer', 1000, 'The most nodes in one scale-up.'),
  'cores-total': flag('range', [0, 320_000], 'The fewest and the most CPUs in the cluster.'),
  'memory-total': flag('range', [0, 6_400_000], 'The least and the most memory in the cluster, in GiB.'),
  'new-pod-scale-up-delay': flag('duration', 0, 'Pods younger than this cause no scale-up.'),
  'expendable-pods-priority-cutoff': flag(
    'integer',
    -10,
    'Pods below this priority neither cause a scale-up nor keep a node.',
  ),
  'max-node-startup-time': flag('duration', 15 * MINUTE, 'A node younger than this is starting, not unready.'),
  'initial-node-group-backoff-duration': flag(
    'duration',
    5 * MINUTE,
    'How long a group is left alone after its first failure.',
  ),
  'max-node-group-backoff-duration': flag('duration', 30 * MINUTE, 'The backoff doubles up to this cap.'),
  'node-group-backoff-reset-timeout': flag(
    'duration',
    3 * HOUR,
    'This long after its last failure, a group’s backoff is forgotten.',
  ),
  'ok-total-unready-count': flag('integer', 3, 'This many unready nodes never stop the autoscaler.'),
  'max-total-unready-percentage': flag('number', 45, 'Above this share of unready nodes the autoscaler stops.'),
  'scale-down-enabled': flag('boolean', true, 'Remove nodes that are not needed.'),
  'scale-down-unready-enabled': flag('boolean', true, 'Remove nodes that are not Ready too.'),
  'cordon-node-before-terminating': flag('boolean', true, 'Cordon a node before draining it.'),
  'scale-down-delay-after-add': flag('duration', 10 * MINUTE, 'No node is removed for this long after a scale-up.'),
  'scale-down-delay-after-delete': flag('duration', 0, 'No node is removed for this long after a removal.'),
  'scale-down-delay-after-failure': flag(
    'duration',
    3 * MINUTE,
    'No node is removed for this long after a failed removal.',
  ),
  'scale-down-delay-type-local': flag('boolean', false, 'The three delays hold back only the group concerned.'),
  'unremovable-node-recheck-timeout': flag(
    'duration',
    5 * MINUTE,
    'How long a node whose pods cannot move is left unexamined.',
  ),
  'skip-nodes-with-system-pods': flag('boolean', true, 'A kube-system pod with no budget keeps its node.'),
  'skip-nodes-with-local-storage': flag('boolean', true, 'A pod with an emptyDir or hostPath keeps its node.'),
  'skip-nodes-with-custom-controller-pods': flag('boolean', true, 'A pod of an unknown controller keeps its node.'),
  'blocking-system-pod-distruption-timeout': flag(
    'duration',
    HOUR,
    'A kube-system pod older than this no longer keeps its node.',
  ),
  'min-replica-count': flag('integer', 0, 'Pods of a ReplicaSet smaller than this are never evicted.'),
  'max-scale-down-parallelism': flag('integer', 10, 'The most nodes being removed at once.'),
  'max-drain-parallelism': flag('integer', 1, 'The most nodes being drained at once.'),
  'max-bulk-soft-taint-count': flag('integer', 10, 'The most nodes that gain or lose the soft taint in one loop.'),
  'node-delete-delay-after-taint': flag('duration', 5 * SECOND, 'The wait between tainting a node and draining it.'),
  'max-pod-eviction-time': flag('duration', 2 * MINUTE, 'How long a refused eviction is retried.'),
  'max-graceful-termination-sec': flag('integer', 600, 'The most seconds that an evicted pod gets to stop.'),
  ...GROUP_FLAGS,
};

export const KARPENTER_FLAGS = {
  'batch-idle-duration': flag('duration', SECOND, 'A batch closes after this long without a new pod.'),
  'batch-max-duration': flag('duration', 10 * SECOND, 'A batch closes after this long in any case.'),
  'preference-policy': flag('choice', 'Respect', 'Whether preferences count as requirements until they fail.', [
    'Respect',
    'Ignore',
  ]),
  'min-values-policy': flag('choice', 'Strict', 'Whether a claim that cannot meet minValues fails.', [
    'Strict',
    'BestEffort',
  ]),
  'feature-gates': flag('list', [], 'Gates to switch, such as SpotToSpotConsolidation=true.'),
};

export const CONTROLLER_FLAGS = {
  'horizontal-pod-autoscaler-sync-period': flag('duration', 15 * SECOND, 'The wait between two syncs of an HPA.'),
  'horizontal-pod-autoscaler-tolerance': flag('number', 0.1, 'A metric this close to its target changes nothing.'),
  'horizontal-pod-autoscaler-downscale-stabilization': flag(
    'duration',
    5 * MINUTE,
    'An HPA keeps the highest count that it recommended within this time.',
  ),
  'horizontal-pod-autoscaler-cpu-initialization-period': flag(
    'duration',
    5 * MINUTE,
    'A pod younger than this counts only with a CPU sample taken wholly while it was Ready.',
  ),
};

export type ControllerFlags = ValuesOf<typeof CONTROLLER_FLAGS>;
export const DESCHEDULER_FLAGS = {
  'descheduling-interval': flag('duration', 0, 'The time between passes. With 0s it makes one pass.'),
  'dry-run': flag('boolean', false, 'Evicts nothing, and only says what it would do.'),
};

export type DeschedulerFlags = ValuesOf<typeof DESCHEDULER_FLAGS>;
export type AutoscalerFlags = ValuesOf<typeof AUTOSCALER_FLAGS>;
export type GroupOptions = Partial<ValuesOf<typeof GROUP_FLAGS>>;
export type KarpenterFlags = ValuesOf<typeof KARPENTER_FLAGS>;

/** The autoscaler's flags as they hold for a group with these options. */
export const withOptions = (flags: AutoscalerFlags, options?: GroupOptions | null): AutoscalerFlags =>
  options ? { ...flags, ...options } : flags;
