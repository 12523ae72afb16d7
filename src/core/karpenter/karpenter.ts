import type { Launcher } from '../cloud/launcher.ts';
import type { Actor } from '../cluster/program.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { LoopClock } from '../cluster/skipping.ts';
import { nextTimer, takeDue } from '../cluster/timers.ts';
import { ZONE, type Labels } from '../kube/labels.ts';
import { compareText } from '../kube/order.ts';
import type { Millis } from '../kube/time.ts';
import { followNode, initialize } from './claims/claims.ts';
import { forgetUnavailable, giveUpRegistration, launchClaim } from './claims/launch.ts';
import { advanceDrains, deleteClaim, heedInterruptions } from './claims/termination.ts';
import { runLoop } from './context.ts';
import { advanceReplacements } from './disruption/execution.ts';
import { disrupt, nextTurn } from './disruption/loop.ts';
import { isProvisionable } from './pods.ts';
import { batchIsDue, nextBatchWake, trigger } from './provisioning/batching.ts';
import type { ObservedContext, SolveObserver } from './provisioning/orders.ts';
import { provision } from './provisioning/provision.ts';
import { allows, ANY } from './requirements/requirement.ts';
import { newState, type DisruptionStatus, type KarpenterState, type Timer } from './state.ts';
import { cachedSupply } from './supply.ts';
import { watcherOf } from './watch.ts';

export type { DisruptionStatus };

/** A claim that has no Node yet. */
export interface PlannedNode {
  readonly name: string;
  readonly pool: string;
  /** What was still open to it when it was planned. */
  readonly zones: readonly string[];
  readonly instanceTypes: readonly string[];
  readonly pods: readonly string[];
  /** Null until the cloud accepts it. */
  readonly launched: { readonly labels: Labels; readonly at: Millis; readonly readyAt: Millis } | null;
}

/** Launches nodes for the pods that the scheduler cannot place, and removes those that are not worth their price. */
export class Karpenter implements Actor<KarpenterState, SolveObserver>, ObservedContext {
  readonly cluster: Cluster;
  readonly cloud: Launcher;
  readonly state: KarpenterState;
  readonly supply: ObservedContext['supply'];
  clock: LoopClock;
  observer: SolveObserver | null = null;

  constructor(cluster: Cluster, cloud: Launcher, saved = newState()) {
    this.cluster = cluster;
    this.cloud = cloud;
    this.state = saved;
    this.clock = new LoopClock(cluster);
    this.supply = cachedSupply(cluster, cloud, saved);
    cluster.watch(watcherOf(this));
  }

  /** The written-out nodes are taken in before the events of time 0, so that a pool that is applied then drifts them. */
  fireTimers(): void {
    if (this.cluster.now === 0) this.#followNodes();
  }

  reconcile(): void {
    const { state } = this;
    this.#followNodes();
    for (const timer of takeDue(state.timers, this.cluster.now)) this.#fire(timer);
    heedInterruptions(this);
    if (batchIsDue(this)) runLoop(this, state.batching, () => provision(this));
    disrupt(this);
    advanceReplacements(this);
    advanceDrains(this);
  }

  nextWake(): Millis {
    const { state } = this;
    let wake = Math.min(nextTimer(state.timers), state.drains.quiet.until, nextBatchWake(this), nextTurn(this));
    for (const { deadline } of state.replacements) wake = Math.min(wake, deadline);
    return wake;
  }

  plannedNodes(): readonly PlannedNode[] {
    return [...this.state.claims.values()].flatMap(({ name, pool, order, joined, launch }) => {
      if (joined || !order) return [];
      const template = this.supply().templates.find((each) => each.pool.name === pool);
      const open = order.requirements.get(ZONE) ?? ANY;
      const zones = (template?.domains.get(ZONE) ?? []).filter((zone) => allows(open, zone)).sort(compareText);
      const launched = launch && { labels: launch.labels, at: launch.at, readyAt: launch.readyAt };
      return [{ name, pool, zones, instanceTypes: order.instanceTypes, pods: order.pods, launched }];
    });
  }

  disruptionStatus(node: string): DisruptionStatus | null {
    return this.state.claims.get(node)?.status ?? null;
  }

  #followNodes(): void {
    const { state } = this;
    if (state.poolsChanged) this.#followPools();
    for (const name of state.changedNodes) {
      followNode(this, name);
      state.changedNodes.delete(name);
    }
  }

  /** A pool owns its claims, so they go when it does. */
  #followPools(): void {
    const { cluster, state } = this;
    state.poolsChanged = false;
    for (const { name } of cluster.nodes) state.changedNodes.add(name);
    for (const claim of state.claims.values())
      if (!cluster.objects.get('NodePool', claim.pool)) deleteClaim(this, claim, 'PoolDeleted');
    for (const pod of cluster.pendingPods()) if (isProvisionable(pod)) trigger(this, pod.key);
  }

  #fire(timer: Timer): void {
    const { state } = this;
    if (timer.type === 'offering') return forgetUnavailable(this, timer.key);
    const claim = state.claims.get(timer.claim);
    if (!claim) return;
    if (timer.type === 'launch') launchClaim(this, claim, timer.waited);
    else if (timer.type === 'initialize') initialize(this, claim);
    else if (timer.type === 'register' && !claim.joined) giveUpRegistration(this, claim);
    else if (timer.type === 'expire' && this.cluster.now >= claim.createdAt + claim.expireAfter)
      deleteClaim(this, claim, 'Expired');
  }
}
