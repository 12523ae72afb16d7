import type { Karpenter } from '../karpenter/karpenter.ts';
import type { Scenario } from '../kube/scenario.ts';
import { NEVER } from '../kube/time.ts';

export type KarpenterClass = typeof Karpenter;

/** Karpenter, or its absence. */
export interface KarpenterSeat extends Pick<Karpenter, 'reconcile' | 'nextWake' | 'plannedNodes' | 'disruptionStatus'> {
  readonly state: Karpenter['state'] | null;
  readonly context: Karpenter['context'] | null;
}

export const NO_KARPENTER: KarpenterSeat = {
  state: null,
  context: null,
  reconcile() {},
  nextWake: () => NEVER,
  plannedNodes: () => [],
  disruptionStatus: () => null,
};

export const needsKarpenter = ({ objects, events }: Scenario): boolean =>
  objects.some(({ kind }) => kind === 'NodePool') ||
  events.some(({ action }) => action.type === 'apply' && action.object.kind === 'NodePool');
