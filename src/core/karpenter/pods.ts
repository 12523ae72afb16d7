import { budgetsOf } from '../cluster/budgets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { isDaemon, isMirror, isReady, type Pod } from '../cluster/pod.ts';
import { NODE_POOL } from '../kube/labels.ts';
import type { PodDisruptionBudget } from '../kube/objects.ts';
import { KARPENTER_DISRUPTED, taintOf, tolerates } from '../kube/taints.ts';
import { NEVER, parseDuration, type Millis } from '../kube/time.ts';
import type { Context } from './context.ts';
import { unusableClaim } from './solver/volumes.ts';

export const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';
export const DISRUPTED = taintOf(KARPENTER_DISRUPTED, 'NoSchedule');

export const isProvisionable = (pod: Pod): boolean =>
  pod.node === null && pod.unschedulable !== null && pod.nominatedNode === null && !isDaemon(pod) && !isMirror(pod);

/** It needs another place if its node goes. A StatefulSet's pod comes back only after it has gone, so it counts until then. */
export const mustMove = (pod: Pod): boolean =>
  (pod.deletedAt === null || pod.owner?.kind === 'StatefulSet') && !isDaemon(pod) && !isMirror(pod);

/** A drain waits for it. One that tolerates the taint would only come back. */
export const isDrained = (pod: Pod): boolean => !isMirror(pod) && !tolerates(pod.spec.tolerations, DISRUPTED);

/** Until when its do-not-disrupt annotation holds: `true`, or a duration from its start. */
export function protectedUntil({ annotations, startedAt, deletedAt }: Pod): Millis {
  const value = annotations.get(DO_NOT_DISRUPT);
  if (value === undefined || deletedAt !== null) return -NEVER;
  if (value === 'true') return NEVER;
  const span = parseDuration(value) ?? 0;
  return span > 0 ? (startedAt ?? NEVER) + span : -NEVER;
}

/** By its wording alone. `minAvailable: 3` of three replicas is not one of these. */
const canNeverAllow = ({ maxUnavailable, minAvailable }: PodDisruptionBudget): boolean =>
  maxUnavailable?.value === 0 || (minAvailable?.percent === true && minAvailable.value === 100);

/** Karpenter cannot tell when such a pod will leave its node, so it launches nothing for it beforehand. */
export function isPinned(cluster: Cluster, pod: Pod): boolean {
  if (protectedUntil(pod) > cluster.now) return true;
  const [budget, second] = pod.deletedAt === null && isDrained(pod) ? budgetsOf(cluster, pod) : [];
  if (!budget || second) return Boolean(second);
  return canNeverAllow(budget) && (isReady(pod) || budget.unhealthyPodEvictionPolicy !== 'AlwaysAllow');
}

export function podsOfLeavingNodes({ cluster, state }: Context): Pod[] {
  const leaving = new Set([...state.draining, ...state.replacements.flatMap(({ nodes }) => nodes)]);
  return [...leaving].flatMap((name) => cluster.node(name)?.pods.filter(mustMove) ?? []);
}

/** Why Karpenter does not plan for such a pod at all, or null. */
export function whyIgnored(cluster: Cluster, pod: Pod): string | null {
  const terms = pod.spec.requiredNodeAffinity ?? [];
  if (terms.some(({ fields }) => fields.length > 0)) return 'its node affinity uses matchFields';
  if (terms[0]?.expressions.some(({ key, operator }) => key === NODE_POOL && operator === 'DoesNotExist'))
    return 'it asks for a node outside every pool';
  const claim = pod.spec.volumes.length > 0 ? unusableClaim(cluster, pod) : undefined;
  return claim === undefined ? null : `its volume claim ${claim} is missing, or waits for a volume`;
}

/** What every solve takes: the unschedulable pods, and those that must move off nodes being deleted. */
export function waitingPods(context: Context): Pod[] {
  const { cluster } = context;
  const pending = cluster.pendingPods().filter((pod) => isProvisionable(pod) && !whyIgnored(cluster, pod));
  return [...pending, ...podsOfLeavingNodes(context).filter((pod) => !isPinned(cluster, pod))];
}
