import type { Actor } from '../cluster/program.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { affinityRulesOf } from '../cluster/counts/heldTerms.ts';
import { Nominations } from '../cluster/counts/nominations.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { isTerminating, podRef, type Pod } from '../cluster/pod.ts';
import { bindPod, deletePod } from '../cluster/podOperations.ts';
import { claimNamesOf, type PodSpec } from '../kube/pod.ts';
import type { Millis } from '../kube/time.ts';
import type { Failure } from './failure.ts';
import { bindVolumes } from './plugins/volumeBinding.ts';
import { planPreemption, type PreemptionCandidate, type PreemptionPlan } from './preemption.ts';
import { newQueueState, SchedulingQueue, type QueueState } from './queue.ts';
import { QueueFeeder } from './queueFeeder.ts';
import { bestNode } from './scoring.ts';
import { searchNodes, type Search } from './search.ts';
import { Streak } from './streak.ts';

/** Enough to find a preemption again in a replay. */
export interface PreemptionRecord {
  /** Of the pod that the record is filed under. */
  readonly serial: number;
  readonly at: Millis;
}

export interface SchedulerState {
  readonly queue: QueueState;
  /** Where in the search order the next attempt starts. */
  nextNode: number;
  /** The last preemption that each pod took part in, on either side. */
  readonly preemptions: Map<string, PreemptionRecord>;
}

/** Hears of a decision just before it is carried out, while the cluster is as the scheduler saw it. */
export interface DecisionObserver {
  /** Whose bindings it wants to hear of, if not everyone's. The others can then be placed in streaks. */
  follows?(pod: Pod): boolean;
  binding?(pod: Pod, search: Search): void;
  preempting?(pod: Pod, candidates: readonly PreemptionCandidate[]): void;
}

interface LastRefusal {
  readonly pod: Pod;
  readonly changes: number;
  readonly failure: Failure;
}

/** Two pods that every plugin takes for the same. */
const areTwins = (a: Pod, b: Pod) =>
  a.spec === b.spec &&
  a.labels === b.labels &&
  a.namespace === b.namespace &&
  a.owner?.name === b.owner?.name &&
  a.owner?.kind === b.owner?.kind &&
  a.nominatedNode === null &&
  b.nominatedNode === null &&
  (a.spec.volumes.length === 0 || claimNamesOf(a).join() === claimNamesOf(b).join());

/** A streak begins with a look at every node, so it is faster only from this many pods on. */
const shortestStreak = (nodeCount: number) => 8 + Math.floor(nodeCount / 250);

/** kube-scheduler: takes Pending pods from the queue one at a time, and binds or refuses each. */
export class Scheduler implements Actor<SchedulerState, DecisionObserver> {
  readonly state: SchedulerState;
  observer: DecisionObserver | null = null;
  readonly #cluster: Cluster;
  readonly #queue: SchedulingQueue;
  readonly #feeder: QueueFeeder;
  /** Until something changes, a refused pod's twins need no search of their own. */
  readonly #lastRefusals = new WeakMap<PodSpec, LastRefusal>();

  constructor(cluster: Cluster, saved?: SchedulerState) {
    this.state = saved ?? { queue: newQueueState(), nextNode: 0, preemptions: new Map() };
    this.#cluster = cluster;
    this.#queue = new SchedulingQueue(cluster, this.state.queue);
    this.#feeder = new QueueFeeder(cluster, this.#queue);
    cluster.watch(this.#feeder);
  }

  fireTimers(): void {
    this.#queue.flush();
  }

  reconcile(): void {
    let previous: Pod | undefined;
    let pod = this.#queue.pop();
    while (pod) {
      const streak = this.#streakFrom(pod, previous);
      previous = pod;
      if (!streak) this.#schedule(pod);
      pod = streak ? this.#bindTwins(streak, pod) : this.#queue.pop();
    }
    this.#queue.followChanges();
  }

  nextWake(): Millis {
    return this.#queue.nextWake();
  }

  #schedule(pod: Pod): void {
    const cluster = this.#cluster;
    const { changes } = this.#feeder;
    const lastRefusal = this.#lastRefusals.get(pod.spec);
    if (cluster.skipping && lastRefusal?.changes === changes && areTwins(lastRefusal.pod, pod))
      return this.#refuse(pod, lastRefusal.failure);
    const search = searchNodes(cluster, pod, this.state.nextNode);
    const { feasible, examined, failure } = search;
    if (!failure) {
      this.#advance(examined);
      this.observer?.binding?.(pod, search);
      return this.#bind(pod, bestNode(cluster, pod, feasible));
    }
    // An extender's error ends the attempt before preemption.
    const plan = search.extender ? null : planPreemption(cluster, pod);
    // Victims that come back can undo a preemption without end, so each round must take time.
    const last = this.state.preemptions.get(pod.key);
    const repeats = plan?.type === 'evict' && last?.serial === pod.serial && last.at === cluster.now;
    // A preemption that is put off is still to be made, though nothing changes.
    if (!repeats) this.#lastRefusals.set(pod.spec, { pod, changes, failure });
    if (plan && !repeats) this.#carryOut(pod, plan);
    this.#refuse(pod, failure);
    if (repeats) this.#queue.retryAfterBackoff(pod);
  }

  /** Null unless many twins of the pod are next in the queue. */
  #streakFrom(pod: Pod, previous: Pod | undefined): Streak | null {
    const cluster = this.#cluster;
    const later = cluster.skipping && !this.#isFollowed(pod) && this.#queue.peek(shortestStreak(cluster.nodes.length));
    if (!later || !areTwins(pod, later) || cluster.nodes.length === 0) return null;
    if (this.#lastRefusals.get(pod.spec)?.changes === this.#feeder.changes) return null;
    // The affinity terms of a bound pod bear on its twins, and a streak must know of them from its start.
    // A pod that was refused before is likely to be refused again. In both cases a twin must be bound first.
    const followsTwin = previous && areTwins(previous, pod) && cluster.pods.get(previous.key)?.node;
    const mayLead = affinityRulesOf(pod.spec).length === 0 && !pod.unschedulable;
    return followsTwin || mayLead ? Streak.of(cluster, pod) : null;
  }

  /** Goes on until a twin needs a full attempt, or the twins end. Returns the next pod of the queue. */
  #bindTwins(streak: Streak, first: Pod): Pod | undefined {
    let pod: Pod | undefined = first;
    for (; pod && areTwins(first, pod); pod = this.#queue.pop()) {
      const info = !this.#isFollowed(pod) && streak.nodeFor(pod, this.state.nextNode);
      if (!info) {
        this.#schedule(pod);
        return this.#queue.pop();
      }
      this.#advance(streak.examined);
      this.#bind(pod, info);
    }
    return pod;
  }

  #isFollowed(pod: Pod): boolean {
    return this.observer?.binding !== undefined && (this.observer.follows?.(pod) ?? true);
  }

  #advance(examined: number): void {
    if (examined > 0) this.state.nextNode = (this.state.nextNode + examined) % this.#cluster.nodes.length;
  }

  #bind(pod: Pod, info: NodeInfo): void {
    bindVolumes(this.#cluster, pod, info);
    bindPod(this.#cluster, pod.key, info.name);
    this.#announce(pod, 'Scheduled', pod, `Successfully assigned ${pod.key} to ${info.name}`);
  }

  #refuse(pod: Pod, { message, plugins }: Failure): void {
    const cluster = this.#cluster;
    // It has been round all the nodes.
    this.#advance(cluster.nodes.length);
    this.#queue.refuse(pod, plugins);
    if (pod.unschedulable?.message === message) return;
    cluster.updatePod(pod.key, { unschedulable: { since: pod.unschedulable?.since ?? cluster.now, message } });
    this.#announce(pod, 'FailedScheduling', pod, message);
  }

  #carryOut(pod: Pod, plan: PreemptionPlan): void {
    if (plan.type === 'evict') this.#preempt(pod, plan.candidates);
    else if (pod.nominatedNode !== null && (plan.type === 'noHelp' || plan.type === 'nobodyBelow'))
      this.#cluster.updatePod(pod.key, { nominatedNode: null });
  }

  #preempt(pod: Pod, candidates: readonly PreemptionCandidate[]): void {
    const cluster = this.#cluster;
    const { info, victims } = candidates[0]!;
    this.observer?.preempting?.(pod, candidates);
    const evicted = victims.filter((victim) => !isTerminating(victim));
    for (const { key, serial } of [pod, ...evicted]) this.state.preemptions.set(key, { serial, at: cluster.now });
    for (const victim of evicted) {
      deletePod(cluster, victim.key);
      this.#announce(pod, 'Preempted', victim, `Preempted by pod ${pod.key} on node ${info.name}`);
    }
    for (const other of cluster.index(Nominations).on(info.name))
      if (other.spec.priority < pod.spec.priority) cluster.updatePod(other.key, { nominatedNode: null });
    if (pod.nominatedNode !== info.name) cluster.updatePod(pod.key, { nominatedNode: info.name });
  }

  #announce({ spec }: Pod, reason: string, about: Pod, message: string): void {
    this.#cluster.event(spec.schedulerName, reason, podRef(about), message);
  }
}
