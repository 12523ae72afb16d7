import type { Labels } from '../kube/labels.ts';
import { ownerRefOf, type Owner, type Ref } from '../kube/meta.ts';
import type { PodSpec } from '../kube/pod.ts';
import type { Millis } from '../kube/time.ts';

/** A pod in the cluster. Immutable: keep its `key`, and look it up again after any change. */
export interface Pod {
  /** `namespace/name`. */
  readonly key: string;
  /** Rises in order of creation, and tells a pod from an earlier one of the same name. */
  readonly serial: number;
  readonly namespace: string;
  readonly name: string;
  readonly labels: Labels;
  readonly annotations: Labels;
  /** Admitted: priority, default tolerations and `matchLabelKeys` are in it. */
  readonly spec: PodSpec;
  /** The direct controller, such as a ReplicaSet. */
  readonly owner: Owner | null;
  /** The revision of its workload that it was made from. */
  readonly revision: number;
  /** It stands in the text, and was not made by a controller. */
  readonly written: boolean;
  readonly createdAt: Millis;
  readonly node: string | null;
  readonly boundAt: Millis | null;
  /** How it came to its node. */
  readonly placedBy: 'scheduler' | 'text' | 'drag' | null;
  readonly nominatedNode: string | null;
  /** The scheduler's last refusal, while it has no node. */
  readonly unschedulable: { readonly since: Millis; readonly message: string } | null;
  /** When its containers began to run. */
  readonly startedAt: Millis | null;
  readonly readySince: Millis | null;
  readonly deletedAt: Millis | null;
  /** As its status in the text has it. See `restartsOf`. */
  readonly restarts: number;
}

export type PodPhase = 'Pending' | 'Starting' | 'Running' | 'Terminating';

export function phaseOf(pod: Pod): PodPhase {
  if (pod.deletedAt !== null) return 'Terminating';
  if (pod.node === null) return 'Pending';
  return pod.startedAt === null ? 'Starting' : 'Running';
}

export const isTerminating = (pod: Pod): boolean => pod.deletedAt !== null;
export const isReady = (pod: Pod): boolean => pod.readySince !== null && pod.deletedAt === null;
export const isDaemon = (pod: Pod): boolean => pod.owner?.kind === 'DaemonSet';
/** To the Cluster Autoscaler an annotation makes any pod a DaemonSet's. */
export const countsAsDaemon = (pod: Pod): boolean =>
  isDaemon(pod) || pod.annotations.get('cluster-autoscaler.kubernetes.io/daemonset-pod') === 'true';
export const isMirror = (pod: Pod): boolean => pod.annotations.has('kubernetes.io/config.mirror');
export const podRef = ({ key }: { key: string }): Ref => `Pod/${key}`;

const controllerRefs = new WeakMap<Owner, { readonly namespace: string; readonly ref: Ref | null }>();

/** As `ownerRefOf`, but the same string each time: a Map is far quicker with one that it has hashed before. */
export function controllerRefOf(pod: Pod): Ref | null {
  const { owner, namespace } = pod;
  if (!owner) return null;
  let known = controllerRefs.get(owner);
  if (known?.namespace !== namespace) controllerRefs.set(owner, (known = { namespace, ref: ownerRefOf(pod) }));
  return known.ref;
}

export type PodOrigin = Pick<
  Pod,
  'namespace' | 'name' | 'labels' | 'annotations' | 'spec' | 'owner' | 'revision' | 'createdAt'
>;

/** Spelt out, since each spread of a spread gets a new hidden class, which slows all code that reads pods. */
export function changedPod(pod: Pod, change: Partial<Pod>): Pod {
  const copy: Pod = {
    key: pod.key,
    serial: pod.serial,
    namespace: pod.namespace,
    name: pod.name,
    labels: pod.labels,
    annotations: pod.annotations,
    spec: pod.spec,
    owner: pod.owner,
    revision: pod.revision,
    written: pod.written,
    createdAt: pod.createdAt,
    node: pod.node,
    boundAt: pod.boundAt,
    placedBy: pod.placedBy,
    nominatedNode: pod.nominatedNode,
    unschedulable: pod.unschedulable,
    startedAt: pod.startedAt,
    readySince: pod.readySince,
    deletedAt: pod.deletedAt,
    restarts: pod.restarts,
  };
  return Object.assign(copy, change);
}

/** A Pending pod. Every pod starts here, so that all have one hidden class. */
export function newPod(origin: PodOrigin, serial: number): Pod {
  const { namespace, name, labels, annotations, spec, owner, revision, createdAt } = origin;
  return {
    key: `${namespace}/${name}`,
    serial,
    namespace,
    name,
    labels,
    annotations,
    spec,
    owner,
    revision,
    written: false,
    createdAt,
    node: null,
    boundAt: null,
    placedBy: null,
    nominatedNode: null,
    unschedulable: null,
    startedAt: null,
    readySince: null,
    deletedAt: null,
    restarts: 0,
  };
}
