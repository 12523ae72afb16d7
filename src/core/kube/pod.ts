import { dataText } from './dataText.ts';
import type { PodResources, SummedRequests } from './containers.ts';
import type { Labels } from './labels.ts';
import type { Meta } from './meta.ts';
import { hasLabels, termMatchesNode, type NodeSelectorTerm, type Selector } from './selector.ts';
import type { ClaimSpec } from './storage.ts';
import { blockingTaint, type Taint, type Toleration } from './taints.ts';
import type { Millis } from './time.ts';
import type { Behaviours } from './versions.ts';

export type InclusionPolicy = 'Honor' | 'Ignore';
export type PreemptionPolicy = 'PreemptLowerPriority' | 'Never';

export interface SpreadConstraint {
  readonly topologyKey: string;
  readonly maxSkew: number;
  readonly whenUnsatisfiable: 'DoNotSchedule' | 'ScheduleAnyway';
  /** On a pod in the cluster, `matchLabelKeys` are already merged in. */
  readonly selector: Selector | null;
  readonly matchLabelKeys: readonly string[];
  /** 1 when not written. */
  readonly minDomains: number;
  readonly nodeAffinityPolicy: InclusionPolicy;
  readonly nodeTaintsPolicy: InclusionPolicy;
}

export interface AffinityTerm {
  readonly topologyKey: string;
  readonly selector: Selector | null;
  readonly namespaces: readonly string[];
  readonly namespaceSelector: Selector | null;
  readonly matchLabelKeys: readonly string[];
  readonly mismatchLabelKeys: readonly string[];
}

export interface Weighted<Term> {
  readonly weight: number;
  readonly term: Term;
}

/** The two lists of an affinity, as a manifest names them. */
export const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
export const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

export interface AffinityRules {
  readonly required: readonly AffinityTerm[];
  readonly preferred: readonly Weighted<AffinityTerm>[];
}

export const allTerms = ({ required, preferred }: AffinityRules): AffinityTerm[] => [
  ...required,
  ...preferred.map(({ term }) => term),
];

export interface HostPort {
  readonly port: number;
  readonly protocol: string;
  /** `0.0.0.0` when not written. */
  readonly ip: string;
  readonly ofSidecar: boolean;
}

const ANY_ADDRESS = '0.0.0.0';

/** Whether two pods with these ports are kept off one node. */
export const hostPortsClash = (a: HostPort, b: HostPort, { sidecarHostPorts }: Behaviours): boolean =>
  a.port === b.port &&
  a.protocol === b.protocol &&
  (a.ip === b.ip || a.ip === ANY_ADDRESS || b.ip === ANY_ADDRESS) &&
  (sidecarHostPorts || !(a.ofSidecar || b.ofSidecar));

/** The volumes that matter to placement or eviction; the others are dropped on loading. */
export type PodVolume =
  | { readonly type: 'claim'; readonly name: string; readonly claimName: string }
  | { readonly type: 'ephemeral'; readonly name: string; readonly claim: ClaimSpec }
  | { readonly type: 'emptyDir'; readonly name: string; readonly inMemory: boolean }
  | { readonly type: 'hostPath'; readonly name: string };

/** What a pod's probes add to its start-up, and its `preStop` sleep to its shutdown. */
export interface PodTiming {
  readonly probes: Millis;
  readonly preStop: Millis;
}

/** What placement needs of a pod's spec. Pods of one template share one. */
export interface PodSpec extends PodResources, SummedRequests {
  readonly nodeSelector: Labels;
  /** Any one term must match; null when there is no required node affinity. */
  readonly requiredNodeAffinity: readonly NodeSelectorTerm[] | null;
  readonly preferredNodeAffinity: readonly Weighted<NodeSelectorTerm>[];
  readonly tolerations: readonly Toleration[];
  readonly spread: readonly SpreadConstraint[];
  readonly affinity: AffinityRules;
  readonly antiAffinity: AffinityRules;
  readonly hostPorts: readonly HostPort[];
  readonly hostNetwork: boolean;
  readonly volumes: readonly PodVolume[];
  /** A written `nodeName`, which bypasses the scheduler. Only templates keep it here. */
  readonly nodeName: string | null;
  readonly schedulerName: string;
  readonly schedulingGates: readonly string[];
  readonly priorityClassName: string;
  /** As written, or 0; admission sets it from the class. */
  readonly priority: number;
  readonly preemptionPolicy: PreemptionPolicy;
  readonly gracePeriod: Millis;
  readonly runtimeClassName: string;
  /** It has `activeDeadlineSeconds`, which puts it in a quota's Terminating scope. */
  readonly hasDeadline: boolean;
  /** Null if it adds nothing, and for a live pod, which has its owner's. */
  readonly timing: PodTiming | null;
  readonly restartPolicy: 'Always' | 'OnFailure' | 'Never';
}

/** Equal for equal specs, or equal parts of specs. */
export const specText: (spec: Partial<PodSpec>) => string = dataText;

export interface PodTemplate {
  readonly labels: Labels;
  readonly annotations: Labels;
  readonly spec: PodSpec;
  /** A digest of the whole template, images and environment included: templates roll out when it differs. */
  readonly fingerprint: string;
}

/** A Pod as the text has it. The cluster admits it, and makes its own record of it. */
export interface WrittenPod extends Meta {
  readonly kind: 'Pod';
  readonly spec: PodSpec;
  readonly node: string | null;
  readonly nominatedNode: string | null;
  /** `status.phase` is Succeeded or Failed. */
  readonly finished: boolean;
  /** Null when `status.phase` is Pending. */
  readonly startedAt: Millis | null;
  /** Null when its status says that it is not Ready. */
  readonly readySince: Millis | null;
  /** Of the container that has restarted most. */
  readonly restarts: number;
  /** When its deletion was asked for. */
  readonly deletedAt: Millis | null;
}

export const STARTUP_ANNOTATION = 'skewlab/startup';

/** Such a pod runs, and never turns Ready. */
export const crashes = ({ annotations }: { annotations: Labels }): boolean =>
  annotations.get(STARTUP_ANNOTATION) === 'crash';

/** The node selector and the required node affinity together. */
export function selectsNode(
  { nodeSelector, requiredNodeAffinity }: PodSpec,
  node: { name: string; labels: Labels },
): boolean {
  return (
    hasLabels(node.labels, nodeSelector) && (requiredNodeAffinity?.some((term) => termMatchesNode(term, node)) ?? true)
  );
}

/** The claims that a pod mounts; an ephemeral volume's is named after the pod. */
export function claimNamesOf({ name, spec }: { name: string; spec: PodSpec }): string[] {
  const names: string[] = [];
  for (const volume of spec.volumes)
    if (volume.type === 'claim') names.push(volume.claimName);
    else if (volume.type === 'ephemeral') names.push(`${name}-${volume.name}`);
  return names;
}

/** Whether the node's labels and taints let such a pod run there. */
export const mayRunOn = (spec: PodSpec, node: { name: string; labels: Labels; taints: readonly Taint[] }): boolean =>
  selectsNode(spec, node) && !blockingTaint(spec.tolerations, node.taints);
