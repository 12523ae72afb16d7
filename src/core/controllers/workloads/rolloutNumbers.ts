import type { Cluster } from '../../cluster/cluster.ts';
import { refOf, resolveShare } from '../../kube/meta.ts';
import type { Deployment } from '../../kube/workloads.ts';
import { sumOf } from '../context.ts';
import type { Sets } from './deploymentSets.ts';
import { availableCount, podCounts } from './podCounts.ts';

export interface RolloutLimits {
  readonly surge: number;
  readonly unavailable: number;
  /** The most replicas that the sets may add up to, and the fewest pods that must stay available. */
  readonly ceiling: number;
  readonly floor: number;
}

export function rolloutLimits({ strategy, replicas, maxSurge, maxUnavailable }: Deployment): RolloutLimits {
  if (strategy === 'Recreate') return { surge: 0, unavailable: 0, ceiling: replicas, floor: 0 };
  const surge = resolveShare(maxSurge, replicas, Math.ceil);
  const unavailable = Math.min(replicas, resolveShare(maxUnavailable, replicas, Math.floor) || (surge === 0 ? 1 : 0));
  return { surge, unavailable, ceiling: replicas + surge, floor: replicas - unavailable };
}

export function rolloutNumbers(cluster: Cluster, deployment: Deployment, { current, old }: Sets) {
  const { surge, unavailable, ceiling, floor } = rolloutLimits(deployment);
  const updated = current && podCounts(cluster, refOf(current));
  const olds = old.map((set) => podCounts(cluster, refOf(set)));
  const updatedAvailable = current ? availableCount(cluster, current, updated) : 0;
  return {
    surge,
    unavailable,
    ceiling,
    floor,
    /** The replicas that all the sets ask for. */
    total: (current?.replicas ?? 0) + sumOf(old, ({ replicas }) => replicas),
    /** Pods that are not terminating: of the current set, and of the others. */
    updated: updated?.active ?? 0,
    old: sumOf(olds, ({ active }) => active),
    oldTerminating: sumOf(olds, ({ terminating }) => terminating),
    ready: (updated?.ready ?? 0) + sumOf(olds, ({ ready }) => ready),
    available: updatedAvailable + sumOf(old, (set) => availableCount(cluster, set)),
    updatedAvailable,
  };
}
