import type { CloudProvider } from '../cloud/cloudProvider.ts';
import type { Actor } from '../cluster/program.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Pod } from '../cluster/pod.ts';
import { LoopClock, nextTick, skipsUntil } from '../cluster/skipping.ts';
import type { AutoscalerFlags } from '../kube/flags.ts';
import { NEVER, SECOND, type Millis } from '../kube/time.ts';
import { backoffEnd, freeFrom } from './backoff.ts';
import type { AutoscalingContext } from './context.ts';
import { runLoop } from './loop.ts';
import type { LoopObserver } from './observer.ts';
import { lastDelay } from './scaleDown/delays.ts';
import { advanceDeletions } from './scaleDown/deletion.ts';
import { isKarpenters, noteStages, stageOf } from './scaleDown/lanes.ts';
import { newState, type AutoscalerState } from './state.ts';

export interface Unremovable {
  readonly reason: string;
  readonly blockingPod?: string;
  readonly blockingReason?: string;
  readonly until?: Millis;
}

/** What the board shows on a node. `removableAt` is the earliest time, by its clock and the delays. */
export type ScaleDownStatus =
  | { readonly stage: 'unremovable'; readonly unremovable: Unremovable }
  | {
      readonly stage: 'unneeded';
      readonly since: Millis;
      readonly removableAt: Millis;
      readonly moves: readonly { readonly pod: string; readonly to: string }[];
    }
  /** `pod` is one whose eviction is being refused. */
  | { readonly stage: 'draining'; readonly since: Millis; readonly pod: string | null };

export interface GroupBackoff {
  readonly from: Millis;
  readonly until: Millis;
  /** Since the record began. */
  readonly failures: number;
  /** Empty under the 2018 rule, which does not keep it. */
  readonly errorCode: string;
}

const LOOPS_AFTER_ACTING = 2;
const FRESHLY_UNSCHEDULABLE = 10 * SECOND;

/** Decides when loops run, and answers for what they found. */
export class ClusterAutoscaler implements Actor<AutoscalerState, LoopObserver> {
  readonly state: AutoscalerState;
  observer: LoopObserver | null = null;
  readonly #cluster: Cluster;
  readonly #cloud: CloudProvider;
  readonly #flags: AutoscalerFlags;
  readonly #interval: Millis;

  constructor(cluster: Cluster, cloud: CloudProvider, saved: AutoscalerState = newState()) {
    this.state = saved;
    this.#cluster = cluster;
    this.#cloud = cloud;
    this.#flags = cluster.settings.clusterAutoscaler;
    // A simulated loop takes no time, so with no wait the clock would never move.
    this.#interval = this.#flags['scan-interval'] > 0 ? this.#flags['scan-interval'] : SECOND;
    cluster.watch({
      pod: (_, after) => this.#hearOfPod(after),
      node: (before, after) => before && !after && this.#forgetNode(before.name),
    });
  }

  reconcile(): void {
    const { state } = this;
    const { now } = this.#cluster;
    if (!this.#isDeployed()) {
      if (state.loopAt !== null) this.#shutDown();
      return;
    }
    if (state.deletions.size > 0) advanceDeletions(this.#context());
    state.loopAt = this.loopFrom(now);
    if (state.loopsAtOnce === 0 && state.loopAt > now) return;
    if (state.loopsAtOnce > 0 || skipsUntil(this.#cluster, state.quiet) <= now) this.#loop();
    state.loopAt = now + this.#interval;
  }

  nextWake(): Millis {
    const { state } = this;
    if (!this.#isDeployed()) return NEVER;
    if (state.loopsAtOnce > 0) return this.#cluster.now;
    let wake = this.loopFrom(skipsUntil(this.#cluster, state.quiet));
    for (const { nextStepAt } of state.deletions.values()) wake = Math.min(wake, nextStepAt);
    return wake;
  }

  /** The first loop still to come that is not before `time`, if no loop is run early. */
  loopFrom(time: Millis): Millis {
    return nextTick(this.state.loopAt ?? this.#cluster.now, this.#interval, time);
  }

  /** As `run --json` reports it. */
  unremovable(node: string): Unremovable | null {
    const verdict = this.state.verdicts.get(node);
    if (!verdict?.reason) return null;
    const { reason, block, until, pod } = verdict;
    return {
      reason,
      ...(block && { blockingPod: block.pod, blockingReason: block.reason }),
      ...(reason === 'BlockedByOnCompletionPod' && { blockingPod: pod }),
      ...(until !== undefined && { until }),
    };
  }

  scaleDownStatus(node: string): ScaleDownStatus | null {
    const { state } = this;
    const info = this.#cluster.node(node);
    if (!info || isKarpenters(info.node)) return null;
    const deletion = state.deletions.get(node);
    if (deletion) {
      const isRefused = ({ key }: { key: string }) =>
        info.pods.some((pod) => pod.key === key && pod.deletedAt === null);
      return { stage: 'draining', since: deletion.since, pod: deletion.pods.find(isRefused)?.key ?? null };
    }
    const unneeded = state.unneeded.get(node);
    if (unneeded && stageOf(state, node) === 'unneeded') {
      const { since, wait, group } = unneeded;
      const delay = lastDelay({ flags: this.#flags, state }, group);
      const removableAt = this.loopFrom(Math.max(wait > 0 ? since + wait + 1 : since, delay?.until ?? 0));
      // Pods that the pass only imagined on this node are not the node's to show.
      const moves = unneeded.moves.filter(({ pod }) => this.#cluster.pods.get(pod)?.node === node);
      return { stage: 'unneeded', since, removableAt, moves };
    }
    const unremovable = this.unremovable(node);
    return unremovable && { stage: 'unremovable', unremovable };
  }

  /** Null unless the group is backed off now. */
  backoffOf(group: string): GroupBackoff | null {
    const record = this.state.groups.get(group)?.backoff;
    if (!record || this.#cluster.now >= freeFrom(this.#cluster.settings, record)) return null;
    const { failedAt, failures, error } = record;
    return { from: failedAt, until: backoffEnd(record), failures, errorCode: error?.errorCode ?? '' };
  }

  #isDeployed(): boolean {
    return this.#cluster.objects.count('NodeGroup') > 0;
  }

  #context(): AutoscalingContext {
    const { state, observer } = this;
    const cluster = this.#cluster;
    return { cluster, cloud: this.#cloud, flags: this.#flags, state, clock: new LoopClock(cluster), observer };
  }

  #loop(): void {
    const { state } = this;
    const context = this.#context();
    state.loopsAtOnce = Math.max(0, state.loopsAtOnce - 1);
    if (runLoop(context) && this.#flags['frequent-loops-enabled']) state.loopsAtOnce = LOOPS_AFTER_ACTING;
    noteStages(context);
    state.lastLoopAt = context.clock.now;
    state.quiet = context.clock.quiet;
  }

  #hearOfPod(pod: Pod | undefined): void {
    if (!pod?.unschedulable || !this.#flags['frequent-loops-enabled'] || !this.#isDeployed()) return;
    if (this.#cluster.now - pod.unschedulable.since < FRESHLY_UNSCHEDULABLE) this.state.loopsAtOnce ||= 1;
  }

  #forgetNode(name: string): void {
    const { verdicts, remembered, unneeded, lanes } = this.state;
    for (const byNode of [verdicts, remembered, unneeded, lanes]) byNode.delete(name);
  }

  /** With its last group gone, the autoscaler forgets everything. Its taints stay, as a stopped program's would. */
  #shutDown(): void {
    Object.assign(this.state, newState());
    noteStages(this.#context());
  }
}
