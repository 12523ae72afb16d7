import type { Cluster, ClusterIndex } from '../../cluster/cluster.ts';
import { podByRef } from '../../cluster/ownership.ts';
import type { Pod } from '../../cluster/pod.ts';
import { claimKey, volumeOf } from '../../cluster/volumes.ts';
import { NO_LABELS } from '../../kube/labels.ts';
import { refOf, type Meta, type Ref } from '../../kube/meta.ts';
import { claimNamesOf } from '../../kube/pod.ts';
import type { ClaimSpec, PersistentVolume, PersistentVolumeClaim } from '../../kube/storage.ts';
import { touch, type ControllerContext } from '../context.ts';
import { bindAtOnce } from './immediateBinding.ts';

/** Follows the claim's name on a retained volume, so that a new claim of that name does not get it. */
export const RELEASED = ' (released)';

export const claimRefsOf = (pod: Pod): Ref[] =>
  claimNamesOf(pod).map((name) => `PersistentVolumeClaim/${pod.namespace}/${name}`);

const mounts = (pod: Pod | undefined): pod is Pod => Boolean(pod?.node && pod.spec.volumes.length > 0);

class ClaimUsers implements ClusterIndex {
  readonly keys = new Map<Ref, Set<string>>();

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (mounts(before) === mounts(after)) return;
    if (mounts(before)) for (const ref of claimRefsOf(before)) this.keys.get(ref)?.delete(before.key);
    if (mounts(after))
      for (const ref of claimRefsOf(after))
        this.keys.set(ref, (this.keys.get(ref) ?? new Set<string>()).add(after.key));
  }
}

/** The pods that have a node and mount the claim, oldest first. */
export const usersOf = (cluster: Cluster, claim: Ref): Pod[] =>
  Array.from(cluster.index(ClaimUsers).keys.get(claim) ?? [], (key) => cluster.pods.get(key) as Pod).sort(
    (a, b) => a.serial - b.serial,
  );

/** Unless it is already there. */
export function createClaim(
  cluster: Cluster,
  meta: Pick<Meta, 'name' | 'namespace' | 'labels' | 'owner'>,
  spec: ClaimSpec,
): void {
  if (cluster.objects.get('PersistentVolumeClaim', meta.name, meta.namespace)) return;
  // Spelt out, since several spreads in one object are slow.
  cluster.objects.put({
    kind: 'PersistentVolumeClaim',
    name: meta.name,
    namespace: meta.namespace,
    labels: meta.labels,
    annotations: NO_LABELS,
    owner: meta.owner,
    createdAt: cluster.now,
    live: false,
    storageClassName: spec.storageClassName,
    accessModes: spec.accessModes,
    volumeMode: spec.volumeMode,
    bytes: spec.bytes,
    selector: spec.selector,
    volumeName: null,
  });
}

/** Deletes a claim or a volume as soon as nothing uses it. */
export function deleteWhenUnused(context: ControllerContext, ref: Ref): void {
  if (!context.cluster.objects.find(ref)) return;
  context.state.terminating.add(ref);
  touch(context, 'storage', ref);
}

function removeClaim({ cluster }: ControllerContext, claim: PersistentVolumeClaim): void {
  const volume = volumeOf(cluster, claim);
  cluster.objects.remove(claim);
  if (volume?.reclaimPolicy === 'Delete') cluster.objects.remove(volume);
  else if (volume) cluster.objects.put({ ...volume, claim: claimKey(claim) + RELEASED });
}

function syncClaim(context: ControllerContext, claim: PersistentVolumeClaim): void {
  const { cluster, state } = context;
  const ref = refOf(claim);
  if (state.terminating.has(ref)) {
    if (usersOf(cluster, ref).length === 0) removeClaim(context, claim);
  } else if (claim.volumeName === null) bindAtOnce(context, claim);
  else {
    state.unbound.delete(ref);
    const volume = volumeOf(cluster, claim);
    if (volume?.claim === null) cluster.objects.put({ ...volume, claim: claimKey(claim) });
  }
}

function syncVolume({ cluster, state }: ControllerContext, volume: PersistentVolume): void {
  if (!state.terminating.has(refOf(volume))) return;
  const holder = cluster.objects.find(`PersistentVolumeClaim/${volume.claim}`);
  if (holder?.kind !== 'PersistentVolumeClaim' || holder.volumeName !== volume.name) cluster.objects.remove(volume);
}

function createEphemeralClaims({ cluster }: ControllerContext, { name, namespace, spec }: Pod): void {
  for (const volume of spec.volumes) {
    const meta = { name: `${name}-${volume.name}`, namespace, labels: NO_LABELS, owner: { kind: 'Pod', name } };
    if (volume.type === 'ephemeral') createClaim(cluster, meta, volume.claim);
  }
}

/** For a claim, a volume, or a pod with ephemeral volumes. */
export function syncStorage(context: ControllerContext, ref: Ref): void {
  const object = context.cluster.objects.find(ref);
  const pod = podByRef(context.cluster, ref);
  if (object?.kind === 'PersistentVolumeClaim') syncClaim(context, object);
  else if (object?.kind === 'PersistentVolume') syncVolume(context, object);
  else if (pod) createEphemeralClaims(context, pod);
}
