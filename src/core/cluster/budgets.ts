import { ownerRefOf, resolveShare, type Ref } from '../kube/meta.ts';
import type { PodDisruptionBudget, StoredObject } from '../kube/objects.ts';
import { BudgetIndex } from './budgetIndex.ts';
import type { Cluster } from './cluster.ts';
import { isReady, type Pod } from './pod.ts';
import { deletePod } from './podOperations.ts';

export interface BudgetStatus {
  readonly expected: number;
  readonly healthy: number;
  readonly required: number;
  readonly allowed: number;
}

export interface EvictionRefusal {
  readonly budgets: readonly PodDisruptionBudget[];
  readonly message: string;
}

export const budgetsOf = (cluster: Cluster, pod: Pod): readonly PodDisruptionBudget[] =>
  cluster.index(BudgetIndex).budgetsOf(pod);

/** The replicas that the pods' controllers want; a controller that cannot be scaled adds none. */
function wantedReplicas(cluster: Cluster, owners: Iterable<Ref>): number {
  const workloads = new Set<StoredObject | undefined>();
  for (const ref of owners) {
    const owner = cluster.objects.find(ref);
    const parent = owner?.kind === 'ReplicaSet' ? ownerRefOf(owner) : null;
    workloads.add((parent && cluster.objects.find(parent)) || owner);
  }
  let wanted = 0;
  for (const workload of workloads) if (workload && 'replicas' in workload) wanted += workload.replicas;
  return wanted;
}

export function budgetStatus(cluster: Cluster, budget: PodDisruptionBudget): BudgetStatus {
  const { minAvailable, maxUnavailable } = budget;
  const { pods, healthy, owners } = cluster.index(BudgetIndex).coveredBy(budget);
  const expected =
    maxUnavailable || minAvailable?.percent ? wantedReplicas(cluster, owners.keys()) : minAvailable ? pods : 0;
  const required = maxUnavailable
    ? Math.max(0, expected - resolveShare(maxUnavailable, expected, Math.ceil))
    : minAvailable
      ? resolveShare(minAvailable, expected, Math.ceil)
      : 0;
  return { expected, healthy, required, allowed: expected > 0 ? Math.max(0, healthy - required) : 0 };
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
    };
  const { healthy, required, allowed } = budgetStatus(cluster, budget);
  const sparesUnready = budget.unhealthyPodEvictionPolicy === 'AlwaysAllow' || (healthy >= required && required > 0);
  if (allowed > 0 || (!isReady(pod) && sparesUnready)) return null;
  return { budgets, message: "Cannot evict pod as it would violate the pod's disruption budget." };
}

export function evictPod(cluster: Cluster, pod: Pod): EvictionRefusal | null {
  const refusal = evictionRefusal(cluster, pod);
  if (!refusal) deletePod(cluster, pod.key);
  return refusal;
}
