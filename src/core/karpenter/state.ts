import { NOT_QUIET, type Quiet } from '../cluster/skipping.ts';
import { newTimers, type Timers } from '../cluster/timers.ts';
import type { DisruptionReason } from '../kube/capacity.ts';
import type { Labels } from '../kube/labels.ts';
import type { Resources } from '../kube/resources.ts';
import type { Taint } from '../kube/taints.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import type { Requirements } from './requirements/requirements.ts';

/** Enough to find a solve again in a replay. */
export interface SolveId {
  readonly at: Millis;
  readonly number: number;
}

/** What a solve asks the cloud for. */
export interface Order {
  readonly pool: string;
  readonly requirements: Requirements;
  /** Cheapest first. */
  readonly instanceTypes: readonly string[];
  readonly pods: readonly string[];
  readonly solve: SolveId;
}

export interface Launch {
  readonly labels: Labels;
  readonly capacity: Resources;
  readonly allocatable: Resources;
  readonly at: Millis;
  readonly readyAt: Millis;
}

export type DeletionCause = DisruptionReason | 'Expired' | 'Interrupted' | 'PoolDeleted';

/** What the board shows on a pool's node: a few words, and the deadline that goes with them. */
export interface DisruptionStatus {
  readonly stage: 'kept' | 'candidate' | 'draining';
  readonly reason: string;
  readonly until: Millis | null;
  /** The pod that keeps the node, or holds up its drain. */
  readonly pod: string | null;
}

/** A NodeClaim. It has the name of its node. */
export interface Claim {
  readonly name: string;
  readonly pool: string;
  readonly createdAt: Millis;
  /** Null for a written-out node. */
  readonly order: Order | null;
  readonly taints: readonly Taint[];
  readonly startupTaints: readonly Taint[];
  /** Of the pool's template when the claim was made. */
  templateDigest: string;
  readonly expireAfter: Millis;
  readonly terminationGracePeriod: Millis | null;
  /** Kept until its node joins. */
  launch: Launch | null;
  joined: boolean;
  initialized: boolean;
  lastPodEvent: Millis;
  /** A pod event before this is not recorded. */
  nextPodEventFrom: Millis;
  nominatedUntil: Millis;
  driftedSince: Millis | null;
  /** `drainingSince` is null while it waits for its replacement. */
  leaving: { readonly cause: DeletionCause; readonly drainingSince: Millis | null } | null;
  /** Why consolidation last said that it keeps the node, in a few words. */
  verdict: string | null;
  status: DisruptionStatus | null;
}

export type Method = 'emptiness' | 'drift' | 'multiNode' | 'singleNode';

export interface Command {
  readonly method: Method;
  readonly nodes: readonly string[];
  readonly replacements: readonly Order[];
  /** For each existing node, the pods that it is to take. */
  readonly nominations: ReadonlyMap<string, readonly string[]>;
  readonly savingPerHour: number;
}

export interface ClaimReplacement {
  readonly nodes: readonly string[];
  readonly claims: readonly string[];
  readonly deadline: Millis;
}

export interface UnavailableOffering {
  readonly instanceType: string;
  readonly zone: string;
  readonly capacityType: string;
  readonly until: Millis;
}

export type Timer =
  | { readonly type: 'launch'; readonly claim: string; readonly waited: Millis }
  | { readonly type: 'register' | 'initialize' | 'expire'; readonly claim: string }
  | { readonly type: 'offering'; readonly key: string };

export interface LoopMemory {
  quiet: Quiet;
  /** The time that seeds its random picks, which a loop that repeats the last keeps. */
  drawnAt: Millis;
}

interface Batching extends LoopMemory {
  window: { readonly openedAt: Millis; lastPodAt: Millis; readonly pods: Set<string> } | null;
  /** When the waiting pods next trigger a batch by themselves. */
  retryAt: Millis;
  /** The claims that the last solve chose for pods. */
  nominated: ReadonlySet<string>;
  /** Solves that failed after a random pick, since the cluster last changed. */
  redraws: { readonly version: number; readonly count: number };
}

/** A consolidation method that found nothing is not tried again before `until`, unless `changes` has moved on. */
interface Consolidated {
  readonly changes: number;
  until: Millis;
  /** Something has changed since, so that trying again could give another answer. */
  outdated: boolean;
}

interface DisruptionLoop extends LoopMemory {
  /** The next turn, whether it will be played or skipped. */
  nextTurn: Millis;
  validating: { readonly command: Command; readonly until: Millis } | null;
  /** Counts the calls of `markUnconsolidated`. */
  changes: number;
  changedAt: Millis;
  readonly consolidated: Map<Method, Consolidated>;
}

interface DedupedEvent {
  readonly until: Millis;
  /** What has been said of the cluster at this version. */
  readonly version: number;
  readonly messages: readonly string[];
}

export interface KarpenterState {
  readonly claims: Map<string, Claim>;
  readonly unlaunched: Set<string>;
  readonly draining: Set<string>;
  readonly drains: LoopMemory;
  replacements: readonly ClaimReplacement[];
  readonly changedNodes: Set<string>;
  poolsChanged: boolean;
  readonly unavailable: Map<string, UnavailableOffering>;
  readonly timers: Timers<Timer>;
  solves: number;
  /** For each pod, the solve that opened a claim for it, or else the last that had it. */
  readonly solveOfPod: Map<string, SolveId>;
  readonly batching: Batching;
  readonly loop: DisruptionLoop;
  /** By kind, name and reason. A pod's name is its key. */
  readonly muted: Record<'Node' | 'NodeClaim' | 'NodePool' | 'Pod', Map<string, Map<string, DedupedEvent>>>;
}

const NOT_RUN: LoopMemory = { quiet: NOT_QUIET, drawnAt: 0 };

export const newState = (): KarpenterState => ({
  claims: new Map(),
  unlaunched: new Set(),
  draining: new Set(),
  drains: { ...NOT_RUN },
  replacements: [],
  changedNodes: new Set(),
  poolsChanged: false,
  unavailable: new Map(),
  timers: newTimers(),
  solves: 0,
  solveOfPod: new Map(),
  batching: { ...NOT_RUN, window: null, retryAt: NEVER, nominated: new Set(), redraws: { version: -1, count: 0 } },
  loop: { ...NOT_RUN, nextTurn: 0, validating: null, changes: 0, changedAt: 0, consolidated: new Map() },
  muted: { Node: new Map(), NodeClaim: new Map(), NodePool: new Map(), Pod: new Map() },
});
