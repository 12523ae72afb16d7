import type { Millis } from './time.ts';

export type TaintEffect = 'NoSchedule' | 'PreferNoSchedule' | 'NoExecute';

export interface Taint {
  readonly key: string;
  readonly value: string;
  readonly effect: TaintEffect;
}

export interface Toleration {
  /** Empty, with `Exists`, for every key. */
  readonly key: string;
  readonly operator: 'Equal' | 'Exists';
  readonly value: string;
  /** Null for every effect. */
  readonly effect: TaintEffect | null;
  /** `tolerationSeconds`; null for ever. */
  readonly lasts: Millis | null;
}

export const UNSCHEDULABLE = 'node.kubernetes.io/unschedulable';
export const NOT_READY = 'node.kubernetes.io/not-ready';
export const UNREACHABLE = 'node.kubernetes.io/unreachable';
export const TO_BE_DELETED = 'ToBeDeletedByClusterAutoscaler';
export const DELETION_CANDIDATE = 'DeletionCandidateOfClusterAutoscaler';
export const KARPENTER_DISRUPTED = 'karpenter.sh/disrupted';

/** What each autoscaler puts on a node that it is removing. */
export const REMOVAL_TAINTS: readonly string[] = [TO_BE_DELETED, KARPENTER_DISRUPTED];

/** The NoSchedule taint that the node controller keeps in step with each of these conditions. */
export const PRESSURE_TAINTS: ReadonlyMap<string, string> = new Map([
  ['MemoryPressure', 'node.kubernetes.io/memory-pressure'],
  ['DiskPressure', 'node.kubernetes.io/disk-pressure'],
  ['PIDPressure', 'node.kubernetes.io/pid-pressure'],
  ['NetworkUnavailable', 'node.kubernetes.io/network-unavailable'],
]);

export const taintOf = (key: string, effect: TaintEffect, value = ''): Taint => ({ key, value, effect });

export function toleratesTaint({ key, operator, value, effect }: Toleration, taint: Taint): boolean {
  return (
    (effect === null || effect === taint.effect) &&
    (key === '' || key === taint.key) &&
    (operator === 'Exists' || value === taint.value)
  );
}

// Plain loops, since these two run for each tainted node of each attempt.
export function tolerates(tolerations: readonly Toleration[], taint: Taint): boolean {
  for (let i = 0; i < tolerations.length; i++) if (toleratesTaint(tolerations[i]!, taint)) return true;
  return false;
}

/** The first NoSchedule or NoExecute taint that keeps such a pod off. */
export function blockingTaint(tolerations: readonly Toleration[], taints: readonly Taint[]): Taint | undefined {
  for (let i = 0; i < taints.length; i++) {
    const taint = taints[i]!;
    if (taint.effect !== 'PreferNoSchedule' && !tolerates(tolerations, taint)) return taint;
  }
  return undefined;
}

export const describeTaint = ({ key, value, effect }: Taint): string => `${key}${value && `=${value}`}:${effect}`;
