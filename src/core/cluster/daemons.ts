import { memoized } from '../kube/memoized.ts';
import type { Ref } from '../kube/meta.ts';
import { amountOf } from '../kube/resources.ts';
import type { Node } from '../kube/node.ts';
import { mayRunOn, type PodSpec } from '../kube/pod.ts';
import { NOT_READY, UNREACHABLE, UNSCHEDULABLE } from '../kube/taints.ts';
import type { DaemonSet } from '../kube/workloads.ts';
import { admit } from './admission.ts';
import { tolerationOf } from './admission/tolerations.ts';
import type { Cluster } from './cluster.ts';
import { changedPod, newPod, type Pod } from './pod.ts';

const PRESSURES = ['disk-pressure', 'memory-pressure', 'pid-pressure'].map((name) => `node.kubernetes.io/${name}`);
const DAEMON_TOLERATIONS = [
  tolerationOf(NOT_READY, 'NoExecute'),
  tolerationOf(UNREACHABLE, 'NoExecute'),
  ...[...PRESSURES, UNSCHEDULABLE].map((key) => tolerationOf(key, 'NoSchedule')),
];

const withDaemonTolerations = memoized((spec: PodSpec): PodSpec => {
  const network = spec.hostNetwork ? [tolerationOf('node.kubernetes.io/network-unavailable', 'NoSchedule')] : [];
  return { ...spec, tolerations: [...spec.tolerations, ...DAEMON_TOLERATIONS, ...network] };
});

/** The template's spec with the tolerations that the controller adds; not yet admitted, nor pinned to a node. */
export const daemonSpec = ({ template }: DaemonSet): PodSpec => withDaemonTolerations(template.spec);

export function daemonRunsOn(daemonSet: DaemonSet, node: Pick<Node, 'name' | 'labels' | 'taints'>): boolean {
  const spec = daemonSpec(daemonSet);
  return (spec.nodeName ?? node.name) === node.name && mayRunOn(spec, node);
}

/** Stand-ins, already on the node, for the DaemonSet pods that it would run. For use inside a trial. */
export function daemonPodsFor(cluster: Cluster, node: Node): Pod[] {
  return cluster.objects.all('DaemonSet').flatMap((daemonSet) => {
    const {
      name,
      namespace,
      template: { labels, annotations },
    } = daemonSet;
    const admission =
      daemonRunsOn(daemonSet, node) && admit(cluster, { namespace, labels, annotations, spec: daemonSpec(daemonSet) });
    if (!admission || 'refusal' in admission) return [];
    const origin = {
      namespace,
      name: `${name}-on-${node.name}`,
      labels,
      annotations,
      spec: admission.spec,
      owner: { kind: 'DaemonSet', name },
      revision: 1,
      createdAt: cluster.now,
    };
    return [changedPod(newPod(origin, cluster.nextSerial()), { node: node.name })];
  });
}

/** A DaemonSet for whose pod an autoscaler keeps room on a new node. */
export interface CountedDaemon {
  readonly ref: Ref;
  readonly cpu: number;
  readonly memory: number;
}

export const countedDaemon = (ref: Ref, { requests }: PodSpec): CountedDaemon => ({
  ref,
  cpu: amountOf(requests, 'cpu'),
  memory: amountOf(requests, 'memory'),
});
