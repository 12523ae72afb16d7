import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { addTaint } from '../../cluster/nodeOperations.ts';
import type { Pod } from '../../cluster/pod.ts';
import { LoopClock } from '../../cluster/skipping.ts';
import { taintOf, TO_BE_DELETED } from '../../kube/taints.ts';
import type { Millis } from '../../kube/time.ts';
import { countsByTaints } from '../../scheduler/fit.ts';
import type { Loop } from '../context.ts';
import { NodeSearch, type LoopSnapshot } from '../snapshot.ts';
import { podsToMove, RemainingBudgets } from './blockingPods.ts';
import type { PodMove, Verdict } from './verdict.ts';

/** With `moves`, the node can go. */
export type RemovalOutcome = Verdict & { readonly moves?: readonly PodMove[] };

/** One pass of the simulation: each node that it finds unneeded is gone for the nodes after it. */
class RemovalSimulation {
  readonly #loop: Loop;
  readonly #nodes: readonly NodeInfo[];
  readonly #budgets: RemainingBudgets;
  readonly #gone = new Set<NodeInfo>();
  /** Gone, but still in the cluster: that shows only once a pod has to move. */
  readonly #going: NodeInfo[] = [];
  readonly #staying: NodeSearch;
  readonly #candidates: NodeSearch;

  constructor(loop: Loop, nodes: readonly NodeInfo[], candidates: readonly NodeInfo[]) {
    const mayGo = new Set(candidates);
    const staying = nodes.filter((info) => !mayGo.has(info));
    this.#loop = loop;
    this.#nodes = nodes;
    this.#budgets = new RemainingBudgets(loop.cluster);
    // Any node that fits will do. Trying the likeliest to stay first spares a pod from being moved twice.
    this.#staying = new NodeSearch(loop.cluster, staying, 'rotate');
    this.#candidates = new NodeSearch(loop.cluster, candidates.toReversed(), 'pack');
  }

  remove(info: NodeInfo): RemovalOutcome {
    const { cluster } = this.#loop;
    const { block, moving, finishing } = podsToMove(this.#loop, info.pods, this.#budgets);
    if (block) return { reason: 'BlockedByPod', block };
    const { taints } = info.node;
    const moves = this.#move(info, moving);
    const unplaced = moving[moves.length];
    if (unplaced) {
      // Undone by hand, since a nested trial would have every success made twice.
      moving.forEach((pod, index) => cluster.shift(pod, cluster.node(moves[index]?.to ?? null) ?? null, info));
      cluster.updateNode(info.name, { taints });
      return { reason: 'NoPlaceToMovePods', pod: unplaced.key };
    }
    for (const pod of moving) this.#budgets.charge(pod);
    this.#going.push(info);
    this.#gone.add(info);
    return { reason: null, moves, pod: finishing[0]?.key };
  }

  /** Stops at the first pod with no place. */
  #move(from: NodeInfo, pods: readonly Pod[]): PodMove[] {
    const { cluster, observer } = this.#loop;
    const isOpen = (info: NodeInfo) => info !== from && !this.#gone.has(info);
    if (pods.length === 0) return [];
    for (const info of this.#going.splice(0)) {
      for (const pod of info.pods.toReversed()) cluster.shift(pod, info, null);
      cluster.removeNode(info.name);
    }
    for (const pod of pods.toReversed()) cluster.shift(pod, from, null);
    if (pods.some((pod) => countsByTaints(cluster, pod)))
      addTaint(cluster, from.name, taintOf(TO_BE_DELETED, 'NoSchedule'));
    const moves: PodMove[] = [];
    for (const pod of pods) {
      const to = this.#staying.find(pod, isOpen) ?? this.#candidates.find(pod, isOpen);
      if (!to) {
        observer?.foundNoPlace?.(from.name, pod, this.#nodes.filter(isOpen));
        break;
      }
      cluster.shift(pod, null, to);
      moves.push({ pod: pod.key, to: to.name });
    }
    return moves;
  }
}

function pass(loop: Loop, nodes: readonly NodeInfo[], queue: readonly NodeInfo[], limit: number): RemovalOutcome[] {
  const simulation = new RemovalSimulation(loop, nodes, queue);
  const outcomes: RemovalOutcome[] = [];
  for (let unneeded = 0; unneeded < limit && outcomes.length < queue.length;) {
    const outcome = simulation.remove(queue[outcomes.length]!);
    outcomes.push(outcome);
    if (outcome.moves) unneeded++;
  }
  return outcomes;
}

/** Most loops of a long scale-down only set more soft taints, which no filter reads, so their passes end alike. */
export class LastPass {
  /** How much of the cluster's version is owed to soft taints. */
  softChanges = 0;
  known: {
    readonly version: number;
    readonly until: Millis;
    readonly queue: readonly NodeInfo[];
    readonly limit: number;
    readonly outcomes: readonly RemovalOutcome[];
  } | null = null;
}

/** The outcomes for the first nodes of the queue: at least until `limit` of them can go. */
export function simulateRemovals(
  loop: Loop,
  { real, upcoming }: LoopSnapshot,
  queue: readonly NodeInfo[],
  limit: number,
): readonly RemovalOutcome[] {
  const { cluster, observer } = loop;
  if (!cluster.skipping || observer || upcoming.size > 0) return pass(loop, real, queue, limit);
  const last = cluster.index(LastPass);
  const version = cluster.version - last.softChanges;
  let { known } = last;
  const holds =
    known?.version === version &&
    known.until > cluster.now &&
    known.queue.length === queue.length &&
    known.queue.every((info, index) => info === queue[index]);
  if (!known || !holds || (known.limit < limit && known.outcomes.length < queue.length)) {
    // The limit rises a little with each loop. So a pass that is repeated tries every node, and serves the later loops too.
    const reach = holds ? Infinity : limit;
    const clock = new LoopClock(cluster);
    const outcomes = pass({ ...loop, clock }, real, queue, reach);
    known = last.known = { version, until: clock.quiet.until, queue, limit: reach, outcomes };
  }
  loop.clock.wakeAt(known.until);
  return known.outcomes;
}
