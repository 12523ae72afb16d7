import { topWorkloads } from '../cluster/ownership.ts';
import { spreadOf, type Spread } from '../cluster/spread.ts';
import type { ClusterMeasure, WorkloadMeasure } from '../kube/measures.ts';
import { refOf, type Ref } from '../kube/meta.ts';
import type { Scenario } from '../kube/scenario.ts';
import { HOUR, MINUTE, SECOND, type Millis } from '../kube/time.ts';
import { withSeed } from '../simulation/report.ts';
import { Simulation } from '../simulation/simulation.ts';
import { ExpectationWatch, type Breach } from './expectationWatch.ts';
import type { MissedEvent } from './missedEvents.ts';
import { PodStatusCounts, type Headcount } from './podStatusCounts.ts';

export interface WorkloadOutcome extends Readonly<Record<WorkloadMeasure, number | null>> {
  readonly workload: Ref;
  /** At the end, as are `ready` and `pending`. */
  readonly spread: Spread | null;
  readonly ready: number;
  readonly pending: number;
  /** The fewest Ready pods that it fell to, or was held at while it wanted more. Under a load, also those that it grew from. */
  readonly lowestReady: number;
  /** Summed over its pods. */
  readonly pendingSeconds: number;
}

/** What one run came to. */
export interface Outcome extends Readonly<Record<ClusterMeasure, number | null>> {
  readonly seed: number;
  readonly workloads: readonly WorkloadOutcome[];
  readonly pending: number;
  readonly pendingSeconds: number;
  readonly nodes: number;
  readonly costPerHour: number;
  /** The most at any moment. */
  readonly unpricedNodes: number;
  /** One for each of the scenario's expectations; null where it held. */
  readonly breaches: readonly (Breach | null)[];
  readonly missedEvents: readonly MissedEvent[];
}

/** Plays to `end`, and shows `observe` each state with the time for which it lasts. */
export function playStates(simulation: Simulation, end: Millis, observe: (since: Millis, next: Millis) => void): void {
  while (simulation.nextInstant() <= end) {
    simulation.step();
    observe(simulation.cluster.now, simulation.nextInstant());
  }
}

/** A climb that pauses for less than this is only waiting for nodes to boot and pods to start. */
const HELD_FROM = 5 * MINUTE;

/** One workload's counts through a run. */
class Track {
  ready = 0;
  pending = 0;
  lowestReady = Infinity;
  pendingTime: Millis = 0;
  shortTime: Millis = 0;
  #isShort = false;
  #since: Millis = 0;
  /** How long it has wanted more than its present number of Ready pods. */
  #held: Millis = 0;
  /** A load may outrun any climb, so the count that one starts from matters. */
  readonly #underLoad: boolean;

  constructor(underLoad: boolean) {
    this.#underLoad = underLoad;
  }

  advance({ ready, pending }: Headcount, wanted: number, now: Millis): void {
    const lasted = now - this.#since;
    this.pendingTime += this.pending * lasted;
    this.shortTime += this.#isShort ? lasted : 0;
    this.#held = this.#isShort ? this.#held + lasted : 0;
    const stood = this.#underLoad && !this.#isShort && lasted > 0;
    if (this.#held >= HELD_FROM || ready < this.ready || stood)
      this.lowestReady = Math.min(this.lowestReady, this.ready, ready);
    if (ready !== this.ready) this.#held = 0;
    this.ready = ready;
    this.pending = pending;
    this.#isShort = ready < wanted;
    this.#since = now;
  }
}

export function outcomeOf(scenario: Scenario, seed: number): Outcome {
  const watch = new ExpectationWatch(scenario);
  const simulation = new Simulation(withSeed(scenario, seed), { journal: watch });
  const { cluster, cloud } = simulation;
  const end = scenario.settings.duration;
  const podCounts = new PodStatusCounts(cluster);
  const loaded = new Set(scenario.settings.load.map(({ workload }) => workload));
  const tracks = new Map<Ref, Track>();
  const follow = (workload: Ref, now: Millis) => {
    const [track, counts] = [tracks.get(workload) ?? new Track(loaded.has(workload)), podCounts.of(workload)];
    const object = cluster.objects.find(workload);
    track.advance(counts, object && 'replicas' in object ? object.replicas : counts.ready + counts.pending, now);
    tracks.set(workload, track);
    return track;
  };
  let cost = 0;
  let unpricedNodes = 0;
  let pricedNodes: unknown;
  let pendingTime = 0;
  playStates(simulation, end, (since, next) => {
    const lasts = Math.min(next, end) - since;
    cost += (cloud.costPerHour() * lasts) / HOUR;
    pendingTime += podCounts.total.pending * lasts;
    if (pricedNodes !== cluster.nodes) unpricedNodes = Math.max(unpricedNodes, cloud.unpricedNodes());
    pricedNodes = cluster.nodes;
    for (const workload of podCounts.takeChanged()) follow(workload, since);
    watch.observe({ simulation, podCounts, since, next });
  });
  const workloads = topWorkloads(cluster)
    .map(refOf)
    .map((workload) => {
      const track = follow(workload, end);
      const spread = spreadOf(cluster, workload, null);
      const shortfall = simulation.actors.shortfall?.ofWorkload(workload, end);
      return {
        workload,
        spread,
        skew: spread?.skew ?? 0,
        ready: track.ready,
        pending: track.pending,
        lowestReady: Math.min(track.lowestReady, track.ready),
        pendingSeconds: track.pendingTime / SECOND,
        shortSeconds: track.shortTime / SECOND,
        shortOfLoadSeconds: shortfall ? shortfall.time / SECOND : null,
        worstShortfall: shortfall ? 100 * shortfall.worst : null,
      };
    });
  return {
    seed,
    workloads,
    pending: podCounts.total.pending,
    pendingSeconds: pendingTime / SECOND,
    nodes: cluster.nodes.length,
    costPerHour: cloud.costPerHour(),
    cost,
    unpricedNodes,
    breaches: watch.breaches,
    missedEvents: watch.missedEvents.all(),
  };
}
