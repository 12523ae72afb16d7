import { NOT_QUIET, type Quiet } from '../cluster/skipping.ts';
import type { Node } from '../kube/node.ts';
import type { Millis } from '../kube/time.ts';
import type { BackoffRecord } from './backoff.ts';
import type { PodMove, Verdict } from './scaleDown/verdict.ts';

export interface OpenRequest {
  readonly count: number;
  /** Of its latest increase. */
  readonly at: Millis;
}

export interface GroupMemory {
  request: OpenRequest | null;
  /** When the cloud was last asked to grow it, whatever the answer. */
  askedAt: Millis | null;
  backoff: BackoffRecord | null;
  /** The last real node that was fit to be its template. */
  template: Node | null;
  /** When each instance with no Node was first seen. */
  unregisteredSince: Map<string, Millis>;
  /** The failed instances that have already counted as a failure. */
  noticed: Set<string>;
  /** Since when the cloud has listed fewer instances than the target. */
  short: { readonly target: number; readonly listed: number; readonly since: Millis } | null;
}

export interface UnneededNode {
  readonly group: string;
  readonly since: Millis;
  /** The group's unneeded time, or its unready time for a node that is not Ready. */
  readonly wait: Millis;
  readonly moves: readonly PodMove[];
}

export interface Deletion {
  readonly group: string;
  readonly drain: boolean;
  readonly since: Millis;
  phase: 'tainted' | 'evicting' | 'waiting';
  phaseSince: Millis;
  nextStepAt: Millis;
  pods: readonly { readonly key: string; readonly serial: number }[];
}

export type DelayKind = 'add' | 'delete' | 'failure';

export interface AutoscalerState {
  /** The next loop on the scan interval, whether it will run or be skipped. Null while there is no group. */
  loopAt: Millis | null;
  lastLoopAt: Millis | null;
  /** Loops that are to follow with no wait. */
  loopsAtOnce: number;
  quiet: Quiet;
  /** Too many nodes were unready in the last loop. */
  halted: { readonly unready: number; readonly total: number } | null;
  scaleUps: number;
  readonly groups: Map<string, GroupMemory>;
  /** What the last scale-down pass said of each node. */
  verdicts: Map<string, Verdict>;
  /** Verdicts of the simulation, which stand until their deadline. */
  readonly remembered: Map<string, Verdict>;
  /** In the order in which they were found. */
  unneeded: Map<string, UnneededNode>;
  readonly deletions: Map<string, Deletion>;
  /** When each delay last began: by group, or under the empty name when delays hold for the whole cluster. */
  readonly delays: Map<string, Partial<Record<DelayKind, Millis>>>;
  /** When each rate-limited event was last sent, oldest first. */
  readonly sent: Map<string, Millis>;
  /** The last stage noted in the journal for each node. */
  readonly lanes: Map<string, { readonly stage: string; readonly reason?: string; readonly until?: Millis }>;
}

export const newState = (): AutoscalerState => ({
  loopAt: null,
  lastLoopAt: null,
  loopsAtOnce: 0,
  quiet: NOT_QUIET,
  halted: null,
  scaleUps: 0,
  groups: new Map(),
  verdicts: new Map(),
  remembered: new Map(),
  unneeded: new Map(),
  deletions: new Map(),
  delays: new Map(),
  sent: new Map(),
  lanes: new Map(),
});

export const newGroupMemory = (): GroupMemory => ({
  request: null,
  askedAt: null,
  backoff: null,
  template: null,
  unregisteredSince: new Map(),
  noticed: new Set(),
  short: null,
});
