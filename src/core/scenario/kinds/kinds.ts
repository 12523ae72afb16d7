import type { KubeObject } from '../../kube/objects.ts';
import { onDemand } from '../../kube/onDemand.ts';
import type { CustomWorkload } from '../../kube/workloads.ts';
import { stringAt, type Written } from '../../kube/written.ts';
import { sentenceAbout } from '../schema/review.ts';
import { shown } from '../values.ts';
import { instanceType, nodeGroup } from './capacity.ts';
import { node } from './node.ts';
import { pod } from './pod.ts';
import {
  namespace,
  podDisruptionBudget,
  PRIORITY_EXPANDER,
  priorityClass,
  priorityExpander,
  service,
} from './policy.ts';
import type { Kind, Reading } from './reader.ts';
import { persistentVolume, persistentVolumeClaim, storageClass } from './storage.ts';
import { daemonSet, deployment, job, replicaSet, statefulSet } from './workloads.ts';

const admission = onDemand(() => import('./admission.ts'));
const csi = onDemand(() => import('./csi.ts'));
const pools = onDemand(() => import('./nodePool.ts'));
const nodeClasses = onDemand(() => import('./nodeClass.ts'));
const schedulerConfigs = onDemand(() => import('./schedulerConfig.ts'));
const autoscalers = onDemand(() => import('./horizontalPodAutoscaler.ts'));
const scaledObjects = onDemand(() => import('./scaledObject.ts'));
const cronJobs = onDemand(() => import('./cronJob.ts'));
export const deschedulerKinds = onDemand(() => import('./deschedulerPolicy.ts'));
const tidb = onDemand(() => import('./tidbCluster.ts'));

/** A function stands for a kind that the page reads on demand. */
type Reader = Kind<KubeObject> | (() => Kind<KubeObject>);

const READERS = new Map<string, Reader>(
  Object.entries({
    Node: node,
    Namespace: namespace,
    Pod: pod,
    Deployment: deployment,
    ReplicaSet: replicaSet,
    StatefulSet: statefulSet,
    DaemonSet: daemonSet,
    Job: job,
    CronJob: () => cronJobs().cronJob,
    HorizontalPodAutoscaler: () => autoscalers().horizontalPodAutoscaler,
    ScaledObject: () => scaledObjects().scaledObject,
    Service: service,
    PodDisruptionBudget: podDisruptionBudget,
    PriorityClass: priorityClass,
    LimitRange: () => admission().limitRange,
    ResourceQuota: () => admission().resourceQuota,
    RuntimeClass: () => admission().runtimeClass,
    StorageClass: storageClass,
    CSINode: () => csi().csiNode,
    CSIDriver: () => csi().csiDriver,
    PersistentVolume: persistentVolume,
    PersistentVolumeClaim: persistentVolumeClaim,
    KubeSchedulerConfiguration: () => schedulerConfigs().schedulerConfig,
    ConfigMap: priorityExpander,
    NodeGroup: nodeGroup,
    NodePool: () => pools().nodePool,
    EC2NodeClass: () => nodeClasses().NODE_CLASSES.EC2NodeClass,
    NodeClass: () => nodeClasses().NODE_CLASSES.NodeClass,
    GCENodeClass: () => nodeClasses().NODE_CLASSES.GCENodeClass,
    AKSNodeClass: () => nodeClasses().NODE_CLASSES.AKSNodeClass,
    InstanceType: instanceType,
    DeschedulerPolicy: () => deschedulerKinds().deschedulerPolicy,
    TidbCluster: () => tidb().tidbCluster,
  } satisfies Record<Exclude<KubeObject, CustomWorkload>['kind'], Reader>),
);

export const KIND_NAMES: readonly string[] = [...READERS.keys()];

export function kindNamed(name: string): Kind<KubeObject> | undefined {
  const reader = READERS.get(name);
  return typeof reader === 'function' ? reader() : reader;
}

const groupOf = (apiVersion: string) => apiVersion.slice(0, Math.max(0, apiVersion.indexOf('/')));

/** False for another project's kind of the same name, such as a Knative Service. */
export function isOfKind(written: Written, { versions }: Kind<unknown>): boolean {
  const group = groupOf(stringAt(written, ['apiVersion']));
  return !group.includes('.') || versions.some((version) => groupOf(version) === group);
}

/** Undefined for an object that is not simulated. */
export function kindOf(written: Written): Kind<KubeObject> | undefined {
  const kind = kindNamed(stringAt(written, ['kind']));
  if (kind === priorityExpander && stringAt(written, ['metadata', 'name']) !== PRIORITY_EXPANDER) return undefined;
  return kind && isOfKind(written, kind) ? kind : undefined;
}

function readStrictly<Result>(kind: Kind<Result>, written: Written, reading: Reading): Result | undefined {
  const version = stringAt(written, ['apiVersion']);
  const [current = ''] = kind.versions;
  if (!kind.versions.includes(version)) {
    if (/^(v\d+(alpha|beta)\d+)$/.test(version.split('/')[1] ?? ''))
      reading.warn('converted', `Kubernetes no longer serves ${version}, so this is read as ${current}.`, 'apiVersion');
    else reading.fail(`must be ${current}${version && `, not ${shown(version)}`}`, 'apiVersion');
  }
  return kind.read(written, reading);
}

export function readAs<Result>(kind: Kind<Result>, written: Written, reading: Reading): Result | undefined {
  if (!kind.forgiving && !kind.leftOutIfInvalid) return readStrictly(kind, written, reading);
  const verdict = kind.forgiving ? `would not run this ${stringAt(written, ['kind'])}` : 'refuses this';
  let sound = true;
  const fail: Reading['fail'] = (message, ...path) => {
    sound = false;
    reading.warn('slip', `${sentenceAbout(path, message)} A real cluster ${verdict}, so it is left out.`, ...path);
  };
  const result = readStrictly(kind, written, { ...reading, fail });
  return sound ? result : undefined;
}
