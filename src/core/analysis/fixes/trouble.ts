import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { podsOfWorkload, topWorkloads } from '../../cluster/ownership.ts';
import { isDaemon, isMirror, isReady, isTerminating, podRef } from '../../cluster/pod.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import { groupNameOf } from '../../kube/node.ts';
import type { Scenario } from '../../kube/scenario.ts';
import type { Millis } from '../../kube/time.ts';
import { withSeed } from '../../simulation/report.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { spreadOf } from '../skew.ts';

/** Something that a fix could cure. */
export type Trouble =
  | { readonly type: 'pending' | 'rollout'; readonly workload: Ref }
  | { readonly type: 'skew'; readonly workload: Ref; readonly key: string; readonly maxSkew: number }
  | { readonly type: 'drain' | 'kept'; readonly node: string };

const ownPods = ({ pods }: NodeInfo) => pods.filter((pod) => !isDaemon(pod) && !isMirror(pod) && !isTerminating(pod));
const livePods = ({ cluster }: Simulation, workload: Ref) =>
  podsOfWorkload(cluster, workload).filter((pod) => !isTerminating(pod));

export function isTroubled(simulation: Simulation, trouble: Trouble): boolean {
  const { cluster } = simulation;
  switch (trouble.type) {
    case 'pending':
      return livePods(simulation, trouble.workload).some(({ node }) => node === null);
    case 'rollout':
      return new Set(livePods(simulation, trouble.workload).map(({ revision }) => revision)).size > 1;
    case 'skew':
      return (spreadOf(cluster, trouble.workload, trouble.key)?.skew ?? 0) > trouble.maxSkew;
    case 'drain': {
      const info = cluster.node(trouble.node);
      return info !== undefined && info.node.unschedulable && ownPods(info).length > 0;
    }
    case 'kept':
      return cluster.node(trouble.node) !== undefined;
  }
}

export function workloadTroubles(simulation: Simulation, workload: Ref): Trouble[] {
  const object = simulation.cluster.objects.find(workload);
  const rules = object && 'replicas' in object ? object.template.spec.spread : [];
  const rollout = { type: 'rollout', workload } as const;
  // Amid a rollout, skew and Pending pods are its symptoms.
  if (isTroubled(simulation, rollout))
    return simulation.controllers.workloadStatus(workload)?.stuck ||
      isTroubled(simulation, { type: 'pending', workload })
      ? [rollout]
      : [];
  const suspects: Trouble[] = [
    { type: 'pending', workload },
    ...rules.map(({ topologyKey, maxSkew }) => ({ type: 'skew', workload, key: topologyKey, maxSkew }) as const),
  ];
  return suspects.filter((trouble) => isTroubled(simulation, trouble)).slice(0, 1);
}

export function nodeTroubles(simulation: Simulation, info: NodeInfo): Trouble[] {
  const { name, node } = info;
  const { autoscaler, karpenter, scenario, cluster } = simulation;
  const drained = scenario.events.some(
    ({ at, action }) => at <= cluster.now && action.type === 'drain' && action.node === name,
  );
  if (drained && isTroubled(simulation, { type: 'drain', node: name })) return [{ type: 'drain', node: name }];
  const reason = autoscaler.unremovable(name)?.reason ?? '';
  const waiting = /LongEnough|BeingDeleted/.test(reason);
  return groupNameOf(node) !== null && ((reason && !waiting) || karpenter.disruptionStatus(name)?.stage === 'kept')
    ? [{ type: 'kept', node: name }]
    : [];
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
  return [
    ...workloads.flatMap((workload) => workloadTroubles(simulation, workload)),
    ...cluster.nodes.flatMap((info) => nodeTroubles(simulation, info)),
  ];
}

/** The state of a trouble, and of what a cure must not harm, at one moment of one run. */
export interface Examination {
  readonly troubled: boolean;
  /** Ready pods of the workload, or pods on the node. */
  readonly pods: number;
  readonly pending: number;
  readonly nodes: number;
  readonly costPerHour: number;
}

export function examine(
  scenario: Scenario,
  { trouble, seed, at }: { trouble: Trouble; seed: number; at: Millis },
): Examination {
  const simulation = new Simulation(withSeed(scenario, seed)).runUntil(at);
  const { cluster, cloud } = simulation;
  const info = 'node' in trouble ? cluster.node(trouble.node) : undefined;
  const pods =
    'workload' in trouble
      ? livePods(simulation, trouble.workload).filter(isReady).length
      : info
        ? ownPods(info).length
        : 0;
  return {
    troubled: isTroubled(simulation, trouble),
    pods,
    pending: cluster.pendingPods().length,
    nodes: cluster.nodes.length,
    costPerHour: cloud.costPerHour(),
  };
}

/** Whether `after` is free of the trouble, without leaving more pods Pending than `before`, the same run unfixed. */
export function isCured(trouble: Trouble, before: Examination, after: Examination): boolean {
  if (after.pending > before.pending) return false;
  // The last of several idle nodes stays, rightly, once it has taken the others' pods.
  if (trouble.type === 'kept')
    return after.nodes < before.nodes + Number(!before.troubled) && (!after.troubled || after.pods > before.pods);
  if (trouble.type === 'drain') return !after.troubled;
  return !after.troubled && (trouble.type === 'pending' || after.pods >= before.pods);
}
