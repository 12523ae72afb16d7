import type { Watcher } from '../cluster/cluster.ts';
import { controllerRefOf, isDaemon, podRef, type Pod } from '../cluster/pod.ts';
import { ownerRefOf, parseRef, refOf } from '../kube/meta.ts';
import { isSilent, type Node } from '../kube/node.ts';
import type { StoredObject } from '../kube/objects.ts';
import { POSTGRES_ROLE } from '../kube/workloads.ts';
import { evicts } from './nodes/taintEviction.ts';
import { touch, touchController, type ControllerContext } from './context.ts';
import { notePodLeft } from './storage/attachments.ts';
import { claimRefsOf, deleteWhenUnused } from './storage/claims.ts';
import { homeOf } from './workloads/daemonPods.ts';
import { noteJobPodEnded } from './workloads/job.ts';
import { countsAlike } from './workloads/podCounts.ts';

function retryDrains(context: ControllerContext): void {
  for (const node of context.state.drains.keys()) touch(context, 'drain', node);
}

function retryClaims(context: ControllerContext): void {
  for (const ref of context.state.unbound.keys()) touch(context, 'storage', ref);
}

function retryRefused(context: ControllerContext, node?: string): void {
  for (const [ref, refusal] of context.state.refusals)
    if (node === undefined || refusal.node === node) touchController(context, ref);
}

/** Less may now be in use under the namespace's quotas. */
function retryOverQuota(context: ControllerContext, namespace: string): void {
  for (const [ref, { by, charge }] of context.state.refusals)
    if (charge && parseRef(by ?? '').namespace === namespace) touchController(context, ref);
}

function touchOwner(context: ControllerContext, pod: Pod): void {
  if (isDaemon(pod)) touch(context, 'daemonsOnNode', homeOf(pod));
  else touchController(context, controllerRefOf(pod), pod.owner?.kind);
}

function podLeftNode(context: ControllerContext, pod: Pod, node: string): void {
  const { state } = context;
  state.evictions.delete(pod.key);
  state.unreadied.delete(pod.key);
  if (state.drains.has(node)) touch(context, 'drain', node);
  retryRefused(context, node);
  if (pod.spec.volumes.length > 0) notePodLeft(context, pod, node);
  for (const ref of state.terminating.size > 0 ? claimRefsOf(pod) : [])
    if (state.terminating.has(ref)) touch(context, 'storage', ref);
}

const hasEphemeralVolume = ({ spec }: Pod) => spec.volumes.some(({ type }) => type === 'ephemeral');

function podGone(context: ControllerContext, pod: Pod): void {
  context.state.victims.delete(pod.key);
  // A StatefulSet may be waiting for this name.
  for (const ref of context.state.refusals.keys()) if (ref.startsWith('StatefulSet/')) touchController(context, ref);
  if (hasEphemeralVolume(pod))
    for (const claim of context.cluster.objects.ownedBy(podRef(pod))) deleteWhenUnused(context, refOf(claim));
}

function podChanged(context: ControllerContext, before: Pod | undefined, after: Pod | undefined): void {
  const restarted = before?.startedAt !== null && after?.startedAt === null;
  const moved = before?.node !== after?.node || before?.boundAt !== after?.boundAt || restarted;
  if (before?.node && moved) podLeftNode(context, before, before.node);
  if (after?.node && moved && after.spec.volumes.length > 0)
    for (const ref of claimRefsOf(after)) touch(context, 'disks', ref);
  if (after?.node && (moved || before?.deletedAt !== after.deletedAt || before.annotations !== after.annotations)) {
    touch(context, 'kubelet', after.key);
    if (context.cluster.node(after.node)?.node.taints.some(evicts)) touch(context, 'taints', after.key);
  }
  if (after?.owner === null && (before?.labels !== after.labels || before.owner !== null))
    touch(context, 'orphans', '');
  if (before && after && countsAlike(before, after) && before.labels === after.labels) return;
  if (before && before.owner !== after?.owner) touchOwner(context, before);
  if (after) touchOwner(context, after);
  if (before?.owner?.kind === 'Job' && before.deletedAt === null && after?.deletedAt !== null)
    noteJobPodEnded(context, before);
  if (!before && after && hasEphemeralVolume(after)) touch(context, 'storage', podRef(after));
  if (before && !after) podGone(context, before);
  if (before && before.deletedAt !== after?.deletedAt) retryOverQuota(context, before.namespace);
  if (context.state.drains.size > 0) retryDrains(context);
}

function nodeGone(context: ControllerContext, name: string): void {
  const { state } = context;
  if (state.drains.get(name)?.later.length) touch(context, 'drain', name);
  else state.drains.delete(name);
  for (const memory of [state.silenced, state.backAt, state.down, state.cordoned]) memory.delete(name);
  if (state.outages.length > 0) state.outages = state.outages.filter(({ node }) => node !== name);
}

const isWorking = (node: Node) => !isSilent(node) && node.condition === 'Ready';
const evictingTaints = (node: Node | undefined) => JSON.stringify(node?.taints.filter(evicts) ?? []);

function nodeChanged(context: ControllerContext, before: Node | undefined, after: Node | undefined): void {
  const { cluster, state } = context;
  const { name } = (after ?? before) as Node;
  if (after) touch(context, 'node', name);
  else nodeGone(context, name);
  const relabelled = before?.labels !== after?.labels;
  if (relabelled && state.down.size > 0) touch(context, 'zones', '');
  if (relabelled) retryClaims(context);
  if (cluster.objects.count('DaemonSet') > 0) touch(context, 'daemonsOnNode', name);
  retryRefused(context, name);
  if (!after) return;
  for (const [ref, { node }] of state.attachments) if (node === name) touch(context, 'disks', ref);
  const healthChanged = !before || isSilent(before) !== isSilent(after) || before.condition !== after.condition;
  if (before && healthChanged && isWorking(after)) state.backAt.set(name, cluster.now);
  if (before?.taints !== after.taints)
    for (const pod of cluster.node(name)?.pods ?? []) if (pod.labels.has(POSTGRES_ROLE)) touchOwner(context, pod);
  if (!healthChanged && evictingTaints(before) === evictingTaints(after)) return;
  for (const pod of cluster.node(name)?.pods ?? []) {
    touch(context, 'taints', pod.key);
    touch(context, 'kubelet', pod.key);
    touchOwner(context, pod);
  }
}

function objectGone(context: ControllerContext, object: StoredObject): void {
  const { cluster, state } = context;
  const { rollouts, revisions, jobs, memberships, refusals, scaleIns, unbound, terminating } = state;
  for (const memory of [rollouts, revisions, jobs, memberships, refusals, scaleIns, unbound, terminating])
    memory.delete(refOf(object));
  if (object.kind !== 'PersistentVolumeClaim') return;
  retryOverQuota(context, object.namespace);
  if (object.owner?.kind === 'Pod') touch(context, 'storage', ownerRefOf(object) ?? '');
  // A StatefulSet makes the claim of a Pending pod again.
  else
    for (const set of cluster.objects.all('StatefulSet'))
      if (object.name.includes(`-${set.name}-`)) touchController(context, refOf(set));
}

const ADMITTERS = new Set(['PriorityClass', 'RuntimeClass', 'LimitRange', 'ResourceQuota', 'Namespace']);
const ADOPTERS = new Set(['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet']);

function objectChanged(
  context: ControllerContext,
  before: StoredObject | undefined,
  after: StoredObject | undefined,
): void {
  const object = (after ?? before) as StoredObject;
  const ref = refOf(object);
  touchController(context, ref);
  touchController(context, ownerRefOf(object));
  retryDrains(context);
  if (!after) objectGone(context, object);
  // A Deployment's own new set selects by a fresh hash, which no orphan has.
  if (!before && ADOPTERS.has(object.kind) && (object.owner === null || context.cluster.now === 0))
    touch(context, 'orphans', '');
  if (ADMITTERS.has(object.kind)) retryRefused(context);
  if (object.kind === 'PersistentVolumeClaim' || object.kind === 'PersistentVolume') touch(context, 'storage', ref);
  if (object.kind === 'PersistentVolumeClaim') touch(context, 'disks', ref);
  if (after?.kind === 'PersistentVolume') {
    if (after.claim === null) retryClaims(context);
    else touch(context, 'storage', `PersistentVolumeClaim/${after.claim}`);
  }
  if (object.kind === 'StorageClass')
    for (const claim of context.cluster.objects.all('PersistentVolumeClaim')) touch(context, 'storage', refOf(claim));
}

/** Turns each change in the cluster into work for the controllers that it concerns. */
export const watcherOf = (context: ControllerContext): Watcher => ({
  pod: (before, after) => podChanged(context, before, after),
  node: (before, after) => nodeChanged(context, before, after),
  object: (before, after) => objectChanged(context, before, after),
});
