import type { Ref } from '../kube/meta.ts';
import type { Cluster, ClusterIndex } from './cluster.ts';
import { controllerRefOf, type Pod } from './pod.ts';

// These are indexes, and no part of the cluster itself, so that a run which never asks does not pay for them.

export class PendingPods implements ClusterIndex {
  readonly keys = new Set<string>();

  constructor(cluster: Cluster) {
    for (const pod of cluster.pods.values()) this.podChanged(undefined, pod);
  }

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (after?.node === null) this.keys.add(after.key);
    else if (before?.node === null) this.keys.delete(before.key);
  }
}

export class PodsByOwner implements ClusterIndex {
  readonly keys = new Map<Ref, Set<string>>();

  constructor(cluster: Cluster) {
    for (const pod of cluster.pods.values()) this.podChanged(undefined, pod);
  }

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (before?.owner === after?.owner) return;
    const from = before && controllerRefOf(before);
    const to = after && controllerRefOf(after);
    if (from) this.keys.get(from)?.delete(before.key);
    if (to && !this.keys.get(to)?.add(after.key)) this.keys.set(to, new Set([after.key]));
  }
}
