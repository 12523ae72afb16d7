import type { GroupBounds } from '../cloud/cloudProvider.ts';
import { withOptions } from '../kube/flags.ts';
import type { AutoscalingContext, Group, Loop } from './context.ts';
import { countsAsReady } from './marks.ts';
import { newGroupMemory } from './state.ts';

function openGroup({ cloud, flags, state }: AutoscalingContext, { id, minSize, maxSize }: GroupBounds): Group {
  const memory = state.groups.get(id) ?? newGroupMemory();
  state.groups.set(id, memory);
  return {
    id,
    minSize,
    maxSize,
    flags: withOptions(flags, cloud.options(id)),
    memory,
    nodes: [],
    starting: [],
    target: cloud.targetSize(id),
    ready: 0,
    unready: 0,
    listed: 0,
    overdue: [],
    failed: [],
    templates: null,
  };
}

/** Refreshes the cloud, and sorts the nodes into their groups by readiness. */
export function startLoop(context: AutoscalingContext): Loop {
  const { cluster, cloud, clock, flags, state } = context;
  cloud.refresh();
  const byId = new Map(cloud.nodeGroups().map((bounds) => [bounds.id, openGroup(context, bounds)]));
  for (const id of state.groups.keys()) if (!byId.has(id)) state.groups.delete(id);

  const { nodes } = cluster;
  const groupOf = new Map<string, Group>();
  let readyNodes = 0;
  let unreadyNodes = 0;
  for (const { node } of nodes) {
    const ready = countsAsReady(node);
    const starting = !ready && !clock.hasReached(node.createdAt + flags['max-node-startup-time']);
    if (ready && !node.unschedulable) readyNodes++;
    if (!ready && !starting) unreadyNodes++;
    const bounds = cloud.nodeGroupForNode(node);
    const group = bounds && byId.get(bounds.id);
    if (!group) continue;
    groupOf.set(node.name, group);
    group.nodes.push(node);
    if (ready) group.ready++;
    else if (starting) group.starting.push(node);
    else group.unready++;
  }
  return { ...context, groups: [...byId.values()], nodes, groupOf, readyNodes, unreadyNodes };
}
