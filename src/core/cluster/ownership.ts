import { NO_LABELS, withLabels, zoneOf, type Labels } from '../kube/labels.ts';
import { ownerRefOf, refOf, type Ref } from '../kube/meta.ts';
import type { Job, ReplicaSet, Workload } from '../kube/workloads.ts';
import type { Cluster } from './cluster.ts';
import { controllerRefOf, isTerminating, podRef, type Pod } from './pod.ts';

/** The workload that a pod belongs to: the Deployment rather than its ReplicaSet, and for a bare pod the pod itself. */
export function workloadRefOf(cluster: Cluster, pod: Pod): Ref {
  const ref = controllerRefOf(pod);
  const set = ref && pod.owner?.kind === 'ReplicaSet' && cluster.objects.find(ref);
  return (set && ownerRefOf(set)) || (ref ?? podRef(pod));
}

/** Undefined too for a ref of another kind. */
export const podByRef = ({ pods }: Cluster, ref: Ref): Pod | undefined =>
  ref.startsWith('Pod/') ? pods.get(ref.slice('Pod/'.length)) : undefined;

export const zoneOfPod = (cluster: Cluster, { node }: Pod): string | null =>
  zoneOf(cluster.node(node)?.node.labels ?? NO_LABELS) ?? null;

/** A workload's pods, through all its revisions, terminating ones included. */
export function podsOfWorkload(cluster: Cluster, workload: Ref): Pod[] {
  if (workload.startsWith('Pod/')) {
    const pod = podByRef(cluster, workload);
    return pod ? [pod] : [];
  }
  const ofSets = replicaSetsOf(cluster, workload).map((set) => cluster.podsOwnedBy(refOf(set)));
  return cluster.podsOwnedBy(workload).concat(...ofSets);
}

/** Those that are not terminating. */
export const livePods = (cluster: Cluster, workload: Ref): Pod[] =>
  podsOfWorkload(cluster, workload).filter((pod) => !isTerminating(pod));

export const JOB_NAME = 'batch.kubernetes.io/job-name';

export const jobPodLabels = ({ name, template }: Job): Labels =>
  withLabels(template.labels, [
    ['job-name', name],
    [JOB_NAME, name],
  ]);

/** Oldest first. */
export const replicaSetsOf = (cluster: Cluster, deployment: Ref): ReplicaSet[] =>
  cluster.objects.ownedBy(deployment).filter((object) => object.kind === 'ReplicaSet');

/** Every workload but the ReplicaSets that belong to another. */
export function topWorkloads(cluster: Cluster): Workload[] {
  const { objects } = cluster;
  return [
    ...objects.all('Deployment'),
    ...objects.all('StatefulSet'),
    ...objects.all('DaemonSet'),
    ...objects.all('Job'),
    ...objects.all('ReplicaSet').filter(({ owner }) => owner === null),
    ...objects.custom(),
  ];
}
