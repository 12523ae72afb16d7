import type { NodeStage } from '../../cluster/journal.ts';
import type { Context } from '../context.ts';
import type { Cause, Claim, DisruptionStatus } from '../state.ts';

export const CAUSE_WORDS: Record<Cause, string> = {
  Empty: 'empty',
  Drifted: 'drifted',
  Underutilized: 'underused',
  Expired: 'expired',
  Interrupted: 'spot interruption',
  PoolDeleted: 'pool deleted',
};

/** Tells the charts too, when something has changed. */
export function setStatus(
  { cluster }: Context,
  claim: Claim,
  stage: NodeStage,
  reason: string,
  until: number | null = null,
): void {
  const shown: DisruptionStatus['stage'] = stage === 'draining' ? stage : stage === 'unneeded' ? 'candidate' : 'kept';
  const { status } = claim;
  if (status?.stage === shown && status.reason === reason && status.until === until) return;
  claim.status = { stage: shown, reason, until };
  cluster.note({ type: 'nodeStage', node: claim.name, stage, reason, ...(until !== null && { until }) });
}
