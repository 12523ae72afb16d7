import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Millis } from '../../kube/time.ts';
import type { Group, Loop } from '../context.ts';
import { waitFlagOf } from '../marks.ts';
import type { LoopSnapshot } from '../snapshot.ts';
import type { UnneededNode } from '../state.ts';
import { podsToMove, RemainingBudgets } from './blockingPods.ts';
import { screen } from './eligibility.ts';
import { simulateRemovals } from './simulation.ts';

/** Empty nodes, then those that were unneeded before, then the rest. */
function inTurn(loop: Loop, candidates: readonly NodeInfo[]): NodeInfo[] {
  const budgets = new RemainingBudgets(loop.cluster);
  const earlier = new Map([...loop.state.unneeded.keys()].map((name, index) => [name, index]));
  return candidates
    .map((info) => {
      const occupied = info.pods.some((pod) => {
        const { block, moving } = podsToMove(loop, [pod], budgets);
        return block !== null || moving.length > 0;
      });
      return { info, occupied: Number(occupied), rank: earlier.get(info.name) ?? earlier.size };
    })
    .sort((a, b) => a.occupied - b.occupied || a.rank - b.rank)
    .map(({ info }) => info);
}

function forgetExpired({ state, clock, cluster }: Loop): void {
  for (const [name, { until = 0 }] of state.remembered)
    if (!cluster.node(name) || clock.hasReached(until)) state.remembered.delete(name);
}

function unneededAmong(loop: Loop, snapshot: LoopSnapshot, candidates: readonly NodeInfo[]) {
  const { state, clock, flags } = loop;
  const unneeded = new Map<string, UnneededNode>();
  if (candidates.length === 0) return unneeded;
  const queue = inTurn(loop, candidates);
  const limit = state.unneeded.size + 2 * flags['max-scale-down-parallelism'];
  for (const [index, { moves, reason, block, pod }] of simulateRemovals(loop, snapshot, queue, limit).entries()) {
    if (unneeded.size >= limit) break;
    const { name, node } = queue[index]!;
    const until = moves ? undefined : clock.now + flags['unremovable-node-recheck-timeout'];
    const verdict = { reason, utilization: state.verdicts.get(name)?.utilization, block, pod, until };
    if (moves) {
      const group = loop.groupOf.get(name) as Group;
      const wait = group.flags[waitFlagOf(node)];
      unneeded.set(name, { group: group.id, since: state.unneeded.get(name)?.since ?? clock.now, wait, moves });
    } else {
      state.remembered.set(name, verdict);
      clock.wakeAt(until as Millis);
      // From the next loop on it counts as staying, which can change where other nodes' pods would go.
      if (queue.length > 1) clock.needNextLoop();
    }
    state.verdicts.set(name, verdict);
  }
  return unneeded;
}

/** Judges every node afresh, and keeps the clocks of those that are still unneeded. For use in the snapshot. */
export function findUnneeded(loop: Loop, snapshot: LoopSnapshot): void {
  const { state, clock } = loop;
  forgetExpired(loop);
  state.verdicts = new Map();
  const candidates = snapshot.real.filter((info) => {
    const verdict = screen(loop, info);
    state.verdicts.set(info.name, verdict);
    return verdict.reason === null;
  });
  const before = [...state.unneeded.keys()];
  state.unneeded = unneededAmong(loop, snapshot, candidates);
  const after = [...state.unneeded.keys()];
  if (before.length !== after.length || before.some((name, index) => name !== after[index])) clock.needNextLoop();
}
