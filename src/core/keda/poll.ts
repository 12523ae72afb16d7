import { isResourceMetric, type ScaledObject, type Trigger } from '../kube/scalers.ts';
import { NEVER, type Millis } from '../kube/time.ts';

export interface TriggerReading {
  readonly trigger: Trigger;
  /** Null when the scenario gives it no load. */
  readonly total: number | null;
  readonly active: boolean;
}

/** One poll of one ScaledObject. KEDA itself only takes a workload to and from its idle count; its HPA does the rest. */
export interface Poll {
  readonly from: number;
  readonly to: number;
  /** `unknown`: no trigger is active, but one has no load, and so might be. */
  readonly state: 'paused' | 'active' | 'unknown' | 'cooling' | 'idle' | 'inactive';
  readonly triggers: readonly TriggerReading[];
  /** When the cooldown ends, while it is `cooling`. */
  readonly until: Millis;
}

export function poll(
  object: ScaledObject,
  totals: readonly (number | null)[],
  { now, replicas: from, lastActiveAt }: { now: Millis; replicas: number; lastActiveAt: Millis | null },
): Poll {
  const { minReplicas, idleReplicas } = object;
  // CPU and memory cannot be measured without pods, so they never activate it, and alone they never deactivate it.
  const triggers = object.metrics.flatMap((trigger, index): TriggerReading[] => {
    const total = totals[index] ?? null;
    return isResourceMetric(trigger) ? [] : [{ trigger, total, active: total !== null && total > trigger.activation }];
  });
  const result = (state: Poll['state'], to: number, until = NEVER): Poll => ({ from, to, state, triggers, until });
  if (object.paused) return result('paused', object.pausedReplicas ?? from);
  if (triggers.length === 0 || triggers.some(({ active }) => active))
    return result('active', from === 0 || (idleReplicas !== null && from < minReplicas) ? minReplicas || 1 : from);
  if (triggers.some(({ total }) => total === null)) return result('unknown', Math.max(from, minReplicas));
  if (idleReplicas === null && minReplicas > 0) return result('inactive', Math.max(from, minReplicas));
  const idle = Math.min(from, idleReplicas ?? 0);
  const cooledAt = Math.max(object.createdAt + object.initialCooldown, (lastActiveAt ?? -NEVER) + object.cooldown);
  return from > idle && now < cooledAt ? result('cooling', from, cooledAt) : result('idle', idle);
}
