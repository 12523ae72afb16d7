import type { Cluster } from '../cluster/cluster.ts';
import { podsOfWorkload } from '../cluster/ownership.ts';
import type { Actor } from '../cluster/program.ts';
import { scale } from '../controllers/actions/scale.ts';
import type { ControllerContext } from '../controllers/context.ts';
import { groupBy } from '../kube/groupBy.ts';
import { refOf, type Ref } from '../kube/meta.ts';
import type { HorizontalPodAutoscaler } from '../kube/scalers.ts';
import type { Hold } from '../kube/shortfall.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import { sourceOf, type MetricSource } from './metricSource.ts';
import { newLoops, runDue, wake, type PeriodicLoop, type Loops } from './periodicLoops.ts';
import { watchWorkloads } from './watchWorkloads.ts';
import { longestPeriod, recordRecommendation, recordRescale, type ScalingHistory } from './behavior.ts';
import { groupPods, type PodGroups } from './podGroups.ts';
import { decide, holdOf, rescaleReason, type Sync, type SyncInputs } from './sync.ts';
import { tolerancesOf, toleratorOf } from './tolerance.ts';

const SOURCE = 'horizontal-pod-autoscaler';

interface SyncLoop extends PeriodicLoop, ScalingHistory {
  /** The last sync's recommendation, which each sync that was skipped since has repeated. */
  recommended: number | null;
  /** The last failure that was reported. One that repeats is a single event, as the API server shows it. */
  failure: string;
  hold: Hold | null;
}

/** What a sync reads that changes only with the autoscaler, its workload or its pods. No checkpoint needs it. */
interface Reading {
  readonly autoscaler: HorizontalPodAutoscaler;
  readonly sources: readonly MetricSource[];
  readonly tolerates: SyncInputs['tolerates'];
  readonly ambiguous: boolean;
  workload: { readonly replicas: number | null; readonly pods: PodGroups } | null;
}

export interface HpaObserver {
  readonly autoscaler: Ref;
  synced(sync: Sync): void;
}

/** The HorizontalPodAutoscaler controller of kube-controller-manager. */
export class HpaController implements Actor<Loops<SyncLoop>, HpaObserver> {
  readonly state: Loops<SyncLoop>;
  /** Is told when `holdOn` a workload changes. */
  onHold: ((workload: Ref) => void) | null = null;
  readonly #cluster: Cluster;
  readonly #controllers: ControllerContext;
  #observer: HpaObserver | null = null;
  /** Null after an autoscaler changes, when every loop is awake. */
  #readings: { readonly byObject: Map<Ref, Reading>; readonly byTarget: Map<Ref, Reading[]> } | null = null;

  constructor(cluster: Cluster, controllers: ControllerContext, saved = newLoops<SyncLoop>()) {
    this.state = saved;
    this.#cluster = cluster;
    this.#controllers = controllers;
    this.#read();
    cluster.watch({
      object: (before, after) => {
        const object = after ?? before;
        if (object?.kind === 'HorizontalPodAutoscaler') this.#autoscalerChanged(object, after !== undefined);
      },
    });
    watchWorkloads(cluster, (workload) => this.#workloadChanged(workload));
  }

  /** Its autoscaler's next sync is not skipped. */
  set observer(observer: HpaObserver | null) {
    const loop = this.state.byObject.get(observer?.autoscaler ?? '');
    this.#observer = observer;
    if (loop) wake(this.state, loop, this.#cluster.now + 1);
  }

  reconcile(): void {
    runDue(this.#cluster, this.state, (loop, ref) => this.#sync(loop, ref));
  }

  nextWake(): Millis {
    return this.state.dueAt;
  }

  /** What keeps the workload from having more replicas; null if only the next sync does. */
  holdOn(workload: Ref): Hold | null {
    const [reading] = this.#read().byTarget.get(workload) ?? [];
    return reading ? (this.state.byObject.get(refOf(reading.autoscaler))?.hold ?? null) : 'unscaled';
  }

  #autoscalerChanged(autoscaler: HorizontalPodAutoscaler, exists: boolean): void {
    const { byObject } = this.state;
    const ref = refOf(autoscaler);
    const period = this.#cluster.settings.controllerManager['horizontal-pod-autoscaler-sync-period'];
    if (!exists) byObject.delete(ref);
    else if (!byObject.has(ref))
      byObject.set(ref, {
        origin: autoscaler.createdAt + period,
        period,
        dueAt: NEVER,
        recommendations: new Map(),
        scaleUp: [],
        scaleDown: [],
        recommended: null,
        failure: '',
        hold: null,
      });
    this.#readings = null;
    this.onHold?.(autoscaler.target);
    // Any other may share its target, or have done so.
    for (const loop of byObject.values()) wake(this.state, loop, this.#cluster.now);
  }

  #workloadChanged(workload: Ref): void {
    for (const reading of this.#readings?.byTarget.get(workload) ?? []) {
      reading.workload = null;
      wake(this.state, this.state.byObject.get(refOf(reading.autoscaler)) as SyncLoop, this.#cluster.now);
    }
  }

  #read() {
    if (this.#readings) return this.#readings;
    const { objects, settings } = this.#cluster;
    const byObject = new Map<Ref, Reading>();
    for (const rivals of groupBy(objects.all('HorizontalPodAutoscaler'), (each) => each.target).values())
      for (const autoscaler of rivals)
        byObject.set(refOf(autoscaler), {
          autoscaler,
          sources: autoscaler.metrics.map((metric) => sourceOf(settings, autoscaler, metric)),
          tolerates: toleratorOf(tolerancesOf(autoscaler, settings)),
          ambiguous: rivals.length > 1,
          workload: null,
        });
    return (this.#readings = { byObject, byTarget: groupBy([...byObject.values()], (each) => each.autoscaler.target) });
  }

  #workloadOf(reading: Reading) {
    const cluster = this.#cluster;
    if (reading.workload && reading.workload.pods.until > cluster.now) return reading.workload;
    const { target } = reading.autoscaler;
    const object = cluster.objects.find(target);
    return (reading.workload = {
      replicas: object && 'replicas' in object ? object.replicas : null,
      pods: groupPods(podsOfWorkload(cluster, target), cluster.settings, cluster.now),
    });
  }

  /** Returns the time until which further syncs would only repeat this one. */
  #sync(loop: SyncLoop, ref: Ref): Millis {
    const { now, settings } = this.#cluster;
    const reading = this.#read().byObject.get(ref) as Reading;
    const { autoscaler, tolerates, ambiguous } = reading;
    const { target, behavior } = autoscaler;
    const { replicas, pods } = this.#workloadOf(reading);
    if (loop.recommended !== null) loop.recommendations.set(loop.recommended, now - loop.period);
    loop.recommended = null;
    if (replicas === null) {
      this.#report(loop, ref, 'FailedGetScale', `${target} not found`);
      return NEVER;
    }
    // The count that it first finds stands as a recommendation, so a new autoscaler does not scale down at once.
    if (loop.recommendations.size === 0) loop.recommendations.set(replicas, now);
    const samples = reading.sources.map((source) => source(now));
    const downscaleWindow = settings.controllerManager['horizontal-pod-autoscaler-downscale-stabilization'];
    const totals = samples.map(({ total }) => total);
    const inputs = { now, replicas, downscaleWindow, pods, tolerates, totals, ambiguous };
    const sync = decide(autoscaler, loop, inputs);
    if (this.#observer?.autoscaler === ref) this.#observer.synced(sync);
    this.#reportFailure(loop, ref, sync);
    const hold = holdOf(sync, autoscaler);
    if (hold !== loop.hold) this.onHold?.(target);
    loop.hold = hold;
    if (sync.leader) recordRecommendation(behavior, loop, (loop.recommended = sync.leader.replicas), inputs);
    if (sync.to !== replicas) {
      if (behavior) recordRescale(behavior, loop, sync.to, inputs);
      this.#cluster.event(SOURCE, 'SuccessfulRescale', ref, `New size: ${sync.to}; reason: ${rescaleReason(sync)}`);
      scale(this.#controllers, target, sync.to);
      return now;
    }
    if (ambiguous || (sync.leader && this.#remembersChange(loop, autoscaler))) return now;
    return samples.reduce((until, sample) => Math.min(until, sample.until), pods.until);
  }

  /** Whether a window or a policy's period still holds something that time alone will take out of it. */
  #remembersChange(loop: SyncLoop, { behavior }: HorizontalPodAutoscaler): boolean {
    if (loop.recommendations.size > 1) return true;
    if (!behavior) return false;
    const since = this.#cluster.now - Math.max(longestPeriod(behavior.scaleUp), longestPeriod(behavior.scaleDown));
    return [...loop.scaleUp, ...loop.scaleDown].some(({ at }) => at > since);
  }

  #reportFailure(loop: SyncLoop, ref: Ref, { outcome, metrics }: Sync): void {
    if (outcome === 'ambiguous')
      return this.#report(loop, ref, 'AmbiguousSelector', 'pods by selector are controlled by multiple HPAs');
    for (const each of metrics) {
      if (!('error' in each) || each.error === null) continue;
      const { type, name, targetType } = each.metric;
      const what = `${name} ${targetType === 'Utilization' ? 'utilization' : 'usage'}`;
      return this.#report(loop, ref, `FailedGet${type}Metric`, `failed to get ${what}: ${each.error}`);
    }
    loop.failure = '';
  }

  #report(loop: SyncLoop, ref: Ref, reason: string, message: string): void {
    if (loop.failure !== message) this.#cluster.event(SOURCE, reason, ref, message);
    loop.failure = message;
  }
}
