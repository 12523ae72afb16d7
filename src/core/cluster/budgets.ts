import { ownerRefOf, refOf, resolveShare, type Ref } from '../kube/meta.ts';
import { sumsReplicas, type PodDisruptionBudget, type StoredObject } from '../kube/objects.ts';
import { compareText } from '../kube/order.ts';
import { isCustom } from '../kube/workloads.ts';
import { BudgetIndex } from './budgetIndex.ts';
import type { Cluster } from './cluster.ts';
import { isReady, type Pod } from './pod.ts';
import { deletePod } from './podOperations.ts';

export interface BudgetStatus {
  readonly expected: number;
  readonly healthy: number;
  readonly required: number;
  readonly allowed: number;
  /** A controller of its pods that cannot say how many it wants. The sum then fails, and nothing is allowed. */
  readonly unscalable: Ref | null;
}

export interface EvictionRefusal {
  readonly budgets: readonly PodDisruptionBudget[];
  readonly message: string;
  /** The API answers 500 and not 429, so kubectl does not try again. */
  readonly final: boolean;
}

export const budgetsOf = (cluster: Cluster, pod: Pod): readonly PodDisruptionBudget[] =>
  cluster.index(BudgetIndex).budgetsOf(pod);

function scaleOf(workload: StoredObject | undefined): number | null {
  if (isCustom(workload)) return workload.unseenReplicas === null ? null : workload.replicas + workload.unseenReplicas;
  return workload && 'replicas' in workload ? workload.replicas : null;
}

/** The replicas that the pods' controllers want, or else a controller that has no scale. */
function wantedReplicas(cluster: Cluster, owners: Iterable<Ref>): number | Ref {
  const scales = new Map<StoredObject | undefined, number>();
  const unscalable: Ref[] = [];
  for (const ref of owners) {
    const owner = cluster.objects.find(ref);
    const parent = owner?.kind === 'ReplicaSet' ? ownerRefOf(owner) : null;
    const workload = (parent && cluster.objects.find(parent)) || owner;
    const scale = scaleOf(workload);
    if (scale === null) unscalable.push(ref);
    else scales.set(workload, scale);
  }
  return unscalable.sort(compareText)[0] ?? [...scales.values()].reduce((sum, scale) => sum + scale, 0);
}

export function budgetStatus(cluster: Cluster, budget: PodDisruptionBudget): BudgetStatus {
  const { minAvailable, maxUnavailable } = budget;
  const index = cluster.index(BudgetIndex);
  const coverage = index.coveredBy(budget);
  const { pods, healthy, owners } = coverage;
  let expected: number | Ref = minAvailable ? pods : 0;
  if (sumsReplicas(budget)) {
    const job = index.finishedJobUnder(budget);
    const { changes } = cluster.objects;
    if (coverage.wanted?.changes !== changes)
      coverage.wanted = { changes, replicas: job ? refOf(job) : wantedReplicas(cluster, owners.keys()) };
    expected = coverage.wanted.replicas;
  }
  if (typeof expected === 'string') return { expected: 0, healthy, required: 0, allowed: 0, unscalable: expected };
  const required = maxUnavailable
    ? Math.max(0, expected - resolveShare(maxUnavailable, expected, Math.ceil))
    : minAvailable
      ? resolveShare(minAvailable, expected, Math.ceil)
      : 0;
  return { expected, healthy, required, allowed: expected > 0 ? Math.max(0, healthy - required) : 0, unscalable: null };
}

/** Why the eviction API would refuse this pod now, or null. */
export function evictionRefusal(cluster: Cluster, pod: Pod): EvictionRefusal | null {
  if (pod.startedAt === null || pod.deletedAt !== null) return null;
  const budgets = budgetsOf(cluster, pod);
  const [budget] = budgets;
  if (!budget) return null;
  if (budgets.length > 1)
    return {
      budgets,
      message: 'This pod has more than one PodDisruptionBudget, which the eviction subresource does not support.',
      final: true,
    };
  const { healthy, required, allowed } = budgetStatus(cluster, budget);
  const sparesUnready = budget.unhealthyPodEvictionPolicy === 'AlwaysAllow' || (healthy >= required && required > 0);
  if (allowed > 0 || (!isReady(pod) && sparesUnready)) return null;
  return { budgets, message: "Cannot evict pod as it would violate the pod's disruption budget.", final: false };
}

export function evictPod(cluster: Cluster, pod: Pod): EvictionRefusal | null {
  const refusal = evictionRefusal(cluster, pod);
  if (!refusal) deletePod(cluster, pod.key);
  return refusal;
}
