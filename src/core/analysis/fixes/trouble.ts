import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { livePods, topWorkloads } from '../../cluster/ownership.ts';
import { isDaemon, isMirror, isTerminating, podRef, type Pod } from '../../cluster/pod.ts';
import { spreadOf } from '../../cluster/spread.ts';
import { delaysOf } from '../../controllers/explain/delays.ts';
import { progressOf, refusalOf } from '../../controllers/explain/progress.ts';
import { nodeOverhead } from '../../karpenter/explain/daemonOverhead.ts';
import { NODE_GROUP, ZONE } from '../../kube/labels.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import { groupNameOf } from '../../kube/node.ts';
import { nearMisses } from '../../simulation/hiddenCauses.ts';
import type { Simulation } from '../../simulation/simulation.ts';

/** Something that a fix could cure. */
export type Trouble =
  | { readonly type: 'pending' | 'refused' | 'disk' | 'rollout' | 'short'; readonly workload: Ref }
  | { readonly type: 'skew'; readonly workload: Ref; readonly key: string; readonly maxSkew: number }
  | { readonly type: 'drain' | 'kept' | 'oversized'; readonly node: string };

/** The autoscalers' reasons for keeping a node that end by themselves. */
const PASSING = /LongEnough|BeingDeleted|starting up|nominated/;

export const ownPods = (info: NodeInfo | undefined) =>
  (info?.pods ?? []).filter((pod) => !isDaemon(pod) && !isMirror(pod) && !isTerminating(pod));

/** Its pods are of several revisions, or admission refuses the new revision's while old ones remain. */
export function isRollingOut(simulation: Simulation, workload: Ref): boolean {
  if (new Set(livePods(simulation.cluster, workload).map(({ revision }) => revision)).size > 1) return true;
  const progress = refusalOf(simulation.controllers, workload) && progressOf(simulation.controllers, workload);
  return progress?.type === 'rollout' && progress.old > 0;
}

export function isTroubled(simulation: Simulation, trouble: Trouble): boolean {
  const { cluster, controllers, actors } = simulation;
  const { karpenter } = actors;
  switch (trouble.type) {
    case 'pending':
      return livePods(cluster, trouble.workload).some(({ node }) => node === null);
    case 'refused':
      return refusalOf(controllers, trouble.workload) !== null;
    case 'disk':
      return delaysOf(controllers, livePods(cluster, trouble.workload), 0).some(({ disk }) => disk);
    case 'rollout':
      return isRollingOut(simulation, trouble.workload);
    case 'short':
      return Boolean(actors.shortfall?.ofWorkload(trouble.workload)?.time);
    case 'skew':
      return (spreadOf(cluster, trouble.workload, trouble.key)?.skew ?? 0) > trouble.maxSkew;
    case 'drain': {
      const info = cluster.node(trouble.node);
      const isDraining = info?.node.unschedulable || karpenter?.disruptionStatus(trouble.node)?.stage === 'draining';
      return isDraining && ownPods(info).length > 0;
    }
    case 'oversized': {
      const info = cluster.node(trouble.node);
      return Boolean(info && karpenter && nodeOverhead(karpenter, info)?.cheaper);
    }
    case 'kept':
      return cluster.node(trouble.node) !== undefined;
  }
}

/** The groups that have outgrown another, because balancing is on but does not take them for similar. */
function lopsidedGroups(simulation: Simulation): string[] {
  const sizeOf = (group: string) => simulation.cloud.provider.targetSize(group);
  return [...nearMisses(simulation)].flatMap(([id, misses]) =>
    misses.some(({ group }) => sizeOf(id) > sizeOf(group) + 1) ? id : [],
  );
}

function placementTroubles(simulation: Simulation, workload: Ref, lopsided: readonly string[]): Trouble[] {
  const object = simulation.cluster.objects.find(workload);
  const rules = object && 'replicas' in object ? object.template.spec.spread : [];
  const rollout = { type: 'rollout', workload } as const;
  // Amid a rollout, skew and Pending pods are its symptoms.
  if (isTroubled(simulation, rollout))
    return simulation.controllers.workloadStatus(workload)?.stuck ||
      isTroubled(simulation, { type: 'pending', workload })
      ? [rollout]
      : [];
  const isOnLopsided = ({ node }: Pod) =>
    lopsided.includes(simulation.cluster.node(node)?.node.labels.get(NODE_GROUP) ?? '');
  // With no rule of its own, it counts on the groups to keep the zones even.
  const reliesOnBalance =
    lopsided.length > 0 &&
    rules.length === 0 &&
    object?.kind !== 'DaemonSet' &&
    livePods(simulation.cluster, workload).some(isOnLopsided);
  const suspects: Trouble[] = [
    { type: 'pending', workload },
    { type: 'refused', workload },
    { type: 'disk', workload },
    ...rules.map(({ topologyKey, maxSkew }) => ({ type: 'skew', workload, key: topologyKey, maxSkew }) as const),
    ...(reliesOnBalance ? [{ type: 'skew', workload, key: ZONE, maxSkew: 1 } as const] : []),
  ];
  return suspects.filter((trouble) => isTroubled(simulation, trouble)).slice(0, 1);
}

/** What is wrong with its pods now, and then whether it has been short of its load. */
export function workloadTroubles(
  simulation: Simulation,
  workload: Ref,
  lopsided = lopsidedGroups(simulation),
): Trouble[] {
  const short = { type: 'short', workload } as const;
  return [...placementTroubles(simulation, workload, lopsided), ...(isTroubled(simulation, short) ? [short] : [])];
}

export function nodeTroubles(simulation: Simulation, info: NodeInfo): Trouble[] {
  const { name, node } = info;
  const { actors, scenario, cluster } = simulation;
  const drained = scenario.events.some(
    ({ at, action }) => at <= cluster.now && action.type === 'drain' && (!('node' in action) || action.node === name),
  );
  const status = actors.karpenter?.disruptionStatus(name);
  if ((drained || status?.pod) && isTroubled(simulation, { type: 'drain', node: name }))
    return [{ type: 'drain', node: name }];
  if (isTroubled(simulation, { type: 'oversized', node: name })) return [{ type: 'oversized', node: name }];
  const reason = actors.autoscaler?.unremovable(name)?.reason ?? (status?.stage === 'kept' ? status.reason : null);
  return groupNameOf(node) !== null && reason !== null && !PASSING.test(reason) ? [{ type: 'kept', node: name }] : [];
}

/** A node that is busy, or that its group's minimum asks for, is a trouble only to someone who asks about it. */
function isRightlyKept({ actors, cluster }: Simulation, info: NodeInfo): boolean {
  const use = Math.max(info.requestedCpu / info.allocatableCpu, info.requestedMemory / info.allocatableMemory);
  const reason = actors.autoscaler?.unremovable(info.name)?.reason;
  const isNeeded = reason ? /NotUnderutilized|MinSize/.test(reason) : use > 0.5;
  return isNeeded || cluster.nodes.length === 1;
}

export function allTroubles(simulation: Simulation): Trouble[] {
  const { cluster } = simulation;
  const workloads = [
    ...topWorkloads(cluster).map(refOf),
    ...cluster
      .pendingPods()
      .filter(({ owner }) => owner === null)
      .map(podRef),
  ];
  const lopsided = lopsidedGroups(simulation);
  return [
    ...workloads.flatMap((workload) => workloadTroubles(simulation, workload, lopsided)),
    ...cluster.nodes.flatMap((info) =>
      nodeTroubles(simulation, info).filter(({ type }) => type !== 'kept' || !isRightlyKept(simulation, info)),
    ),
  ];
}
