import type { Millis } from '../../kube/time.ts';

export type UnremovableReason =
  | 'NotAutoscaled'
  | 'NodeGroupMinSizeReached'
  | 'CurrentlyBeingDeleted'
  | 'ScaleDownDisabledAnnotation'
  | 'ScaleDownUnreadyDisabled'
  | 'NotUnderutilized'
  | 'BlockedByPod'
  | 'NoPlaceToMovePods'
  | 'NotUnneededLongEnough'
  | 'NotUnreadyLongEnough'
  | 'MinimalResourceLimitExceeded'
  | 'BlockedByOnCompletionPod';

export type BlockingReason =
  | 'ControllerNotFound'
  | 'MinReplicasReached'
  | 'NotReplicated'
  | 'UnmovableKubeSystemPod'
  | 'NotSafeToEvictAnnotation'
  | 'LocalStorageRequested'
  | 'NotEnoughPdb';

export interface Block {
  readonly pod: string;
  readonly reason: BlockingReason;
  /** The controller, volume or budget at fault. */
  readonly subject?: string;
  /** When it lapses by itself. */
  readonly lapsesAt?: Millis;
}

export interface Utilization {
  readonly cpu: number;
  readonly memory: number;
  readonly gpu: number;
  /** The resource that the node is judged by, and its figures. */
  readonly resource: string;
  readonly requested: number;
  readonly allocatable: number;
  readonly share: number;
}

export interface PodMove {
  readonly pod: string;
  readonly to: string;
}

/** What a scale-down pass says of a node. */
export interface Verdict {
  /** Null for a node that nothing but a delay, or its turn, holds back. */
  readonly reason: UnremovableReason | null;
  /** From the eligibility stage on. */
  readonly utilization?: Utilization;
  readonly block?: Block;
  /** The pod that has no place, or has yet to finish. */
  readonly pod?: string;
  /** The recheck, for a verdict of the simulation. */
  readonly until?: Millis;
}
