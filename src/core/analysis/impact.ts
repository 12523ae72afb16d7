import { budgetStatus, evictionRefusal } from '../cluster/budgets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { workloadRefOf, zoneOfPod } from '../cluster/ownership.ts';
import { ownerRefOf, parseRef, type Ref } from '../kube/meta.ts';
import type { Stress } from '../kube/stress.ts';
import { MINUTE, type Millis } from '../kube/time.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { isRollingOut, ownPods } from './fixes/trouble.ts';
import { obstacleOf } from './obstacle.ts';
import { type Placement } from './placement.ts';
import { PodStatusCounts } from './podStatusCounts.ts';
import { allOf, capitalised, listed } from './words.ts';

/** A lost node is noticed only after a while, and that wait is part of the recovery. */
export const NOTICED_WITHIN = 2 * MINUTE;

/** What one stress did to one workload. */
export interface Impact {
  readonly workload: Ref;
  /** Its replicas and its Ready pods just before. */
  readonly wanted: number;
  readonly before: number;
  readonly lowestReady: number;
  readonly lowestAt: Millis;
  /** Its longest spell with fewer Ready or more Pending pods than before: 0 without one, null if one lasts to the end. */
  readonly recovery: Millis | null;
  /** Its pods were still on a node when that node's turn to drain ran out. */
  readonly blocksDrain: boolean;
  /** Null for a workload that is not known to vote. */
  readonly quorum: 'kept' | 'lost' | null;
  /** In a sentence or two. Null when nothing is amiss. */
  readonly cause: string | null;
}

interface Track {
  readonly placement: Placement;
  readonly pendingBefore: number;
  lowestReady: number;
  lowestAt: Millis;
  longest: Millis;
  /** Why it outlasted a node's turn to drain. */
  blocked: string | null;
}

/** Why it had fewer Ready pods. `cluster` is as it was before the stress. */
function lossOf(cluster: Cluster, stress: Stress, { placement: { ready }, lowestReady }: Track): string {
  const lost = ready.length - lowestReady;
  const share = (count: number) =>
    ready.length === 1
      ? 'its one pod was'
      : `${count === ready.length ? allOf(count) : count} of its ${count === ready.length ? '' : `${ready.length} `}pods ${count === 1 ? 'was' : 'were'}`;
  if (stress.type === 'rollout') return `${share(lost)} stopped before new ones were Ready`;
  const there = ready.filter((pod) =>
    stress.type === 'nodeLoss'
      ? pod.node === stress.node
      : stress.type === 'zoneLoss' && zoneOfPod(cluster, pod) === stress.zone,
  );
  if (there.length === 0) return `${share(lost)} evicted${lost > 1 ? ' at once' : ''}`;
  return `${share(there.length)} ${stress.type === 'nodeLoss' ? 'on that node' : 'in that zone'}`;
}

function quorumWords({ placement: { voting }, lowestReady }: Track): string {
  if (!voting) return '';
  if (lowestReady >= voting.majority) return voting.known ? `, and ${lowestReady} keep its quorum` : '';
  return `, and a quorum needs ${voting.majority}${voting.known ? '' : ', if its members vote'}`;
}

/** Follows every workload through a run. */
export class ImpactWatch {
  readonly #simulation: Simulation;
  readonly #stress: Stress;
  readonly #start: Millis;
  readonly #counts: PodStatusCounts;
  readonly #tracks: Map<Ref, Track>;
  readonly #troubledSince = new Map<Ref, Millis>();

  constructor(simulation: Simulation, stress: Stress, placements: readonly Placement[], start: Millis) {
    this.#simulation = simulation;
    this.#stress = stress;
    this.#start = start;
    this.#counts = new PodStatusCounts(simulation.cluster);
    this.#tracks = new Map(
      placements.map((placement) => {
        const { ready, pending } = this.#counts.of(placement.ref);
        return [
          placement.ref,
          { placement, pendingBefore: pending, lowestReady: ready, lowestAt: start, longest: 0, blocked: null },
        ];
      }),
    );
  }

  get isOver(): boolean {
    return this.#troubledSince.size === 0;
  }

  /** After each instant. */
  observe(): void {
    const { cluster } = this.#simulation;
    const { now } = cluster;
    for (const workload of new Set([...this.#counts.takeChanged(), ...this.#refused()])) {
      const [track, { ready, pending }] = [this.#tracks.get(workload), this.#counts.of(workload)];
      if (!track) continue;
      if (ready < track.lowestReady) Object.assign(track, { lowestReady: ready, lowestAt: now });
      const since = this.#troubledSince.get(workload);
      const isTroubled =
        ready < track.placement.ready.length ||
        pending > track.pendingBefore ||
        (this.#stress.type === 'rollout' && isRollingOut(this.#simulation, workload));
      if (isTroubled && since === undefined) {
        const isFirstLoss =
          track.longest === 0 && this.#stress.type.endsWith('Loss') && now - this.#start < NOTICED_WITHIN;
        this.#troubledSince.set(workload, isFirstLoss ? this.#start : now);
      } else if (!isTroubled && since !== undefined) {
        track.longest = Math.max(track.longest, now - since);
        this.#troubledSince.delete(workload);
      }
    }
  }

  /** A refusal changes no pod. */
  #refused(): Ref[] {
    const { cluster, controllers } = this.#simulation;
    return Array.from(controllers.state.refusals.keys(), (ref) => {
      const set = cluster.objects.find(ref);
      return (set?.kind === 'ReplicaSet' && ownerRefOf(set)) || ref;
    });
  }

  /** Called when a node's drain times out: notes why each workload still has a pod there. */
  noteBlockers(node: string): void {
    const { cluster } = this.#simulation;
    for (const pod of ownPods(cluster.node(node))) {
      const track = this.#tracks.get(workloadRefOf(cluster, pod));
      const refusing = evictionRefusal(cluster, pod)?.budgets ?? [];
      const budgets = refusing.map(({ name }) => name);
      const { kind, name } = parseRef((refusing[0] && budgetStatus(cluster, refusing[0]).unscalable) ?? '');
      const failure = name ? `, since the ${kind} ${name} fails its sum` : '';
      const hold =
        budgets.length > 1
          ? `the budgets ${listed(budgets)} each select it`
          : `the budget ${budgets[0]} allows no eviction${failure}`;
      if (track) track.blocked ??= `a pod stays on ${node}${budgets.length > 0 ? `, because ${hold}` : ''}`;
    }
  }

  /** `earlier` is the cluster as it was before the stress. */
  impacts(earlier: Cluster): Impact[] {
    return Array.from(this.#tracks, ([workload, track]) => {
      const { placement, lowestReady, lowestAt, longest, blocked } = track;
      const [{ wanted, voting }, before] = [placement, placement.ready.length];
      const isStuck = this.#troubledSince.has(workload);
      const obstacle = isStuck || before < wanted ? obstacleOf(this.#simulation, workload) : null;
      const because = obstacle ? `, because ${obstacle.because}` : '';
      const clauses = [
        before < wanted &&
          `${before || 'none'} of its ${wanted} pods ${before > 1 ? 'were' : 'was'} Ready to begin with${isStuck ? '' : because}`,
        lowestReady < before && lossOf(earlier, this.#stress, track) + quorumWords(track),
        blocked,
        isStuck && `it does not recover${because}`,
      ];
      return {
        workload,
        wanted,
        before,
        lowestReady,
        lowestAt,
        recovery: isStuck ? null : longest,
        blocksDrain: blocked !== null,
        quorum: voting?.known ? (lowestReady < voting.majority ? 'lost' : 'kept') : null,
        cause: clauses.flatMap((clause) => (clause ? `${capitalised(clause)}.` : [])).join(' ') || null,
      };
    });
  }
}
