import type { QuotaFacts } from '../../cluster/admission/quotas.ts';
import type { TimerLabel, WorkloadStatus } from '../../controllers/explain/labels.ts';
import type { Outage } from '../../controllers/state.ts';
import type { GroupBackoff, ScaleDownStatus } from '../../autoscaler/clusterAutoscaler.ts';
import type { ActiveFault, PendingInstance } from '../../cloud/simulatedCloud.ts';
import type { PodPhase } from '../../cluster/pod.ts';
import type { DisruptionStatus, PlannedNode } from '../../karpenter/karpenter.ts';
import type { Labels } from '../../kube/labels.ts';
import type { Ref } from '../../kube/meta.ts';
import type { Node } from '../../kube/node.ts';
import type { Taint } from '../../kube/taints.ts';
import type { Millis } from '../../kube/time.ts';
import type { Cause } from '../../scheduler/verdict.ts';

export interface PodView {
  readonly key: string;
  readonly name: string;
  readonly workload: Ref;
  readonly revision: number;
  /** Its workload has pods of a newer revision. */
  readonly outdated: boolean;
  readonly node: string | null;
  readonly nominatedNode: string | null;
  readonly phase: PodPhase;
  readonly ready: boolean;
  readonly daemon: boolean;
  readonly createdAt: Millis;
  /** For a pod that was put on its node by hand or by `nodeName`: the rules that it breaks there. */
  readonly breaks: readonly Cause[];
  readonly timer: TimerLabel | null;
}

export interface Fill {
  readonly requested: number;
  readonly allocatable: number;
}

export interface NodeView {
  readonly name: string;
  readonly labels: Labels;
  readonly group: string | null;
  readonly condition: Node['condition'];
  readonly silent: boolean;
  readonly cordoned: boolean;
  readonly spot: boolean;
  readonly taints: readonly Taint[];
  readonly cpu: Fill;
  readonly memory: Fill;
  readonly podCount: Fill;
  /** Keys in order of creation. In a large cluster, empty unless the node is in the focus. */
  readonly pods: readonly string[];
  /** Its pods, terminating ones aside, of the focus's workload and namespace. */
  readonly matching: number;
  readonly scaleDown: ScaleDownStatus | null;
  readonly disruption: DisruptionStatus | null;
  readonly timer: TimerLabel | null;
}

export interface SpreadRuleView {
  readonly topologyKey: string;
  readonly maxSkew: number;
  readonly hard: boolean;
}

/** A top-level workload, or a bare pod. */
export interface WorkloadView {
  readonly ref: Ref;
  readonly kind: string;
  readonly namespace: string;
  readonly name: string;
  /** As short as tells it from the other workloads: `web`, or `prod/web`. */
  readonly label: string;
  /** The operator's object that it was made from, such as a TidbCluster. */
  readonly parent: Ref | null;
  /** Picks its colour and shape. */
  readonly look: number;
  /** Null for a kind that does not scale. */
  readonly replicas: number | null;
  readonly pods: number;
  readonly ready: number;
  readonly pending: number;
  readonly spread: readonly SpreadRuleView[];
  /** The topology keys of its pod affinity and anti-affinity terms, required or preferred. */
  readonly affinity: readonly string[];
  readonly antiAffinity: readonly string[];
  /** Whose bounds hold its replicas: `HPA 2 to 10`. */
  readonly scaledBy: string | null;
  readonly status: WorkloadStatus | null;
}

/** It has no pods of its own: each of its Jobs is a workload. */
export interface CronJobView {
  readonly ref: Ref;
  readonly namespace: string;
  readonly name: string;
  readonly schedule: string;
  /** Null while it is suspended. */
  readonly nextAt: Millis | null;
}

export interface GroupView {
  readonly name: string;
  readonly minSize: number;
  readonly maxSize: number;
  readonly targetSize: number;
  readonly nodes: number;
  readonly zones: readonly string[];
  /** Its template's. */
  readonly labels: Labels;
  readonly backoff: GroupBackoff | null;
  /** It never grows again, whatever its bounds. */
  readonly retired: boolean;
}

export interface PoolView {
  readonly name: string;
  readonly nodes: number;
}

export interface VolumeView {
  readonly name: string;
  readonly bytes: number;
  /** Where it lives: on one node, else in these zones, else anywhere. */
  readonly node: string | null;
  readonly zones: readonly string[];
  /** `namespace/name`; null for a free one. */
  readonly claim: string | null;
  /** The pod that mounts it. */
  readonly pod: string | null;
}

/** All that is not one node or pod. A part that has not changed keeps its identity in the store. */
export interface Overview {
  /** Too many pods to draw one by one, so only those in the focus are sent. */
  readonly large: boolean;
  readonly totals: {
    readonly nodes: number;
    readonly pods: number;
    readonly ready: number;
    readonly pending: number;
    readonly costPerHour: number;
  };
  /** From the settings, nodes, groups and faults; sorted. */
  readonly zones: readonly string[];
  /** Keys of Pending pods, oldest first; in a large cluster, the first few hundred that match the focus. */
  readonly pending: readonly string[];
  readonly workloads: readonly WorkloadView[];
  readonly cronJobs: readonly CronJobView[];
  readonly quotas: readonly QuotaFacts[];
  readonly groups: readonly GroupView[];
  readonly pools: readonly PoolView[];
  readonly booting: readonly PendingInstance[];
  readonly planned: readonly PlannedNode[];
  /** In a large cluster, those of the pods that are sent. */
  readonly volumes: readonly VolumeView[];
  readonly faults: readonly ActiveFault[];
  readonly outages: readonly Outage[];
}

export interface Focus {
  readonly workload: Ref | null;
  readonly namespace: string | null;
  /** In a large cluster, the nodes whose pods are wanted. */
  readonly nodes: readonly string[];
}

export interface Changes<View> {
  readonly changed: readonly View[];
  readonly removed: readonly string[];
}

/** What changed since the last frame; null `changes` when only the time did. */
export interface Frame {
  readonly time: Millis;
  readonly changes: {
    readonly pods: Changes<PodView>;
    readonly nodes: Changes<NodeView>;
    readonly overview: Partial<Overview>;
  } | null;
}
