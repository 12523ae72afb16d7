import type { Cluster } from '../../cluster/cluster.ts';
import { isTerminating, type Pod } from '../../cluster/pod.ts';
import { LIMITS } from '../../kube/limits.ts';
import { refOf } from '../../kube/meta.ts';
import type { StatefulSet } from '../../kube/workloads.ts';
import { availableAt } from './podCounts.ts';

export interface StatefulSetPlan {
  readonly create: number[];
  readonly remove: Pod[];
  /** The pod that holds the next step back. */
  readonly waitsFor?: Pod;
}

export function ordinalOf(set: StatefulSet, { name }: { name: string }): number | null {
  const suffix = name.startsWith(`${set.name}-`) ? name.slice(set.name.length + 1) : '';
  return /^\d+$/.test(suffix) ? Number(suffix) : null;
}

/** The wanted pods from the first ordinal on, with gaps, and the unwanted ones from the top down. */
export function membersOf(cluster: Cluster, set: StatefulSet): { wanted: (Pod | undefined)[]; surplus: Pod[] } {
  const wanted = Array<Pod | undefined>(Math.min(set.replicas, LIMITS.pods + 1)).fill(undefined);
  const surplus: Pod[] = [];
  for (const pod of cluster.podsOwnedBy(refOf(set))) {
    const ordinal = ordinalOf(set, pod);
    if (ordinal === null) continue;
    const place = ordinal - set.firstOrdinal;
    if (place >= 0 && place < wanted.length) wanted[place] = pod;
    else surplus.push(pod);
  }
  return { wanted, surplus: surplus.sort((a, b) => (ordinalOf(set, b) ?? 0) - (ordinalOf(set, a) ?? 0)) };
}

const wait = (waitsFor: Pod): StatefulSetPlan => ({ create: [], remove: [], waitsFor });
const remove = (pod: Pod): StatefulSetPlan => (isTerminating(pod) ? wait(pod) : { create: [], remove: [pod] });

/** What the controller does next. The page reads the same plan to say what a StatefulSet waits for. */
export function planStatefulSet(cluster: Cluster, set: StatefulSet, revision: number): StatefulSetPlan {
  const { wanted, surplus } = membersOf(cluster, set);
  const isAvailable = (pod: Pod) => availableAt(pod, set.minReady) <= cluster.now;
  if (set.podManagementPolicy === 'Parallel') {
    const create = wanted.flatMap((pod, place) => (pod ? [] : [set.firstOrdinal + place]));
    const unwanted = surplus.filter((pod) => !isTerminating(pod));
    if (create.length + unwanted.length > 0) return { create, remove: unwanted };
  } else {
    for (const [place, pod] of wanted.entries()) {
      if (!pod) return { create: [set.firstOrdinal + place], remove: [] };
      if (!isAvailable(pod)) return wait(pod);
    }
    const [top] = surplus;
    const firstUnhealthy = surplus.findLast((pod) => !isAvailable(pod));
    if (top) return isAvailable(top) || isTerminating(top) || top === firstUnhealthy ? remove(top) : wait(top);
  }
  const updatable = set.strategy === 'RollingUpdate' ? wanted.slice(set.partition) : [];
  for (const pod of updatable.reverse()) {
    if (pod && pod.revision !== revision) return remove(pod);
    if (pod && !isAvailable(pod)) return wait(pod);
  }
  return { create: [], remove: [], waitsFor: wanted.find((pod) => pod && !isAvailable(pod)) };
}
