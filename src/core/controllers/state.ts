import type { AdmissionRefusal } from '../cluster/admission/step.ts';
import type { EvictionRefusal } from '../cluster/budgets.ts';
import { newTimers, type Timers } from '../cluster/timers.ts';
import type { Ref } from '../kube/meta.ts';
import type { PodTemplate } from '../kube/pod.ts';
import type { Millis } from '../kube/time.ts';

/** The work queues, in the order in which a pass serves them. A Deployment must find its ReplicaSets up to date. */
export const QUEUES = [
  'node',
  'zones',
  'taints',
  'disks',
  'kubelet',
  'orphans',
  'storage',
  'TidbCluster',
  'ReplicaSet',
  'Deployment',
  'StatefulSet',
  'custom',
  'daemonsOnNode',
  'DaemonSet',
  'Job',
  'drain',
] as const;
export type WorkQueue = (typeof QUEUES)[number];

export interface Rollout {
  /** The Deployment's `replicas`, and that plus the surge, when its sets were last sized. */
  replicas: number;
  ceiling: number;
  revision: number;
  progress: { readonly updated: number; readonly old: number; readonly ready: number; readonly available: number };
  progressAt: Millis;
  stage: 'progressing' | 'timedOut' | 'complete';
}

/** The templates that a StatefulSet or DaemonSet has had. */
export interface Revisions {
  revision: number;
  fingerprint: string;
  /** The value of `controller-revision-hash`. */
  hash: string;
  readonly earlier: Map<string, { readonly revision: number; readonly hash: string }>;
  /** What all pods ran before the rollout that is under way; null when there is none. */
  outgoing: { readonly revision: number; readonly hash: string; readonly template: PodTemplate } | null;
}

export interface JobRun {
  succeeded: number;
  failed: number;
  failuresInARow: number;
  retryAt: Millis;
  /** Null while suspended. */
  startedAt: Millis | null;
  outcome: 'Completed' | 'BackoffLimitExceeded' | 'DeadlineExceeded' | null;
  /** Pods that the controller is removing on purpose, which are no failures. */
  readonly released: Set<string>;
}

/** What tidb-operator remembers of one component. Members are pod keys. */
export interface TidbMembership {
  fingerprint: string;
  /** Replacements that a live StatefulSet already had. */
  readonly inherited: number;
  /** Members that have been up, and since when each is down; null while it is up. */
  readonly downSince: Map<string, Millis | null>;
  readonly failed: Set<string>;
}

export type VictimRule =
  | 'unscheduled'
  | 'notRunning'
  | 'notReady'
  | 'deletionCost'
  | 'crowding'
  | 'restarts'
  | 'age'
  | 'chance';

export interface RankedPod {
  /** From 1, the first to go. */
  readonly rank: number;
  readonly pod: string;
  readonly node: string | null;
  readonly zone: string | null;
  readonly running: boolean;
  readonly ready: boolean;
  readonly deletionCost: number;
  /** The Deployment's pods on its node, itself included; 0 for a ReplicaSet with no owner. */
  readonly crowding: number;
  readonly restarts: number;
  /** How long it had been Ready or, if it was not, had existed. */
  readonly age: Millis;
  /** What put it ahead of the first pod that stayed; null for a pod that stayed, and when none did. */
  readonly rule: VictimRule | null;
}

export interface ScaleIn {
  readonly at: Millis;
  readonly replicaSet: string;
  readonly from: number;
  readonly to: number;
  /** The pods nearest to the cut, on both sides of it. */
  readonly ranking: readonly RankedPod[];
}

/** Why a controller cannot make its pods. */
export interface CreationRefusal extends Omit<AdmissionRefusal, 'refusal'> {
  readonly message: string;
  /** Set when a kubelet refuses them. */
  readonly node: string | null;
}

export type EvictionFailure = Pick<EvictionRefusal, 'message' | 'final'>;

export interface Drain {
  readonly since: Millis;
  triedAt: Millis | null;
  /** The other nodes of the same command, which kubectl drains one after another. */
  readonly later: readonly string[];
  /** The pods that were on the node at the start and still are, by key. */
  readonly pods: Map<string, { readonly serial: number; refusal: EvictionFailure | null }>;
  /** kubectl has exited with an error. The record stays while a pod that it gave up on does. */
  failed: boolean;
}

/** Where a disk that attaches to one node is. */
export interface Attachment {
  readonly node: string;
  readonly since: Millis;
  /** When its last pod went from a node that does not answer. */
  readonly abandonedAt: Millis | null;
  /** The serials of the pods that wait for it on other nodes. */
  readonly waiting: readonly number[];
}

export interface Outage {
  readonly zone: string | null;
  readonly node: string | null;
  readonly until: Millis;
}

export interface ControllerState {
  readonly dirty: Record<WorkQueue, Set<string>>;
  /** The earliest timer of each key, so that asking again sets no second one. */
  readonly wakes: Record<WorkQueue, Map<string, Millis>>;
  readonly timers: Timers<readonly [WorkQueue, string]>;

  readonly rollouts: Map<Ref, Rollout>;
  readonly revisions: Map<Ref, Revisions>;
  readonly jobs: Map<Ref, JobRun>;
  /** By the component's StatefulSet. */
  readonly memberships: Map<Ref, TidbMembership>;
  readonly refusals: Map<Ref, CreationRefusal>;
  /** The latest of each workload. */
  readonly scaleIns: Map<Ref, ScaleIn>;
  /** For each terminating pod that a scale-in chose. */
  readonly victims: Map<string, { readonly scaleIn: ScaleIn; readonly row: RankedPod }>;

  outages: readonly Outage[];
  /** Nodes that an outage holds silent, and the pods whose readiness the control plane has withdrawn meanwhile. */
  readonly silenced: Set<string>;
  readonly unreadied: Set<string>;
  /** When a node's kubelet came back to work. */
  readonly backAt: Map<string, Millis>;
  /** Nodes that are not Ready, in the order in which they fell. */
  readonly down: Set<string>;
  /** When a node of each zone last got a NoExecute taint. */
  readonly taintedAt: Map<string, Millis>;
  /** When each pod's toleration ends. */
  readonly evictions: Map<string, Millis>;
  /** When an event deleted each node. */
  readonly deletedNodes: Map<string, Millis>;
  /** Nodes that an event cordoned. */
  readonly cordoned: Set<string>;
  readonly drains: Map<string, Drain>;

  /** By claim, and only once its disk has been wanted on two nodes or left on a dead one. */
  readonly attachments: Map<Ref, Attachment>;
  /** Why each claim that should bind at once has not. */
  readonly unbound: Map<Ref, string>;
  /** Claims and volumes that were deleted, and stay until nothing uses them. */
  readonly terminating: Set<Ref>;
}

const perQueue = <Value>(make: () => Value) =>
  Object.fromEntries(QUEUES.map((queue) => [queue, make()])) as Record<WorkQueue, Value>;

export const initialState = (): ControllerState => ({
  dirty: perQueue(() => new Set()),
  wakes: perQueue(() => new Map()),
  timers: newTimers(),
  rollouts: new Map(),
  revisions: new Map(),
  jobs: new Map(),
  memberships: new Map(),
  refusals: new Map(),
  scaleIns: new Map(),
  victims: new Map(),
  outages: [],
  silenced: new Set(),
  unreadied: new Set(),
  backAt: new Map(),
  down: new Set(),
  taintedAt: new Map(),
  evictions: new Map(),
  deletedNodes: new Map(),
  cordoned: new Set(),
  drains: new Map(),
  attachments: new Map(),
  unbound: new Map(),
  terminating: new Set(),
});
