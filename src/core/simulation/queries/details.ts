import { DiskRooms } from '../../cluster/attachLimits.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { podByRef, workloadRefOf } from '../../cluster/ownership.ts';
import { isReady, phaseOf, type Pod } from '../../cluster/pod.ts';
import { NODE_GROUP } from '../../kube/labels.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import { groupNameOf } from '../../kube/node.ts';
import type { Simulation } from '../simulation.ts';
import type { QueryContext } from './context.ts';

function podDetails({ cluster }: Simulation, pod: Pod) {
  const { node, labels, spec } = pod;
  return {
    type: 'pod',
    phase: phaseOf(pod),
    ready: isReady(pod),
    workload: workloadRefOf(cluster, pod),
    node,
    requests: spec.requests,
    priority: spec.priority,
    labels,
  } as const;
}

function nodeDetails({ cluster, cloud }: Simulation, info: NodeInfo) {
  const { condition, unschedulable, allocatable, taints, labels } = info.node;
  const group = groupNameOf(info.node);
  const resources = [...allocatable]
    .filter(([, amount]) => amount > 0)
    .map(([resource, amount]) => ({ resource, requested: info.requested(resource), allocatable: amount }));
  const room = cluster.index(DiskRooms).of(info);
  const drivers = [...(room?.disks.values() ?? [])];
  const disks = Array.from(room?.limits ?? [], ([driver, limit]) => ({
    driver,
    limit,
    attached: drivers.filter((each) => each === driver).length,
  }));
  return {
    type: 'node',
    disks,
    condition,
    cordoned: unschedulable,
    group: group && `${labels.has(NODE_GROUP) ? 'NodeGroup' : 'NodePool'}/${group}`,
    pricePerHour: cloud.launcher.pricePerHour(info.name),
    resources,
    taints,
    labels,
  } as const;
}

export type ObjectDetails = ReturnType<typeof podDetails> | ReturnType<typeof nodeDetails> | { readonly type: 'other' };

export const detailQueries = {
  /** Null for an object that does not exist at the playhead. */
  details({ simulation }: QueryContext, { ref }: { ref: Ref }): ObjectDetails | null {
    const { cluster, cloud, actors } = simulation;
    const { kind, name } = parseRef(ref);
    const pod = podByRef(cluster, ref);
    if (pod) return podDetails(simulation, pod);
    const info = kind === 'Node' && cluster.node(name);
    if (info) return nodeDetails(simulation, info);
    const coming =
      kind === 'Node' &&
      [...cloud.pendingInstances(), ...(actors.karpenter?.plannedNodes() ?? [])].some((node) => node.name === name);
    return coming || cluster.objects.find(ref) ? { type: 'other' } : null;
  },
};
