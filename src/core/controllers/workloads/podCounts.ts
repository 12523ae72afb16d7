import type { Cluster, ClusterIndex } from '../../cluster/cluster.ts';
import { controllerRefOf, isReady, isTerminating, type Pod } from '../../cluster/pod.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import { NEVER, type Millis } from '../../kube/time.ts';
import type { ReplicaSet } from '../../kube/workloads.ts';

interface Counts {
  active: number;
  ready: number;
  terminating: number;
}

const NONE: Readonly<Counts> = { active: 0, ready: 0, terminating: 0 };

export const countsAlike = (a: Pod, b: Pod): boolean =>
  a.owner === b.owner && a.deletedAt === b.deletedAt && a.readySince === b.readySince;

class PodCounts implements ClusterIndex {
  readonly byOwner = new Map<Ref, Counts>();

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (before && after && countsAlike(before, after)) return;
    if (before) this.#count(before, -1);
    if (after) this.#count(after, 1);
  }

  #count(pod: Pod, sign: 1 | -1): void {
    const owner = controllerRefOf(pod);
    if (!owner) return;
    let counts = this.byOwner.get(owner);
    if (!counts) this.byOwner.set(owner, (counts = { ...NONE }));
    if (isTerminating(pod)) counts.terminating += sign;
    else counts.active += sign;
    if (isReady(pod)) counts.ready += sign;
  }
}

/** Of the pods whose direct controller is `owner`. */
export const podCounts = (cluster: Cluster, owner: Ref): Readonly<Counts> =>
  cluster.index(PodCounts).byOwner.get(owner) ?? NONE;

export const activePods = (cluster: Cluster, owner: Ref): Pod[] =>
  cluster.podsOwnedBy(owner).filter((pod) => !isTerminating(pod));

/** When a Ready pod has been so for `minReady`; `NEVER` for any other. */
export const availableAt = (pod: Pod, minReady: Millis): Millis =>
  isReady(pod) ? (pod.readySince ?? 0) + minReady : NEVER;

/** When the next of these pods turns from Ready to available. */
export function nextAvailable(pods: readonly Pod[], minReady: Millis, now: Millis): Millis {
  return pods.reduce((next, pod) => {
    const time = availableAt(pod, minReady);
    return time > now ? Math.min(next, time) : next;
  }, NEVER);
}

export function availableCount(cluster: Cluster, set: ReplicaSet, counts = podCounts(cluster, refOf(set))): number {
  if (set.minReady === 0) return counts.ready;
  return cluster.podsOwnedBy(refOf(set)).filter((pod) => availableAt(pod, set.minReady) <= cluster.now).length;
}
