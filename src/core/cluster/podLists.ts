import type { Ref } from '../kube/meta.ts';
import { controllerRefOf, type Pod } from './pod.ts';

// Each is a `ClusterIndex`, built on first use, so that a run which never asks does not pay for it.

export class PendingPods {
  readonly keys = new Set<string>();

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (after?.node === null) this.keys.add(after.key);
    else if (before?.node === null) this.keys.delete(before.key);
  }
}

export class PodsByOwner {
  readonly keys = new Map<Ref, Set<string>>();

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (before?.owner === after?.owner) return;
    const from = before && controllerRefOf(before);
    const to = after && controllerRefOf(after);
    if (from) this.keys.get(from)?.delete(before.key);
    if (to && !this.keys.get(to)?.add(after.key)) this.keys.set(to, new Set([after.key]));
  }
}
