import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { addTaint, removeTaint } from '../../cluster/nodeOperations.ts';
import { DELETION_CANDIDATE, taintOf, TO_BE_DELETED } from '../../kube/taints.ts';
import type { Group, Loop } from '../context.ts';
import { addNodes, breaksFloor, realTotals, type Totals } from '../limits.ts';
import { countsAsReady, hasTaint } from '../marks.ts';
import type { UnneededNode } from '../state.ts';
import { lastDelay } from './delays.ts';
import { beginDeletion, taintDate } from './deletion.ts';
import { LastPass } from './simulation.ts';
import type { UnremovableReason, Verdict } from './verdict.ts';

function reasonToKeep(
  loop: Loop,
  { node }: NodeInfo,
  { since, wait }: UnneededNode,
  left: { readonly spare: number; readonly totals: Totals },
): UnremovableReason | null {
  if (wait > 0 && !loop.clock.isAfter(since + wait))
    return countsAsReady(node) ? 'NotUnneededLongEnough' : 'NotUnreadyLongEnough';
  if (left.spare <= 0) return 'NodeGroupMinSizeReached';
  if (breaksFloor(loop, left.totals, node)) return 'MinimalResourceLimitExceeded';
  return loop.state.verdicts.get(node.name)?.pod === undefined ? null : 'BlockedByOnCompletionPod';
}

/** The deletion stage: the unneeded nodes that may go now. The others get their reason. */
function removableNodes(loop: Loop): [string, UnneededNode][] {
  const { cluster, clock, state } = loop;
  const totals = realTotals(loop);
  const spareNodes = new Map(loop.groups.map(({ id, target, minSize }) => [id, target - minSize]));
  for (const { group } of state.deletions.values()) spareNodes.set(group, (spareNodes.get(group) ?? 0) - 1);
  return [...state.unneeded].filter(([name, unneeded]) => {
    const delay = lastDelay(loop, unneeded.group);
    if (delay && !clock.hasReached(delay.until)) return false;
    const info = cluster.node(name) as NodeInfo;
    // With every timer at 0, a node that brings no help would be bought and removed without end in one instant.
    const justBought = info.node.createdAt === state.groups.get(unneeded.group)?.askedAt;
    if (justBought && !clock.isAfter(info.node.createdAt)) return false;
    const spare = spareNodes.get(unneeded.group) ?? 0;
    const reason = reasonToKeep(loop, info, unneeded, { spare, totals });
    state.verdicts.set(name, { ...state.verdicts.get(name), reason });
    if (reason) return false;
    spareNodes.set(unneeded.group, spare - 1);
    addNodes(totals, info.node, -1);
    return true;
  });
}

/** Begins as many deletions as the parallelism allows, empty nodes first. Returns whether it began any. */
export function removeUnneeded(loop: Loop): boolean {
  const { flags, state } = loop;
  if (state.unneeded.size === 0) return false;
  const removable = removableNodes(loop);
  const drains = [...state.deletions.values()].filter(({ drain }) => drain).length;
  const empty = removable.filter(([, { moves }]) => moves.length === 0);
  const occupied = removable.filter(([, { moves }]) => moves.length > 0);
  const chosen = [...empty, ...occupied.slice(0, Math.max(0, flags['max-drain-parallelism'] - drains))].slice(
    0,
    Math.max(0, flags['max-scale-down-parallelism'] - state.deletions.size),
  );
  for (const [name, { moves }] of chosen) {
    const { utilization } = state.verdicts.get(name) as Required<Verdict>;
    beginDeletion(loop, name, { group: (loop.groupOf.get(name) as Group).id, moves, utilization });
  }
  return chosen.length > 0;
}

/** Lifts the soft taint from nodes that are needed again, then sets it on unneeded ones. */
export function updateSoftTaints(loop: Loop): void {
  const { cluster, state, flags } = loop;
  const wrong = loop.nodes.filter(
    ({ node }) =>
      hasTaint(node, DELETION_CANDIDATE) !== state.unneeded.has(node.name) && !hasTaint(node, TO_BE_DELETED),
  );
  const { version } = cluster;
  wrong.sort((a, b) => Number(state.unneeded.has(a.name)) - Number(state.unneeded.has(b.name)));
  for (const { name } of wrong.slice(0, flags['max-bulk-soft-taint-count'])) {
    if (state.unneeded.has(name))
      addTaint(cluster, name, taintOf(DELETION_CANDIDATE, 'PreferNoSchedule', taintDate(loop)));
    else removeTaint(cluster, name, DELETION_CANDIDATE);
  }
  cluster.index(LastPass).softChanges += cluster.version - version;
}
