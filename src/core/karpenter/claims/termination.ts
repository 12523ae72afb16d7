import { BUILT_IN_PRIORITIES } from '../../cluster/admission/priority.ts';
import { evictPod } from '../../cluster/budgets.ts';
import { addTaint } from '../../cluster/nodeOperations.ts';
import { isDaemon, type Pod } from '../../cluster/pod.ts';
import { deletePod } from '../../cluster/podOperations.ts';
import { skipsUntil } from '../../cluster/skipping.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE, ZONE } from '../../kube/labels.ts';
import { MINUTE, NEVER, SECOND, type Millis } from '../../kube/time.ts';
import { markUnconsolidated, runLoop, type Context } from '../context.ts';
import { say, sayOfNode } from '../events.ts';
import { DISRUPTED, isDrained, protectedUntil } from '../pods.ts';
import { trigger } from '../provisioning/batching.ts';
import type { DeletionCause, Claim } from '../state.ts';
import { terminateClaim } from './claims.ts';
import { markUnavailable } from './launch.ts';
import { CAUSE_WORDS, setStatus } from './status.ts';

const SHORTEST_DRAIN = 5 * SECOND;
/** A pod that is this far past its grace period is stuck, as on a dead node, and is not waited for. */
const STUCK_AFTER = MINUTE;
const VOLUNTARY = new Set<DeletionCause>(['Empty', 'Drifted', 'Underutilized']);

/** Taints the node. From now on its pods are planned for elsewhere. */
export function markLeaving(context: Context, claim: Claim, leaving: NonNullable<Claim['leaving']>): void {
  claim.leaving = leaving;
  addTaint(context.cluster, claim.name, DISRUPTED);
  context.cluster.noteChange();
  markUnconsolidated(context);
  trigger(context, `Node/${claim.name}`);
}

export function deleteClaim(context: Context, claim: Claim, cause: DeletionCause): void {
  const { cluster, cloud, state } = context;
  if (state.draining.has(claim.name)) return;
  if (!claim.joined) return terminateClaim(context, claim.name);
  markLeaving(context, claim, { cause, drainingSince: cluster.now });
  state.draining.add(claim.name);
  const deadline = Math.min(
    cluster.now + (claim.terminationGracePeriod ?? NEVER),
    cloud.interruptions().get(claim.name) ?? NEVER,
  );
  setStatus(context, claim, 'draining', CAUSE_WORDS[cause], deadline === NEVER ? null : deadline);
}

export function heedInterruptions(context: Context): void {
  const { cluster, cloud, state } = context;
  for (const name of cloud.interruptions().keys()) {
    const claim = state.claims.get(name);
    if (!claim || state.draining.has(name)) continue;
    const label = (key: string) => (claim.launch ?? cluster.node(name)?.node)?.labels.get(key) ?? '';
    sayOfNode(context, name, 'SpotInterrupted', 'Spot interruption warning was triggered');
    markUnavailable(context, {
      instanceType: label(INSTANCE_TYPE),
      zone: label(ZONE),
      capacityType: label(CAPACITY_TYPE),
    });
    deleteClaim(context, claim, 'Interrupted');
  }
}

/** Ordinary pods, DaemonSet pods, then the critical ones of each. */
const waveOf = (pod: Pod) => 2 * Number(BUILT_IN_PRIORITIES.has(pod.spec.priorityClassName)) + Number(isDaemon(pod));
const stuckAt = ({ deletedAt, spec }: Pod) => (deletedAt ?? NEVER) + spec.gracePeriod + STUCK_AFTER;

/** Takes a drain as far as it can go now, and returns the times at which it could go further by itself. */
function drain(context: Context, claim: Claim, cause: DeletionCause, since: Millis): Millis[] {
  const { cluster } = context;
  const { now } = cluster;
  const deadline = since + (claim.terminationGracePeriod ?? NEVER);
  const waiting = (cluster.node(claim.name)?.pods ?? []).filter((pod) => isDrained(pod) && stuckAt(pod) > now);
  if (now >= deadline || (waiting.length === 0 && now >= since + SHORTEST_DRAIN)) {
    terminateClaim(context, claim.name);
    return [];
  }
  const wave = Math.min(...waiting.map(waveOf));
  const forcedAt = (pod: Pod) => deadline - pod.spec.gracePeriod;
  let held: Pod | undefined;
  for (const pod of waiting) {
    if (pod.deletedAt !== null) continue;
    if (now >= forcedAt(pod)) deletePod(cluster, pod.key);
    else if (waveOf(pod) > wave) continue;
    else if (protectedUntil(pod) > now || evictPod(cluster, pod)) held ??= pod;
    else
      say(context, 'Pod', pod.key, 'Evicted', `Evicted pod: ${VOLUNTARY.has(cause) ? cause : 'Forceful Termination'}`);
  }
  setStatus(context, claim, 'draining', CAUSE_WORDS[cause], claim.status?.until, held?.key);
  if (held)
    say(
      context,
      'Node',
      claim.name,
      'FailedDraining',
      `Failed to drain node, ${waiting.length} pods are waiting to be evicted`,
    );
  return [
    since + SHORTEST_DRAIN,
    deadline,
    ...waiting.flatMap((pod) => [stuckAt(pod), forcedAt(pod), protectedUntil(pod)]),
  ];
}

export function advanceDrains(context: Context): void {
  const { cluster, state } = context;
  if (skipsUntil(cluster, state.drains.quiet) > cluster.now) return;
  runLoop(context, state.drains, () => {
    for (const name of state.draining) {
      const claim = state.claims.get(name);
      if (!claim?.leaving) continue;
      for (const time of drain(context, claim, claim.leaving.cause, claim.leaving.drainingSince ?? cluster.now))
        context.clock.hasReached(time);
    }
  });
}
