import type { SimulatedCloud } from '../cloud/simulatedCloud.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { livePods, workloadRefOf } from '../cluster/ownership.ts';
import { isReady, type Pod } from '../cluster/pod.ts';
import type { Actor } from '../cluster/program.ts';
import type { ControllerContext } from '../controllers/context.ts';
import { refusalOf } from '../controllers/explain/progress.ts';
import { isSilent } from '../kube/node.ts';
import type { HpaController } from '../hpa/hpaController.ts';
import { watchWorkloads } from '../hpa/watchWorkloads.ts';
import { groupBy } from '../kube/groupBy.ts';
import type { Load } from '../kube/load.ts';
import type { Ref } from '../kube/meta.ts';
import type { Node } from '../kube/node.ts';
import { selectsNode, STARTUP_ANNOTATION, type PodSpec } from '../kube/pod.ts';
import { isScaler, type Metric } from '../kube/scalers.ts';
import { addSpans, NO_SHORTFALL, POD_STAGES, shortSpans } from '../kube/shortfall.ts';
import type { Hold, PodStage, Shortfall, Supply } from '../kube/shortfall.ts';
import { NEVER, SECOND, type Millis } from '../kube/time.ts';
import { metricReading, podCapacity, scalerOf } from './podCapacity.ts';

interface Gauge {
  supply: Supply | null;
  since: Millis;
  /** Up to `since`. */
  shortfall: Shortfall;
  /** When a Pending pod will have waited for longer than an autoscaler's loop. */
  overdueAt: Millis;
}

const answers = (node: Node | undefined) => node !== undefined && !isSilent(node);

const countsOf = ({ pods, capacity, perPod, coming, hold }: Supply) =>
  [pods, capacity, perPod, hold, ...Object.values(coming)].join();

/** Sets each load against what its workload's pods can serve. It only watches, and changes nothing in the cluster. */
export class ShortfallMeter implements Actor<Gauge[]> {
  /** One for each of the scenario's loads. */
  readonly state: Gauge[];
  readonly #cluster: Cluster;
  readonly #controllers: ControllerContext;
  readonly #cloud: SimulatedCloud;
  readonly #hpa: HpaController | undefined;
  readonly #loadsOf: ReadonlyMap<Ref, readonly number[]>;
  readonly #metrics = new Map<Load, Metric | undefined>();
  /** The loads to look at again. A needless look changes nothing, so no checkpoint needs it. */
  readonly #stale: Set<number>;
  #version = -1;

  constructor(controllers: ControllerContext, cloud: SimulatedCloud, hpa: HpaController | undefined, saved?: Gauge[]) {
    const { cluster } = controllers;
    const { load } = cluster.settings;
    this.state = saved ?? load.map(() => ({ supply: null, since: 0, shortfall: NO_SHORTFALL, overdueAt: NEVER }));
    this.#cluster = cluster;
    this.#controllers = controllers;
    this.#cloud = cloud;
    this.#hpa = hpa;
    this.#loadsOf = groupBy(load.keys(), (index) => load[index]?.workload ?? null);
    this.#stale = new Set(load.keys());
    const changed = (workload: Ref) => this.#loadsOf.get(workload)?.forEach((index) => this.#stale.add(index));
    if (hpa) hpa.onHold = changed;
    watchWorkloads(cluster, changed);
    cluster.watch({
      node: (before, after) => {
        if (answers(before) === answers(after)) return;
        const pods = cluster.node(after?.name ?? null)?.pods ?? cluster.strayPods();
        for (const pod of pods) changed(workloadRefOf(cluster, pod));
      },
      object: (before, after) => {
        const scalers = [before, after].filter((object) => object !== undefined).filter(isScaler);
        if (scalers.length > 0) this.#metrics.clear();
        for (const { target } of scalers) changed(target);
      },
    });
  }

  reconcile(): void {
    const { now, version, skipping } = this.#cluster;
    for (const [index, { supply, overdueAt }] of this.state.entries()) {
      // A Pending pod's stage also turns on the cloud.
      const waits =
        supply && version !== this.#version && supply.coming.boot + supply.coming.loop + supply.coming.noNode;
      // A refusal changes no pod, so no watcher hears of it.
      const refused = this.#controllers.state.refusals.size > 0 || supply?.coming.refused;
      if (!skipping || waits || refused || overdueAt <= now || this.#stale.has(index)) this.#measure(index);
    }
    this.#stale.clear();
    this.#version = version;
  }

  nextWake(): Millis {
    let wake = NEVER;
    for (const { overdueAt } of this.state) wake = Math.min(wake, overdueAt);
    return wake;
  }

  /** From time 0 to `until`, before which nothing more may change. Null when what a pod can serve is not known. */
  ofLoad(index: number, until = this.#cluster.now): Shortfall | null {
    const { supply, since, shortfall } = this.state[index] as Gauge;
    if (!supply || (supply.perPod === null && shortfall.time === 0)) return null;
    return addSpans(shortfall, shortSpans(this.#cluster.settings.load[index] as Load, supply, since, until));
  }

  /** That of the load which it is short of for longest, with the worst share of any. */
  ofWorkload(workload: Ref, until?: Millis): Shortfall | null {
    const all = (this.#loadsOf.get(workload) ?? []).flatMap((index) => this.ofLoad(index, until) ?? []);
    const [longest] = all.toSorted((a, b) => b.time - a.time);
    return longest ? { ...longest, worst: Math.max(...all.map(({ worst }) => worst)) } : null;
  }

  #stageOf(pod: Pod, gauge: Gauge): PodStage | 'serving' {
    const { now, settings, objects } = this.#cluster;
    if (pod.node === null) {
      const booting = this.#cloud.pendingInstances();
      if (pod.nominatedNode !== null) return 'startup';
      if (booting.some((instance) => instance.fault === null && selectsNode(pod.spec, instance))) return 'boot';
      const loop = Math.max(settings.clusterAutoscaler['scan-interval'], settings.karpenter['batch-max-duration']);
      const overdueAt = pod.createdAt + 2 * loop + SECOND;
      if (overdueAt <= now || objects.count('NodeGroup') + objects.count('NodePool') === 0) return 'noNode';
      gauge.overdueAt = Math.min(gauge.overdueAt, overdueAt);
      return 'loop';
    }
    const node = this.#cluster.node(pod.node)?.node;
    if (!answers(node)) return 'lost';
    if (isReady(pod)) return 'serving';
    if (pod.startedAt !== null || /^(never|crash)$/.test(pod.annotations.get(STARTUP_ANNOTATION) ?? '')) return 'lost';
    // The pods that a run begins with stand for ones that were already there.
    return pod.boundAt === 0 ? 'serving' : 'startup';
  }

  #supplyOf(load: Load, gauge: Gauge): Supply {
    const cluster = this.#cluster;
    if (!this.#metrics.has(load)) this.#metrics.set(load, metricReading(cluster, load));
    const metric = this.#metrics.get(load);
    const amountOf = (spec: PodSpec) => podCapacity(load, metric, spec)?.amount ?? null;
    const workload = cluster.objects.find(load.workload);
    const active = livePods(cluster, load.workload);
    const coming = { startup: 0, boot: 0, loop: 0, noNode: 0, lost: 0, refused: 0 };
    const serving = new Map<PodSpec, number>();
    gauge.overdueAt = NEVER;
    for (const pod of active) {
      const stage = this.#stageOf(pod, gauge);
      if (stage === 'serving') serving.set(pod.spec, (serving.get(pod.spec) ?? 0) + 1);
      else coming[stage]++;
    }
    // Pods that are not made yet wait for the others, as in a StatefulSet, unless they were refused.
    const unmade = workload && 'replicas' in workload ? workload.replicas - active.length : 0;
    if (unmade > 0 && refusalOf(this.#controllers, load.workload)) coming.refused = unmade;
    else if (unmade > 0) coming[POD_STAGES.findLast((stage) => coming[stage] > 0) ?? 'lost'] += unmade;
    const spec = active.at(-1)?.spec ?? (workload && 'minReady' in workload ? workload.template.spec : undefined);
    const perPod = spec ? amountOf(spec) : (gauge.supply?.perPod ?? null);
    let [pods, capacity] = [0, 0];
    for (const [each, count] of serving) {
      pods += count;
      capacity += count * (amountOf(each) ?? perPod ?? 0);
    }
    const isAtZero = workload !== undefined && 'replicas' in workload && workload.replicas === 0;
    return { pods, capacity, perPod, coming, hold: metric ? this.#holdOn(load.workload, isAtZero) : 'unscaled' };
  }

  /** An HPA leaves a workload at 0 alone, so only KEDA can activate it. */
  #holdOn(workload: Ref, isAtZero: boolean): Hold | null {
    if (!isAtZero) return this.#hpa ? this.#hpa.holdOn(workload) : 'unscaled';
    const scaler = scalerOf(this.#cluster, workload);
    return scaler?.kind === 'ScaledObject' && !scaler.paused ? 'poll' : 'unscaled';
  }

  #measure(index: number): void {
    const cluster = this.#cluster;
    const gauge = this.state[index] as Gauge;
    const supply = this.#supplyOf(cluster.settings.load[index] as Load, gauge);
    if (gauge.supply && countsOf(gauge.supply) === countsOf(supply)) return;
    Object.assign(gauge, { shortfall: this.ofLoad(index) ?? NO_SHORTFALL, supply, since: cluster.now });
    cluster.note({ type: 'supply', load: index, supply });
  }
}
