import type { UpgradeDefaults } from '../catalogue/cloud.ts';
import { resolveShare } from '../kube/meta.ts';
import type { NodeReplacement } from '../kube/scenario.ts';
import { HOUR, type Millis } from '../kube/time.ts';

/** An event's fields, with its cloud's defaults filled in and percentages counted out. */
export interface ReplacementPlan {
  readonly maxSurge: number;
  readonly maxUnavailable: number;
  /** How many nodes may drain at once. */
  readonly maxDraining: number;
  /** Every old node is cordoned before the first is drained. */
  readonly cordonsAll: boolean;
  readonly drainTimeout: Millis;
  readonly onTimeout: NonNullable<NodeReplacement['onTimeout']>;
}

export const NO_CLOUD: UpgradeDefaults = { drainTimeout: HOUR, onTimeout: 'stop' };

export function planOf(
  action: NodeReplacement,
  defaults: UpgradeDefaults,
  nodes: number,
  zones: number,
): ReplacementPlan {
  const { drainTimeout = defaults.drainTimeout, onTimeout = defaults.onTimeout } = action;
  const surge = action.maxSurge && resolveShare(action.maxSurge, nodes, Math.ceil);
  const unavailable = action.maxUnavailable && resolveShare(action.maxUnavailable, nodes, Math.ceil);
  const atOnce = unavailable || 1;
  const limits = { drainTimeout, onTimeout };
  if (action.type === 'retireNodes')
    return { maxSurge: 0, maxUnavailable: atOnce, maxDraining: atOnce, cordonsAll: true, ...limits };
  if (surge === undefined && defaults.surgePerZone) {
    const maxSurge = Math.max(atOnce, defaults.surgePerZone * zones);
    return { maxSurge, maxUnavailable: 0, maxDraining: atOnce, cordonsAll: true, ...limits };
  }
  const [maxSurge, maxUnavailable] = [surge ?? 1, unavailable ?? 0];
  return { maxSurge, maxUnavailable, maxDraining: maxSurge + maxUnavailable, cordonsAll: false, ...limits };
}
