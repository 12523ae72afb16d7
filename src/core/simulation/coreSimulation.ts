import { ClusterAutoscaler } from '../autoscaler/clusterAutoscaler.ts';
import { SimulatedCloud } from '../cloud/simulatedCloud.ts';
import type { Actor } from '../cluster/actor.ts';
import { Cluster, type ClusterSnapshot, type Watcher } from '../cluster/cluster.ts';
import { SILENT_JOURNAL, type Journal } from '../cluster/journal.ts';
import { populate } from '../cluster/populate.ts';
import { Controllers } from '../controllers/controllers.ts';
import { LimitError } from '../kube/limits.ts';
import type { Action, Scenario } from '../kube/scenario.ts';
import { formatDuration, NEVER, type Millis } from '../kube/time.ts';
import { Scheduler } from '../scheduler/scheduler.ts';
import { NO_KARPENTER, type KarpenterClass, type KarpenterSeat } from './karpenterSeat.ts';
import { moveNode, movePod } from './moves.ts';

// Browsers and Node both have it, but the language's own library does not declare it.
declare function structuredClone<Value>(value: Value): Value;

/** Actors that still undo each other after this many rounds in one instant never will stop. */
const MAX_ROUNDS = 100_000;

type ActorStates = {
  readonly [Name in 'cloud' | 'controllers' | 'scheduler' | 'autoscaler' | 'karpenter']: CoreSimulation[Name]['state'];
};

/** A run between two instants. It can be resumed any number of times. */
export interface Checkpoint {
  readonly cluster: ClusterSnapshot;
  readonly actors: ActorStates;
  readonly eventsPlayed: number;
}

export interface SimulationOptions {
  readonly journal?: Journal;
  readonly from?: Checkpoint;
}

/**
 * Wires the actors to one cluster, and moves its clock from one instant with work to the next. It does not import
 * Karpenter, which the page loads only for a scenario that has a pool; everything else uses `Simulation`.
 */
export class CoreSimulation {
  readonly scenario: Scenario;
  readonly cluster: Cluster;
  readonly cloud: SimulatedCloud;
  readonly controllers: Controllers;
  readonly scheduler: Scheduler;
  readonly autoscaler: ClusterAutoscaler;
  readonly karpenter: KarpenterSeat;
  /** How many instants this copy has played. */
  instants = 0;
  readonly #actors: readonly Actor[];
  #eventsPlayed: number;
  #begun: boolean;

  constructor(
    scenario: Scenario,
    { journal = SILENT_JOURNAL, from }: SimulationOptions = {},
    Karpenter?: KarpenterClass,
  ) {
    const saved = from && structuredClone(from.actors);
    const cluster = new Cluster(scenario.settings, from?.cluster);
    cluster.journal = journal;
    this.scenario = scenario;
    this.cluster = cluster;
    this.cloud = new SimulatedCloud(cluster, saved?.cloud);
    this.controllers = new Controllers(cluster, saved?.controllers);
    this.scheduler = new Scheduler(cluster, saved?.scheduler);
    this.autoscaler = new ClusterAutoscaler(cluster, this.cloud.provider, saved?.autoscaler);
    this.karpenter = Karpenter
      ? new Karpenter(cluster, this.cloud.launcher, saved?.karpenter ?? undefined)
      : NO_KARPENTER;
    this.#actors = [this.cloud, this.controllers, this.scheduler, this.autoscaler, this.karpenter];
    this.#eventsPlayed = from?.eventsPlayed ?? 0;
    this.#begun = from !== undefined;
  }

  watch(watcher: Watcher): this {
    this.cluster.watch(watcher);
    return this;
  }

  /** When the next instant with work is; `NEVER` if there is none. */
  nextInstant(): Millis {
    if (!this.#begun) return 0;
    return Math.min(this.scenario.events[this.#eventsPlayed]?.at ?? NEVER, this.#nextWake());
  }

  /** Plays the next instant, all of it. */
  step(): void {
    this.cluster.now = this.nextInstant();
    this.instants++;
    if (!this.#begun) {
      this.#begun = true;
      populate(this.cluster, this.scenario.objects);
      this.#settle();
    }
    this.#fireTimers();
    this.#playEvents();
    for (let round = 0; ; round++) {
      this.#guard(round);
      this.#settle();
      const { version } = this.cluster;
      this.autoscaler.reconcile();
      this.karpenter.reconcile();
      if (this.cluster.version === version && this.#nextWake() > this.cluster.now) return;
      this.#fireTimers();
    }
  }

  /** The state at `time` includes all of `time`. */
  runUntil(time: Millis): this {
    while (this.nextInstant() <= time) this.step();
    this.cluster.now = Math.max(this.cluster.now, time);
    return this;
  }

  checkpoint(): Checkpoint {
    const { cloud, controllers, scheduler, autoscaler, karpenter } = this;
    const actors = {
      cloud: cloud.state,
      controllers: controllers.state,
      scheduler: scheduler.state,
      autoscaler: autoscaler.state,
      karpenter: karpenter.state,
    };
    return { cluster: this.cluster.snapshot(), actors: structuredClone(actors), eventsPlayed: this.#eventsPlayed };
  }

  #nextWake(): Millis {
    let wake = NEVER;
    for (const actor of this.#actors) wake = Math.min(wake, actor.nextWake());
    return Math.max(wake, this.cluster.now);
  }

  #fireTimers(): void {
    for (const actor of this.#actors) actor.fireTimers?.();
  }

  #settle(): void {
    for (let round = 0, version = -1; version !== this.cluster.version; round++) {
      this.#guard(round);
      version = this.cluster.version;
      this.cloud.reconcile();
      this.controllers.reconcile();
      this.scheduler.reconcile();
    }
  }

  #guard(round: number): void {
    if (round > MAX_ROUNDS)
      throw new LimitError(
        `The cluster never settles at ${formatDuration(this.cluster.now)}: something is made and removed without end.`,
      );
  }

  #playEvents(): void {
    const { events } = this.scenario;
    for (
      let event = events[this.#eventsPlayed];
      event && event.at <= this.cluster.now;
      event = events[++this.#eventsPlayed]
    ) {
      const why = this.#act(event.action);
      if (why === null) continue;
      this.cluster.note({ type: 'skipped', index: event.index, why });
      this.cluster.event(
        'skewlab',
        'Skipped',
        `Scenario/${this.scenario.name}`,
        `The ${event.action.type} event was skipped: ${why}`,
      );
    }
  }

  /** Returns why the action is skipped, or null. */
  #act(action: Action): string | null {
    switch (action.type) {
      case 'movePod':
        return movePod(this.cluster, action.pod, action.node);
      case 'moveNode':
        return moveNode(this.cluster, action.node, action.zone);
      case 'interrupt':
        return this.cloud.interrupt(action.node);
      case 'cloudFault':
        this.cloud.addFault(action.fault);
        return null;
      case 'outage':
        if (action.zone === null) return this.controllers.act(action);
        // A zone with no nodes can still be out: its launches fail.
        this.cloud.addFault({ kind: action.launches, zone: action.zone, lasts: action.lasts });
        this.controllers.act(action);
        return null;
      default:
        return this.controllers.act(action as Parameters<Controllers['act']>[0]);
    }
  }
}
