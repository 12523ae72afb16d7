import type { InstanceError } from '../cloud/cloudProvider.ts';
import type { AutoscalerFlags } from '../kube/flags.ts';
import { afterFailure, backoffEnd, freeFrom } from './backoff.ts';
import type { AutoscalingContext, Group } from './context.ts';

export const missingNodes = ({ target, ready, unready, overdue }: Group): number =>
  Math.max(0, target - ready - unready - overdue.length);

export function isBackedOff({ cluster, clock }: AutoscalingContext, { memory: { backoff } }: Group): boolean {
  return backoff !== null && !clock.hasReached(freeFrom(cluster.settings, backoff));
}

export const upcomingNodes = (context: AutoscalingContext, group: Group): number =>
  group.memory.request && !isBackedOff(context, group) ? missingNodes(group) : 0;

export const tooManyUnready = (flags: AutoscalerFlags, unready: number, total: number): boolean =>
  unready > flags['ok-total-unready-count'] && unready * 100 > flags['max-total-unready-percentage'] * total;

/** Nodes that should be Ready and are not, with no open request to account for them. */
export const unexplainedNodes = ({ target, overdue, memory, ready }: Group): number =>
  target - overdue.length - (memory.request?.count ?? 0) - ready;

export function recordFailure(
  { cluster, clock, flags }: AutoscalingContext,
  { id: group, memory }: Group,
  error: InstanceError,
) {
  const record = afterFailure(cluster.settings, memory.backoff, clock.now, error);
  const { errorClass, errorCode } = error;
  const capped = record.duration >= flags['max-node-group-backoff-duration'];
  memory.backoff = record;
  clock.needNextLoop();
  cluster.note({ type: 'failure', group, ...error });
  cluster.note({ type: 'backoff', group, until: backoffEnd(record), capped, errorClass, errorCode });
}

export function dropBackoff(
  { cluster }: AutoscalingContext,
  { id, memory }: Group,
  cause: 'timeout' | 'success',
): void {
  if (memory.backoff) cluster.note({ type: 'backoffReset', group: id, cause });
  memory.backoff = null;
}
