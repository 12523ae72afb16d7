import type { Cluster, Watcher } from '../cluster/cluster.ts';
import { nominationOf } from '../cluster/counts/nominations.ts';
import type { Pod } from '../cluster/pod.ts';
import type { Node } from '../kube/node.ts';
import type { StoredObject } from '../kube/objects.ts';
import { whyUnqueued } from './profiles.ts';
import type { SchedulingQueue } from './queue.ts';

const looksAlike = (a: Pod, b: Pod) => a.node === b.node && a.spec === b.spec && a.labels === b.labels;

/** Turns changes in the cluster into work for the queue. */
export class QueueFeeder implements Watcher {
  /** Counts the changes that could alter the outcome of an attempt. For caches only. */
  changes = 0;
  readonly #cluster: Cluster;
  readonly #queue: SchedulingQueue;

  constructor(cluster: Cluster, queue: SchedulingQueue) {
    this.#cluster = cluster;
    this.#queue = queue;
  }

  pod(before: Pod | undefined, after: Pod | undefined): void {
    if (before && nominationOf(before) !== nominationOf(after)) {
      this.changes++;
      if (before.nominatedNode !== null && before.nominatedNode !== after?.node) this.#queue.wake('podLeft', before);
    }
    if (before && after && looksAlike(before, after)) {
      // Spread stops counting a terminating pod, yet kube-scheduler retries nobody until it is gone.
      if (before.deletedAt !== after.deletedAt || before.annotations !== after.annotations) this.changes++;
      return;
    }
    if (before?.node === null) this.#queue.remove(before.key);
    else if (before) this.#moved('podLeft', before);
    if (after?.node === null) this.#enqueue(after);
    else if (after) this.#moved('podCame', after);
  }

  node(before: Node | undefined, after: Node | undefined): void {
    this.changes++;
    if (!before) return this.#queue.wakeAll();
    if (!after) return this.#queue.wake('nodeRemoved');
    if (before.labels !== after.labels) this.#queue.wake('nodeLabels');
    // Nodes join tainted, so kube-scheduler retries at a change of taints every pod that a new node could help.
    if (before.taints !== after.taints || before.unschedulable !== after.unschedulable) this.#queue.wakeAll();
    if (before.allocatable !== after.allocatable) this.#queue.wake('nodeRoom');
  }

  object(before: StoredObject | undefined, after: StoredObject | undefined): void {
    this.changes++;
    const kind = (after ?? before)?.kind;
    if (
      kind === 'PersistentVolume' ||
      kind === 'PersistentVolumeClaim' ||
      kind === 'StorageClass' ||
      kind === 'CSINode'
    )
      this.#queue.wake('storage');
    else if (kind === 'StatefulSet' || kind === 'TidbCluster') this.#queue.wake('workload');
    else if (kind === 'KubeSchedulerConfiguration') {
      // A new configuration is a restart.
      for (const pod of this.#cluster.pendingPods()) {
        this.#queue.remove(pod.key);
        this.#enqueue(pod);
      }
    }
  }

  #enqueue(pod: Pod): void {
    if (pod.nominatedNode !== null) this.changes++;
    if (pod.deletedAt === null && !whyUnqueued(this.#cluster, pod)) this.#queue.add(pod);
  }

  #moved(change: 'podCame' | 'podLeft', pod: Pod): void {
    this.changes++;
    this.#queue.wake(change, pod);
  }
}
