import type { Cluster } from '../../cluster/cluster.ts';
import type { Journal, LoggedEvent, Note } from '../../cluster/journal.ts';
import { workloadRefOf } from '../../cluster/ownership.ts';
import { isTerminating, podRef, type Pod } from '../../cluster/pod.ts';
import type { Labels } from '../../kube/labels.ts';
import { ownerRefOf, type Ref } from '../../kube/meta.ts';
import type { Node } from '../../kube/node.ts';
import type { Millis } from '../../kube/time.ts';
import type { TimedNote } from '../backoffSpans.ts';
import type { Simulation } from '../simulation.ts';

/** The most entries of all kinds that a record holds, at some 150 bytes each. Past it the board goes on, and the charts and the log end. */
const RECORD_LIMIT = 1_000_000;

/** A pod that is not terminating came to, or left, a node with these labels; null labels stand for Pending. */
export interface PlacementChange {
  readonly time: Millis;
  readonly revision: number;
  readonly labels: Labels | null;
  readonly change: 1 | -1;
}

export interface SizeSample {
  readonly time: Millis;
  readonly nodes: number;
  readonly costPerHour: number;
}

function dropAfter(entries: { time: Millis }[], time: Millis): void {
  entries.length = entries.findLastIndex((entry) => entry.time <= time) + 1;
}

/** What the charts and the event log need of one pass through the whole run. */
export class RunRecord implements Journal {
  readonly events: LoggedEvent[] = [];
  readonly notes: TimedNote[] = [];
  readonly placements = new Map<Ref, PlacementChange[]>();
  readonly sizes: SizeSample[] = [];
  /** The instants at which something visible happened. */
  readonly stops: { readonly time: Millis }[] = [];
  /** Each pod's workload, so that the log can still be filtered once the pod is gone. */
  readonly workloadOfPod = new Map<Ref, Ref>();
  /** When the record filled up, if it did. */
  fullAt: Millis | null = null;
  readonly #workloadOfOwner = new Map<Ref, Ref>();
  #entries = 0;
  #seen = { version: -1, entries: 0, faults: 0 };

  event(event: LoggedEvent): void {
    this.#add(this.events, event);
  }

  note(time: Millis, note: Note): void {
    this.#add(this.notes, { ...note, time });
  }

  follow(simulation: Simulation): void {
    const { cluster } = simulation;
    simulation.watch({
      pod: (before, after) => this.#podChanged(cluster, before, after),
      node: (before, after) => this.#nodeChanged(cluster, before, after),
    });
  }

  instantEnded({ cluster, cloud, scenario }: Simulation): void {
    const faults = cloud.activeFaults().length;
    const eventPlayed = scenario.events.some(({ at }) => at === cluster.now);
    const { version, entries, faults: faultsBefore } = this.#seen;
    if (!eventPlayed && cluster.version === version && this.#entries === entries && faults === faultsBefore) return;
    const sample = { time: cluster.now, nodes: cluster.nodes.length, costPerHour: cloud.costPerHour() };
    const last = this.sizes.at(-1);
    if (last?.nodes !== sample.nodes || last.costPerHour !== sample.costPerHour) this.#add(this.sizes, sample);
    this.#add(this.stops, { time: cluster.now });
    this.#seen = { version: cluster.version, entries: this.#entries, faults };
  }

  /** Forgets all that is still to come for a run that has just resumed. */
  rewind({ cluster: { now: time, version }, cloud }: Simulation): void {
    const lists = [this.events, this.notes, this.sizes, this.stops, ...this.placements.values()];
    for (const list of lists) dropAfter(list, time);
    this.#entries = lists.reduce((sum, list) => sum + list.length, 0);
    this.#seen = { version, entries: this.#entries, faults: cloud.activeFaults().length };
    if (this.#entries < RECORD_LIMIT) this.fullAt = null;
  }

  #add<Entry extends { time: Millis }>(list: Entry[], entry: Entry): void {
    if (this.#entries >= RECORD_LIMIT) this.fullAt ??= entry.time;
    else {
      list.push(entry);
      this.#entries++;
    }
  }

  #podChanged(cluster: Cluster, before: Pod | undefined, after: Pod | undefined): void {
    if (
      before &&
      after &&
      before.node === after.node &&
      before.deletedAt === after.deletedAt &&
      before.owner === after.owner
    )
      return;
    if (after && !before && this.fullAt === null)
      this.workloadOfPod.set(podRef(after), this.#workloadOf(cluster, after));
    for (const [pod, change] of [
      [before, -1],
      [after, 1],
    ] as const) {
      const labels = pod?.node === null ? null : cluster.node(pod?.node ?? null)?.node.labels;
      if (pod && labels !== undefined) this.#place(cluster, pod, labels, change);
    }
  }

  #nodeChanged(cluster: Cluster, before: Node | undefined, after: Node | undefined): void {
    if (!after || before?.labels === after.labels) return;
    for (const pod of cluster.node(after.name)?.pods ?? []) {
      if (before) this.#place(cluster, pod, before.labels, -1);
      this.#place(cluster, pod, after.labels, 1);
    }
  }

  #place(cluster: Cluster, pod: Pod, labels: Labels | null, change: 1 | -1): void {
    if (isTerminating(pod)) return;
    const workload = this.#workloadOf(cluster, pod);
    let placements = this.placements.get(workload);
    if (!placements) this.placements.set(workload, (placements = []));
    this.#add(placements, { time: cluster.now, revision: pod.revision, labels, change });
  }

  /** Remembered, because a ReplicaSet may be gone before its pods are. */
  #workloadOf(cluster: Cluster, pod: Pod): Ref {
    const owner = ownerRefOf(pod);
    if (owner === null) return podRef(pod);
    let workload = this.#workloadOfOwner.get(owner);
    if (workload === undefined) this.#workloadOfOwner.set(owner, (workload = workloadRefOf(cluster, pod)));
    return workload;
  }
}
