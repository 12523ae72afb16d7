import type { NodeStage } from '../../cluster/journal.ts';
import { NODE_POOL } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import type { AutoscalingContext } from '../context.ts';
import type { AutoscalerState } from '../state.ts';

/** Karpenter gives the account of its own nodes. */
export const isKarpenters = ({ labels }: Node): boolean => labels.has(NODE_POOL);

export function stageOf(state: AutoscalerState, node: string): Exclude<NodeStage, 'booting' | 'gone'> {
  if (state.deletions.has(node)) return 'draining';
  const reason = state.verdicts.get(node)?.reason ?? null;
  if (reason === 'NotUnneededLongEnough' || reason === 'NotUnreadyLongEnough') return 'unneeded';
  if (reason === null) return state.unneeded.has(node) ? 'unneeded' : 'needed';
  return reason === 'NotUnderutilized' ? 'needed' : 'unremovable';
}

/** Notes each node whose stage, reason or deadline has changed. */
export function noteStages({ cluster, state }: AutoscalingContext): void {
  for (const { name, node } of cluster.nodes) {
    if (isKarpenters(node)) continue;
    const stage = stageOf(state, name);
    const verdict = stage === 'unremovable' ? state.verdicts.get(name) : undefined;
    const reason = verdict?.block?.reason ?? verdict?.reason ?? undefined;
    const until = verdict?.until;
    const last = state.lanes.get(name);
    if (last?.stage === stage && last.reason === reason && last.until === until) continue;
    state.lanes.set(name, { stage, reason, until });
    cluster.note({ type: 'nodeStage', node: name, stage, reason, until });
  }
}
