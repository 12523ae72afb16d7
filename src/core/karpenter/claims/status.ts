import type { NodeStage } from '../../cluster/journal.ts';
import type { Context } from '../context.ts';
import type { DeletionCause, Claim, DisruptionStatus } from '../state.ts';

export const CAUSE_WORDS: Record<DeletionCause, string> = {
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
  pod: string | null = null,
): void {
  const shown: DisruptionStatus['stage'] = stage === 'draining' ? stage : stage === 'unneeded' ? 'candidate' : 'kept';
  const { status } = claim;
  const isSame = status?.stage === shown && status.reason === reason && status.until === until;
  if (!isSame || status.pod !== pod) claim.status = { stage: shown, reason, until, pod };
  if (isSame) return;
  cluster.note({ type: 'nodeStage', node: claim.name, stage, reason, ...(until !== null && { until }) });
}
