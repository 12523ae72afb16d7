import type { InstanceError } from '../cloud/cloudProvider.ts';
import type { Settings } from '../kube/scenario.ts';
import type { Millis } from '../kube/time.ts';

export type BackoffSettings = Pick<Settings, 'backoffRule' | 'clusterAutoscaler'>;

export interface BackoffRecord {
  readonly duration: Millis;
  readonly failedAt: Millis;
  readonly failures: number;
  /** The 2018 rule does not keep it. */
  readonly error: InstanceError | null;
}

export const backoffEnd = ({ failedAt, duration }: BackoffRecord): Millis => failedAt + duration;

/** The first moment at which the group may be asked again. */
export function freeFrom({ backoffRule }: BackoffSettings, record: BackoffRecord): Millis {
  // With no length at all, a failing group would be asked without end in one instant.
  return backoffRule === '2018' && record.duration > 0 ? backoffEnd(record) : backoffEnd(record) + 1;
}

/** The record is dropped strictly after this. */
export const resetAt = ({ clusterAutoscaler }: BackoffSettings, { failedAt }: BackoffRecord): Millis =>
  failedAt + clusterAutoscaler['node-group-backoff-reset-timeout'];

/** How long a failure at `now` would back the group off. */
export function nextDuration(settings: BackoffSettings, record: BackoffRecord | null, now: Millis): Millis {
  const flags = settings.clusterAutoscaler;
  const initial = flags['initial-node-group-backoff-duration'];
  if (!record) return initial;
  if (now > backoffEnd(record)) return Math.min(2 * record.duration, flags['max-node-group-backoff-duration']);
  return settings.backoffRule === '2018' ? initial : record.duration;
}

export function afterFailure(
  settings: BackoffSettings,
  record: BackoffRecord | null,
  now: Millis,
  error: InstanceError,
): BackoffRecord {
  return {
    duration: nextDuration(settings, record, now),
    failedAt: now,
    failures: (record?.failures ?? 0) + 1,
    error: settings.backoffRule === '2018' ? null : error,
  };
}
