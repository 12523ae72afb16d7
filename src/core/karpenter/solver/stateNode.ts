import { withDisks, type DiskRoom, type Disks } from '../../cluster/attachLimits.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { isDaemon } from '../../cluster/pod.ts';
import { HOSTNAME, NODE_POOL, type Labels } from '../../kube/labels.ts';
import { memoized } from '../../kube/memoized.ts';
import type { Node } from '../../kube/node.ts';
import type { HostPort } from '../../kube/pod.ts';
import { requestsOf, splitResources, type Resources } from '../../kube/resources.ts';
import { NOT_READY, UNREACHABLE, type Taint } from '../../kube/taints.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { unmetKey, withCurrentKeys } from '../requirements/requirements.ts';
import type { Claim, Launch } from '../state.ts';
import type { Demand } from './demand.ts';
import { minus, NO_LOAD, plus, type NodeLoad } from './load.ts';
import type { Daemon } from './poolTemplate.ts';

/** A node, or a launched claim that is still booting, as a solve finds it. */
export interface StateNode {
  readonly name: string;
  readonly pool: string | undefined;
  readonly labels: Labels;
  readonly taints: readonly Taint[];
  readonly capacity: Resources;
  /** Less the room kept for DaemonSet pods that have yet to arrive. */
  readonly free: NodeLoad;
  readonly ports: readonly HostPort[];
  /** Null with no attach limit, which is known only once a node has joined. */
  readonly diskRoom: DiskRoom | null;
  readonly joined: boolean;
  readonly initialized: boolean;
  readonly leaving: boolean;
}

function daemonLoad(daemons: readonly Daemon[], labels: Labels, taints: readonly Taint[]): NodeLoad {
  let total = NO_LOAD;
  for (const { spec, alternatives, load } of daemons) {
    const runs = alternatives.some((wanted) => unmetKey(labels, wanted) === undefined);
    if (runs && !untolerated(spec.tolerations, taints)) total = plus(total, load);
  }
  return total;
}

function lastingTaints(taints: readonly Taint[], claim: Claim | undefined): readonly Taint[] {
  if (!claim || claim.initialized) return taints;
  const passing = [NOT_READY, UNREACHABLE, ...claim.startupTaints.map(({ key }) => key)];
  return taints.filter(({ key }) => !passing.includes(key));
}

/** With each old key also under its current name, and a hostname. */
export const stateNodeLabelsOf = memoized(({ name, labels }: Node): Labels => {
  const renamed = withCurrentKeys(labels);
  return renamed.has(HOSTNAME) ? renamed : new Map(renamed).set(HOSTNAME, name);
});

const roomOf = memoized((allocatable: Resources) => splitResources(allocatable));

export function stateNodeOf(
  info: NodeInfo,
  claim: Claim | undefined,
  daemons: readonly Daemon[],
  diskRoom: DiskRoom | null,
): StateNode {
  const { name, node, pods } = info;
  const labels = stateNodeLabelsOf(node);
  const taints = lastingTaints(node.taints, claim);
  const ports: HostPort[] = [];
  let [used, arrived] = [NO_LOAD, NO_LOAD];
  for (const pod of pods) {
    const load = requestsOf(pod.spec.requests);
    used = plus(used, load);
    if (isDaemon(pod)) arrived = plus(arrived, load);
    if (pod.spec.hostPorts.length > 0) ports.push(...pod.spec.hostPorts);
  }
  const awaited = minus(daemonLoad(daemons, labels, taints), arrived);
  return {
    name,
    pool: labels.get(NODE_POOL),
    labels,
    taints,
    capacity: node.capacity,
    free: minus(roomOf(node.allocatable), plus(used, awaited)),
    ports,
    diskRoom,
    joined: true,
    initialized: claim?.initialized ?? true,
    leaving: Boolean(claim?.leaving),
  };
}

export function bootingStateNode(claim: Claim, launch: Launch, daemons: readonly Daemon[]): StateNode {
  const { name, pool, taints } = claim;
  const { labels, capacity, allocatable } = launch;
  return {
    name,
    pool,
    labels,
    taints,
    capacity,
    free: minus(roomOf(allocatable), daemonLoad(daemons, labels, taints)),
    ports: [],
    diskRoom: null,
    joined: false,
    initialized: false,
    leaving: claim.leaving !== null,
  };
}

/** The node with one more pod on it. Spelt out, as `changedPod` is. */
export function stateNodeWith(stateNode: StateNode, { load, spec: { hostPorts } }: Demand, disks: Disks): StateNode {
  return {
    name: stateNode.name,
    pool: stateNode.pool,
    labels: stateNode.labels,
    taints: stateNode.taints,
    capacity: stateNode.capacity,
    free: minus(stateNode.free, load),
    ports: hostPorts.length > 0 ? [...stateNode.ports, ...hostPorts] : stateNode.ports,
    diskRoom: stateNode.diskRoom && withDisks(stateNode.diskRoom, disks),
    joined: stateNode.joined,
    initialized: stateNode.initialized,
    leaving: stateNode.leaving,
  };
}
