import { quotaFacts } from '../../cluster/admission/quotas.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { isDaemon, isReady, isTerminating, phaseOf, type Pod } from '../../cluster/pod.ts';
import { launchZonesOf } from '../../kube/capacity.ts';
import { isSpot } from '../../kube/capacityType.ts';
import { NODE_POOL, zoneOf } from '../../kube/labels.ts';
import type { Ref } from '../../kube/meta.ts';
import { groupNameOf } from '../../kube/node.ts';
import { compareNames } from '../../kube/order.ts';
import { findingsOf } from '../../scheduler/fit.ts';
import { causesOf, type Cause } from '../../scheduler/verdict.ts';
import { withPodLifted } from '../moves.ts';
import type { Simulation } from '../simulation.ts';
import type { Focus, GroupView, NodeView, Overview, PodView } from './types.ts';
import { volumeViews } from './volumeViews.ts';
import { cronJobViews, tallyWorkloads, workloadFinder, workloadViews } from './workloadViews.ts';

/** Past either, the board draws heat maps, and single pods only for the nodes in view. */
const DETAILED = { pods: 600, nodes: 48 };
const PENDING_SHOWN = 200;
/** Each check is a trial, so a text with many written-out pods has only its first ones checked. */
const WRITTEN_PODS_CHECKED = 100;

export interface Board {
  readonly pods: readonly PodView[];
  readonly nodes: readonly NodeView[];
  readonly overview: Overview;
}

function brokenRules({ cluster }: Simulation, pod: Pod): Cause[] {
  const info = cluster.node(pod.node);
  if (!info || isTerminating(pod)) return [];
  return withPodLifted(cluster, pod, (lifted) => causesOf(findingsOf(cluster, lifted)(info)));
}

function nodeView(
  { cloud, controllers, actors: { autoscaler, karpenter, replacement } }: Simulation,
  info: NodeInfo,
  pods: readonly Pod[],
  matching: number,
): NodeView {
  const { name, node } = info;
  const reclaimedAt = cloud.launcher.interruptions().get(name);
  return {
    name,
    labels: node.labels,
    group: groupNameOf(node),
    condition: node.condition,
    silent: node.silentSince !== null,
    cordoned: node.unschedulable,
    spot: isSpot(node.labels),
    taints: node.taints,
    cpu: { requested: info.requestedCpu, allocatable: info.allocatableCpu },
    memory: { requested: info.requestedMemory, allocatable: info.allocatableMemory },
    podCount: { requested: info.pods.length, allocatable: info.allocatablePods },
    pods: pods.map(({ key }) => key),
    matching,
    scaleDown: replacement?.holds(name) ? null : (autoscaler?.scaleDownStatus(name) ?? null),
    disruption: karpenter?.disruptionStatus(name) ?? null,
    timer:
      reclaimedAt === undefined
        ? controllers.nodeTimer(name)
        : { label: 'Spot notice: taken back in', until: reclaimedAt },
  };
}

function groupViews({ cluster, cloud, actors }: Simulation, sizeOf: (group: string) => number): GroupView[] {
  return cluster.objects.all('NodeGroup').map((group) => {
    const { name, minSize, maxSize, template } = group;
    return {
      name,
      minSize,
      maxSize,
      targetSize: cloud.provider.targetSize(name),
      nodes: sizeOf(name),
      zones: launchZonesOf(group),
      labels: template.labels,
      backoff: actors.autoscaler?.backoffOf(name) ?? null,
      retired: cloud.state.retired.has(name),
    };
  });
}

function capacityOverview(simulation: Simulation) {
  const { cluster, cloud, controllers, actors } = simulation;
  const sizes = new Map<string | null, number>();
  for (const { node } of cluster.nodes) sizes.set(groupNameOf(node), (sizes.get(groupNameOf(node)) ?? 0) + 1);
  const sizeOf = (group: string) => sizes.get(group) ?? 0;
  const groups = groupViews(simulation, sizeOf);
  const faults = [...cloud.activeFaults()];
  const launching = cloud.pendingInstances();
  const zones = new Set([
    ...cluster.settings.zones,
    ...groups.flatMap((group) => group.zones),
    ...faults.map(({ zone }) => zone),
    ...[...cluster.nodes.map(({ node }) => node), ...launching].map(({ labels }) => zoneOf(labels)),
  ]);
  return {
    groups,
    faults,
    zones: [...zones].filter((zone) => zone !== undefined).sort(compareNames),
    pools: cluster.objects.all('NodePool').map(({ name }) => ({ name, nodes: sizeOf(name) })),
    // A pool's launches are told by its planned nodes.
    booting: launching.filter(({ labels }) => !labels.has(NODE_POOL)),
    planned: [...(actors.karpenter?.plannedNodes() ?? [])],
    outages: controllers.outages(),
  };
}

/** The whole board at the simulation's time. */
export function viewBoard(simulation: Simulation, focus: Focus, looks: Map<Ref, number>): Board {
  const { cluster, cloud, controllers } = simulation;
  const large = cluster.pods.size > DETAILED.pods || cluster.nodes.length > DETAILED.nodes;
  const workloadOf = workloadFinder(cluster);
  const tallies = tallyWorkloads(cluster, workloadOf);
  const inFocus = (pod: Pod) =>
    !isTerminating(pod) &&
    (focus.namespace ?? pod.namespace) === pod.namespace &&
    (focus.workload === null || focus.workload === workloadOf(pod));
  const opened = new Set(focus.nodes);
  const podsShownOn = (info: NodeInfo) => (!large || opened.has(info.name) ? info.pods : []);
  const allPending = cluster.pendingPods();
  const pending = large ? allPending.filter(inFocus).slice(0, PENDING_SHOWN) : allPending;
  const shown = [
    ...pending,
    ...(large ? cluster.nodes.flatMap(podsShownOn) : [...cluster.pods.values()].filter(({ node }) => node !== null)),
  ];

  let checksLeft = simulation.scenario.objects.some(({ live }) => live) ? 0 : WRITTEN_PODS_CHECKED;
  const pods = shown.map((pod): PodView => {
    const workload = workloadOf(pod);
    const unscheduled = pod.placedBy === 'drag' || (pod.placedBy === 'text' && checksLeft-- > 0);
    return {
      key: pod.key,
      name: pod.name,
      workload,
      revision: pod.revision,
      outdated: pod.revision < (tallies.get(workload)?.newestRevision ?? 0),
      node: pod.node,
      nominatedNode: pod.nominatedNode,
      phase: phaseOf(pod),
      ready: isReady(pod),
      daemon: isDaemon(pod),
      createdAt: pod.createdAt,
      breaks: unscheduled ? brokenRules(simulation, pod) : [],
      timer: controllers.podTimer(pod.key),
    };
  });

  const workloads = workloadViews(simulation, tallies, looks);
  const total = (field: 'pods' | 'ready') => workloads.reduce((sum, workload) => sum + workload[field], 0);
  return {
    pods,
    nodes: cluster.nodes.map((info) => nodeView(simulation, info, podsShownOn(info), info.pods.filter(inFocus).length)),
    overview: {
      large,
      workloads,
      cronJobs: cronJobViews(simulation),
      quotas: cluster.objects.all('ResourceQuota').map((quota) => quotaFacts(cluster, quota)),
      ...capacityOverview(simulation),
      pending: pending.map(({ key }) => key),
      volumes: volumeViews(cluster, shown, large),
      totals: {
        nodes: cluster.nodes.length,
        pods: total('pods'),
        ready: total('ready'),
        pending: allPending.length,
        costPerHour: cloud.costPerHour(),
      },
    },
  };
}
