import type { Watcher } from '../cluster/cluster.ts';
import { controllerRefOf, isDaemon, podRef, type Pod } from '../cluster/pod.ts';
import { ownerRefOf, refOf } from '../kube/meta.ts';
import type { Node } from '../kube/node.ts';
import type { StoredObject } from '../kube/objects.ts';
import { isSilent } from './nodes/kubelet.ts';
import { evicts } from './nodes/taintEviction.ts';
import { touch, touchController, type Plane } from './plane.ts';
import { claimRefsOf, doom } from './storage/claims.ts';
import { homeOf } from './workloads/daemonPods.ts';
import { noteJobPodEnded } from './workloads/job.ts';
import { countsAlike } from './workloads/podCounts.ts';

function retryDrains(plane: Plane): void {
  for (const node of plane.state.drains.keys()) touch(plane, 'drain', node);
}

function retryClaims(plane: Plane): void {
  for (const ref of plane.state.unbound.keys()) touch(plane, 'storage', ref);
}

function retryRefused(plane: Plane, node?: string): void {
  for (const [ref, refusal] of plane.state.refusals)
    if (node === undefined || refusal.node === node) touchController(plane, ref);
}

function touchOwner(plane: Plane, pod: Pod): void {
  if (isDaemon(pod)) touch(plane, 'daemonsOnNode', homeOf(pod));
  else touchController(plane, controllerRefOf(pod), pod.owner?.kind);
}

function podLeftNode(plane: Plane, pod: Pod, node: string): void {
  const { state } = plane;
  state.evictions.delete(pod.key);
  state.unreadied.delete(pod.key);
  if (state.drains.has(node)) touch(plane, 'drain', node);
  retryRefused(plane, node);
  for (const ref of state.doomed.size > 0 ? claimRefsOf(pod) : [])
    if (state.doomed.has(ref)) touch(plane, 'storage', ref);
}

const hasEphemeralVolume = ({ spec }: Pod) => spec.volumes.some(({ type }) => type === 'ephemeral');

function podGone(plane: Plane, pod: Pod): void {
  plane.state.victims.delete(pod.key);
  // A StatefulSet may be waiting for this name.
  for (const ref of plane.state.refusals.keys()) if (ref.startsWith('StatefulSet/')) touchController(plane, ref);
  if (hasEphemeralVolume(pod))
    for (const claim of plane.cluster.objects.ownedBy(podRef(pod))) doom(plane, refOf(claim));
}

function podChanged(plane: Plane, before: Pod | undefined, after: Pod | undefined): void {
  const restarted = before?.startedAt !== null && after?.startedAt === null;
  const moved = before?.node !== after?.node || before?.boundAt !== after?.boundAt || restarted;
  if (before?.node && moved) podLeftNode(plane, before, before.node);
  if (after?.node && (moved || before?.deletedAt !== after.deletedAt || before.annotations !== after.annotations)) {
    touch(plane, 'kubelet', after.key);
    if (plane.cluster.node(after.node)?.node.taints.some(evicts)) touch(plane, 'taints', after.key);
  }
  if (after?.owner === null && (before?.labels !== after.labels || before.owner !== null)) touch(plane, 'orphans', '');
  if (before && after && countsAlike(before, after) && before.labels === after.labels) return;
  if (before && before.owner !== after?.owner) touchOwner(plane, before);
  if (after) touchOwner(plane, after);
  if (before?.owner?.kind === 'Job' && before.deletedAt === null && after?.deletedAt !== null)
    noteJobPodEnded(plane, before);
  if (!before && after && hasEphemeralVolume(after)) touch(plane, 'storage', podRef(after));
  if (before && !after) podGone(plane, before);
  if (plane.state.drains.size > 0) retryDrains(plane);
}

function nodeGone({ state }: Plane, name: string): void {
  for (const memory of [state.silenced, state.backAt, state.down, state.cordoned, state.drains]) memory.delete(name);
  if (state.outages.length > 0) state.outages = state.outages.filter(({ node }) => node !== name);
}

const isWorking = (node: Node) => !isSilent(node) && node.condition === 'Ready';
const evictingTaints = (node: Node | undefined) => JSON.stringify(node?.taints.filter(evicts) ?? []);

function nodeChanged(plane: Plane, before: Node | undefined, after: Node | undefined): void {
  const { cluster, state } = plane;
  const { name } = (after ?? before) as Node;
  if (after) touch(plane, 'node', name);
  else nodeGone(plane, name);
  const relabelled = before?.labels !== after?.labels;
  if (relabelled && state.down.size > 0) touch(plane, 'zones', '');
  if (relabelled) retryClaims(plane);
  if (cluster.objects.count('DaemonSet') > 0) touch(plane, 'daemonsOnNode', name);
  retryRefused(plane, name);
  if (!after) return;
  const healthChanged = !before || isSilent(before) !== isSilent(after) || before.condition !== after.condition;
  if (before && healthChanged && isWorking(after)) state.backAt.set(name, cluster.now);
  if (!healthChanged && evictingTaints(before) === evictingTaints(after)) return;
  for (const pod of cluster.node(name)?.pods ?? []) {
    touch(plane, 'taints', pod.key);
    touch(plane, 'kubelet', pod.key);
    touchOwner(plane, pod);
  }
}

function objectGone(plane: Plane, object: StoredObject): void {
  const { cluster, state } = plane;
  const { rollouts, revisions, jobs, memberships, refusals, scaleIns, unbound, doomed } = state;
  for (const memory of [rollouts, revisions, jobs, memberships, refusals, scaleIns, unbound, doomed])
    memory.delete(refOf(object));
  if (object.kind !== 'PersistentVolumeClaim') return;
  if (object.owner?.kind === 'Pod') touch(plane, 'storage', ownerRefOf(object) ?? '');
  // A StatefulSet makes the claim of a Pending pod again.
  else
    for (const set of cluster.objects.all('StatefulSet'))
      if (object.name.includes(`-${set.name}-`)) touchController(plane, refOf(set));
}

const ADOPTERS = new Set(['Deployment', 'ReplicaSet', 'StatefulSet', 'DaemonSet']);

function objectChanged(plane: Plane, before: StoredObject | undefined, after: StoredObject | undefined): void {
  const object = (after ?? before) as StoredObject;
  const ref = refOf(object);
  touchController(plane, ref);
  touchController(plane, ownerRefOf(object));
  retryDrains(plane);
  if (!after) objectGone(plane, object);
  // A Deployment's own new set selects by a fresh hash, which no orphan has.
  if (!before && ADOPTERS.has(object.kind) && (object.owner === null || plane.cluster.now === 0))
    touch(plane, 'orphans', '');
  if (object.kind === 'PriorityClass') retryRefused(plane);
  if (object.kind === 'PersistentVolumeClaim' || object.kind === 'PersistentVolume') touch(plane, 'storage', ref);
  if (after?.kind === 'PersistentVolume') {
    if (after.claim === null) retryClaims(plane);
    else touch(plane, 'storage', `PersistentVolumeClaim/${after.claim}`);
  }
  if (object.kind === 'StorageClass')
    for (const claim of plane.cluster.objects.all('PersistentVolumeClaim')) touch(plane, 'storage', refOf(claim));
}

/** Turns each change in the cluster into work for the controllers that it concerns. */
export const watcherOf = (plane: Plane): Watcher => ({
  pod: (before, after) => podChanged(plane, before, after),
  node: (before, after) => nodeChanged(plane, before, after),
  object: (before, after) => objectChanged(plane, before, after),
});
