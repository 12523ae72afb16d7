import type { Actor } from '../cluster/actor.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { podRef, type Pod } from '../cluster/pod.ts';
import { bindPod } from '../cluster/podOperations.ts';
import { claimNamesOf, type PodSpec } from '../kube/pod.ts';
import type { Millis } from '../kube/time.ts';
import { bindVolumes } from './plugins/volumeBinding.ts';
import { newQueueState, Queue, type QueueState } from './queue.ts';
import { QueueFeeder } from './queueFeeder.ts';
import { bestNode } from './scoring.ts';
import { searchNodes, type Failure } from './search.ts';

export interface SchedulerState {
  readonly queue: QueueState;
  /** Where in the search order the next attempt starts. */
  nextNode: number;
}

/** Two pods of one spec that every plugin takes for the same. */
const areTwins = (a: Pod, b: Pod) =>
  a.labels === b.labels &&
  a.namespace === b.namespace &&
  a.owner?.name === b.owner?.name &&
  a.owner?.kind === b.owner?.kind &&
  a.nominatedNode === b.nominatedNode &&
  claimNamesOf(a).join() === claimNamesOf(b).join();

/** kube-scheduler: takes Pending pods from the queue one at a time, and binds or refuses each. */
export class Scheduler implements Actor<SchedulerState> {
  readonly state: SchedulerState;
  readonly #cluster: Cluster;
  readonly #queue: Queue;
  readonly #feeder: QueueFeeder;
  /** Until something changes, a refused pod's twins need no search of their own. */
  readonly #lastFailures = new WeakMap<PodSpec, { pod: Pod; changes: number; examined: number; failure: Failure }>();

  constructor(cluster: Cluster, saved?: SchedulerState) {
    this.state = saved ?? { queue: newQueueState(), nextNode: 0 };
    this.#cluster = cluster;
    this.#queue = new Queue(cluster, this.state.queue);
    this.#feeder = new QueueFeeder(cluster, this.#queue);
    cluster.watch(this.#feeder);
  }

  fireTimers(): void {
    this.#queue.flush();
  }

  reconcile(): void {
    for (let pod = this.#queue.pop(); pod; pod = this.#queue.pop()) this.#schedule(pod);
  }

  nextWake(): Millis {
    return this.#queue.nextWake();
  }

  #schedule(pod: Pod): void {
    const { changes } = this.#feeder;
    const last = this.#lastFailures.get(pod.spec);
    if (last?.changes === changes && areTwins(last.pod, pod)) {
      this.#advance(last.examined);
      return this.#refuse(pod, last.failure);
    }
    const { feasible, examined, failure } = searchNodes(this.#cluster, pod, this.state.nextNode);
    this.#advance(examined);
    if (!failure) return this.#bind(pod, bestNode(this.#cluster, pod, feasible));
    this.#lastFailures.set(pod.spec, { pod, changes, examined, failure });
    this.#refuse(pod, failure);
  }

  #advance(examined: number): void {
    if (examined > 0) this.state.nextNode = (this.state.nextNode + examined) % this.#cluster.nodes.length;
  }

  #bind(pod: Pod, info: NodeInfo): void {
    bindVolumes(this.#cluster, pod, info);
    bindPod(this.#cluster, pod.key, info.name);
    this.#cluster.event(
      pod.spec.schedulerName,
      'Scheduled',
      podRef(pod),
      `Successfully assigned ${pod.key} to ${info.name}`,
    );
  }

  #refuse(pod: Pod, { message, plugins }: Failure): void {
    const cluster = this.#cluster;
    this.#queue.refuse(pod, plugins);
    if (pod.unschedulable?.message === message) return;
    cluster.updatePod(pod.key, { unschedulable: { since: pod.unschedulable?.since ?? cluster.now, message } });
    cluster.event(pod.spec.schedulerName, 'FailedScheduling', podRef(pod), message);
  }
}
