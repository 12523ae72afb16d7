import type { Cluster } from '../../cluster/cluster.ts';
import { daemonRunsOn, daemonSpec } from '../../cluster/daemons.ts';
import { isTerminating, type Pod } from '../../cluster/pod.ts';
import { withSharedLabels } from '../../kube/labels.ts';
import { refOf, resolveShare, type Ref } from '../../kube/meta.ts';
import type { Node } from '../../kube/node.ts';
import type { DaemonSet } from '../../kube/workloads.ts';
import { touch, wakeAt, type ControllerContext } from '../context.ts';
import { createPod, dismissPod, admitPlan, type AdmittedPlan } from './createPods.ts';
import { daemonPodsOn, homeOf } from './daemonPods.ts';
import { activePods, availableAt, nextAvailable } from './podCounts.ts';
import { REVISION_HASH, revisionsOf } from './revisions.ts';

type CreateOn = (node: string) => void;

/** Admits the template when the first pod is wanted, and shares the result between all that follow. */
function creatorOf(context: ControllerContext, set: DaemonSet): CreateOn {
  let admitted: AdmittedPlan | null | undefined;
  return (node) => {
    if (admitted === undefined) {
      const { revision, hash } = revisionsOf(context, set);
      const labels = withSharedLabels(set.template.labels, [[REVISION_HASH, hash]]);
      admitted = admitPlan(context, set, { ...set.template, labels, spec: daemonSpec(set), revision });
    }
    const pin = { expressions: [], fields: [{ key: 'metadata.name', operator: 'In', values: [node] } as const] };
    if (admitted) createPod(context, set, { ...admitted, spec: { ...admitted.spec, requiredNodeAffinity: [pin] } });
  };
}

/** A NoSchedule taint keeps a new pod off, but does not remove one. */
const mayStayOn = (set: DaemonSet, { name, labels, taints }: Node) =>
  daemonRunsOn(set, { name, labels, taints: taints.filter(({ effect }) => effect === 'NoExecute') });

const surges = ({ strategy, maxSurge }: DaemonSet) => strategy === 'RollingUpdate' && maxSurge.value > 0;

function syncOnNode(context: ControllerContext, set: DaemonSet, name: string, createOn: CreateOn): void {
  const node = context.cluster.node(name)?.node;
  const pods = daemonPodsOn(context.cluster, set, name);
  if (pods.length === 0) {
    if (node && daemonRunsOn(set, node)) createOn(name);
    return;
  }
  const active = pods.filter((pod) => !isTerminating(pod));
  const stays = node !== undefined && mayStayOn(set, node);
  const surged = surges(set) && active[0]?.revision !== active.at(-1)?.revision ? active.at(-1) : undefined;
  for (const pod of stays ? active.slice(1) : active) {
    // A pod that names a missing node is the garbage collector's.
    if ((node || pod.node === null) && !(stays && pod === surged)) dismissPod(context, set, pod);
  }
}

export function syncDaemonsOnNode(context: ControllerContext, node: string): void {
  for (const set of context.cluster.objects.all('DaemonSet')) {
    syncOnNode(context, set, node, creatorOf(context, set));
    if (context.state.revisions.get(refOf(set))?.outgoing) touch(context, 'DaemonSet', refOf(set));
  }
}

export interface DaemonSlot {
  readonly node: string;
  readonly old: Pod | undefined;
  readonly fresh: Pod | undefined;
}

/** One for each node that should run a pod. */
export function daemonSlots(cluster: Cluster, set: DaemonSet, revision: number): DaemonSlot[] {
  return cluster.nodes
    .filter(({ node }) => daemonRunsOn(set, node))
    .map(({ name }) => {
      const pods = daemonPodsOn(cluster, set, name).filter((pod) => !isTerminating(pod));
      const old = pods.find((pod) => pod.revision !== revision);
      return { node: name, old, fresh: pods.find((pod) => pod.revision === revision) };
    });
}

/** How many nodes may be in the middle of their update at once. */
export const daemonAllowance = (set: DaemonSet, nodes: number): number =>
  Math.max(1, resolveShare(surges(set) ? set.maxSurge : set.maxUnavailable, nodes, Math.ceil));

function rollOut(context: ControllerContext, set: DaemonSet, slots: readonly DaemonSlot[], createOn: CreateOn): void {
  const isUp = (pod: Pod | undefined) => pod !== undefined && availableAt(pod, set.minReady) <= context.cluster.now;
  const busy = slots.filter(({ old, fresh }) =>
    surges(set) ? old && !(isUp(old) && !fresh) && !isUp(fresh) : !isUp(old ?? fresh),
  );
  let allowance = daemonAllowance(set, slots.length) - busy.length;
  for (const { node, old, fresh } of slots) {
    if (!old) continue;
    if (fresh) {
      if (isUp(fresh) || !isUp(old)) dismissPod(context, set, old);
    } else if (!isUp(old) || allowance-- > 0) {
      if (surges(set)) createOn(node);
      else dismissPod(context, set, old);
    }
  }
}

export function syncDaemonSet(context: ControllerContext, ref: Ref): void {
  const { cluster } = context;
  const set = cluster.objects.find(ref);
  if (set?.kind !== 'DaemonSet') return;
  const revisions = revisionsOf(context, set);
  const createOn = creatorOf(context, set);
  const homes = new Set([...cluster.nodes.map(({ name }) => name), ...activePods(cluster, ref).map(homeOf)]);
  for (const node of homes) syncOnNode(context, set, node, createOn);
  if (!revisions.outgoing) return;
  const slots = daemonSlots(cluster, set, revisions.revision);
  if (set.strategy === 'RollingUpdate') rollOut(context, set, slots, createOn);
  const pods = cluster.podsOwnedBy(ref);
  if (pods.every((pod) => pod.revision === revisions.revision)) revisions.outgoing = null;
  wakeAt(context, nextAvailable(pods, set.minReady, cluster.now), 'DaemonSet', ref);
}
