import { waitFlagOf } from '../../autoscaler/marks.ts';
import { livePods, workloadRefOf } from '../../cluster/ownership.ts';
import { isReady } from '../../cluster/pod.ts';
import { withOptions } from '../../kube/flags.ts';
import { NODE_GROUP } from '../../kube/labels.ts';
import type { Ref } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { HOUR, type Millis } from '../../kube/time.ts';
import { withSeed } from '../../simulation/report.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { sharedRun } from '../sharedRuns.ts';
import { isTroubled, ownPods, type Trouble } from './trouble.ts';

/** The state of a trouble, and of what a cure must not harm, at one moment of one run. */
export interface Examination {
  readonly troubled: boolean;
  /** Of the troubled workload. */
  readonly ready: number;
  /** The workload of each pod on the troubled node. */
  readonly held: readonly Ref[];
  readonly pending: number;
  readonly nodes: number;
  readonly costPerHour: number;
}

export function examine(
  scenario: Scenario,
  { trouble, seed, at, askedAt }: { trouble: Trouble; seed: number; at: Millis; askedAt: Millis },
): Examination {
  const simulation = sharedRun(withSeed(scenario, seed), at, askedAt);
  const { cluster, cloud } = simulation;
  return {
    troubled: isTroubled(simulation, trouble),
    ready: 'workload' in trouble ? livePods(simulation.cluster, trouble.workload).filter(isReady).length : 0,
    held: 'node' in trouble ? ownPods(cluster.node(trouble.node)).map((pod) => workloadRefOf(cluster, pod)) : [],
    pending: cluster.pendingPods().length,
    nodes: cluster.nodes.length,
    costPerHour: cloud.costPerHour(),
  };
}

/**
 * Whether `after` is free of the trouble, and no worse off than `before`, the same run unfixed. `seen` is the unfixed run
 * in which the trouble was seen: under another seed, the node of that name may hold other pods, with troubles of their own.
 */
export function isCured(trouble: Trouble, seen: Examination, before: Examination, after: Examination): boolean {
  if (after.pending > before.pending || after.ready < before.ready) return false;
  const stillHeld = after.held.filter((workload) => seen.held.includes(workload)).length;
  if (trouble.type === 'drain') return !after.troubled || (before !== seen && stillHeld === 0);
  if (trouble.type === 'oversized')
    return before.troubled ? after.costPerHour < before.costPerHour : after.costPerHour <= before.costPerHour;
  if (trouble.type !== 'kept') return !after.troubled;
  if (before !== seen) return after.nodes < before.nodes || (!before.troubled && after.nodes === before.nodes);
  // One of several idle nodes stays, rightly, once it has taken the pods of the others.
  return after.nodes < before.nodes && (!after.troubled || stillHeld > seen.held.length);
}

export interface Timing {
  /** A fix counts if the trouble is gone at this time. */
  readonly judgedAt: Millis;
  /** When the trouble ends by itself, if it does so soon. */
  readonly endsAt: Millis | null;
}

/** Long enough for a backoff to end, or for an idle node to go; but while the trouble would still be there. It plays the run on. */
export function timingOf(simulation: Simulation, trouble: Trouble): Timing {
  const { cluster, scenario } = simulation;
  const kept = trouble.type === 'kept' ? cluster.node(trouble.node)?.node : undefined;
  const group = cluster.objects.get('NodeGroup', kept?.labels.get(NODE_GROUP) ?? '');
  const flags = withOptions(scenario.settings.clusterAutoscaler, group?.options);
  const scaleDown = kept ? flags[waitFlagOf(kept)] + flags['scale-down-delay-after-add'] : 0;
  const start = cluster.now;
  const latest = start + Math.max(HOUR, 2 * scaleDown);
  while (simulation.nextInstant() <= latest) {
    simulation.step();
    if (isTroubled(simulation, trouble)) continue;
    // Skew ends in the midst of whatever event moves the pods, when any workload is uneven for a moment.
    const cause = scenario.events.findLast(({ at }) => trouble.type === 'skew' && at > start && at <= cluster.now);
    return { judgedAt: (cause?.at ?? cluster.now) - 1, endsAt: cluster.now };
  }
  return { judgedAt: latest, endsAt: null };
}
