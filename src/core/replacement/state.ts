import type { Spread } from '../cluster/spread.ts';
import type { Ref } from '../kube/meta.ts';
import type { Millis } from '../kube/time.ts';
import type { ReplacementPlan } from './plan.ts';

/**
 * A surge node goes `queued`, `launching`, `draining`, `gone`. Any other is drained first, and is `launching` once it is
 * removed. `kept` is where a node ends when the replacement stops or skips it.
 */
export type OldNodeStage = 'queued' | 'launching' | 'draining' | 'gone' | 'kept';

export interface OldNode {
  readonly name: string;
  readonly zone: string | undefined;
  stage: OldNodeStage;
  since: Millis;
  /** Its new node is launched before it is drained. */
  surges: boolean;
  newNode: string | null;
  joined: boolean;
  /** When a launch that failed is tried again, or when pods that were deleted by force have had their time. */
  wakeAt: Millis | null;
  launchError: string;
  /** Its drain ran out of time. */
  timedOut: boolean;
  /** The budgets that refuse its evictions now. */
  blockedBy: readonly Ref[];
}

export interface Stall {
  /** Null while it holds no drain up. */
  since: Millis | null;
  /** Before `since`. */
  total: Millis;
}

export interface Exposure {
  readonly readyBefore: number;
  readonly spreadBefore: Spread | null;
  fewestReady: number;
  fewestAt: Millis;
}

export interface Replacement {
  readonly type: 'replaceNodes' | 'retireNodes';
  readonly group: string;
  readonly plan: ReplacementPlan;
  readonly startedAt: Millis;
  endedAt: Millis | null;
  /** Why it stopped short. */
  failure: string | null;
  readonly nodes: readonly OldNode[];
  /** The nodes that it cordoned, and those that it keeps from the autoscaler, so that it undoes only its own marks. */
  readonly cordoned: Set<string>;
  readonly annotated: Set<string>;
  /** Null if a node had no price. */
  readonly cost: { readonly before: number; highest: number } | null;
  readonly stalls: Map<Ref, Stall>;
  /** Of the workloads that had pods on the old nodes. */
  readonly workloads: ReadonlyMap<Ref, Exposure>;
}

export interface ReplacerState {
  /** Oldest first, ended ones included. */
  readonly replacements: Replacement[];
}
