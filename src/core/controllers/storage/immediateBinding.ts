import type { Cluster } from '../../cluster/cluster.ts';
import {
  bindClaim,
  canProvisionFor,
  claimKey,
  provisionVolume,
  storageClassOf,
  type VolumePlace,
} from '../../cluster/volumes.ts';
import { volumeChoiceOf } from '../../cluster/volumeStock.ts';
import { zoneOf } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import { compareText, tieBreak } from '../../kube/order.ts';
import { NO_PROVISIONER, type PersistentVolumeClaim, type StorageClass } from '../../kube/storage.ts';
import type { ControllerContext } from '../context.ts';

/** A place in each zone that has a node which the class allows; with none, those that the class names. */
function placesFor(cluster: Cluster, storageClass: StorageClass): VolumePlace[] {
  const byZone = new Map<string, VolumePlace>();
  for (const { node } of cluster.nodes) {
    const zone = zoneOf(node.labels) ?? node.name;
    if (!byZone.has(zone) && canProvisionFor(storageClass, node)) byZone.set(zone, node);
  }
  if (byZone.size > 0) return [...byZone].sort(([a], [b]) => compareText(a, b)).map(([, place]) => place);
  return storageClass.allowedTopologies.flatMap(({ expressions: [first] }) =>
    first ? first.values.map((value) => ({ name: value, labels: new Map([[first.key, value]]) })) : [],
  );
}

/** No pod is consulted. Claims that differ only in their ordinal take the zones in turn. */
function choosePlace(
  cluster: Cluster,
  { name }: PersistentVolumeClaim,
  places: readonly VolumePlace[],
): VolumePlace | undefined {
  const [, stem = name, ordinal = '0'] = /^(?:[^-]*-)?(.*)-(\d{1,9})$/.exec(name) ?? [];
  return places[(tieBreak(cluster.settings.seed, 'volume', stem) + Number(ordinal)) % places.length];
}

/** Returns the reason and message of its failure, or null. */
function provision(cluster: Cluster, claim: PersistentVolumeClaim): readonly [string, string] | null {
  const storageClass = storageClassOf(cluster, claim);
  if (!storageClass)
    return claim.storageClassName
      ? ['ProvisioningFailed', `storageclass.storage.k8s.io "${claim.storageClassName}" not found`]
      : ['FailedBinding', 'no persistent volumes available for this claim and no storage class is set'];
  if (storageClass.provisioner === NO_PROVISIONER)
    return ['ProvisioningFailed', `no volume plugin matched name: ${NO_PROVISIONER}`];
  const place = choosePlace(cluster, claim, placesFor(cluster, storageClass));
  if (!place) return ['ProvisioningFailed', 'error generating accessibility requirements: no available topology found'];
  provisionVolume(cluster, claim, storageClass, place);
  const made = cluster.objects.get('PersistentVolumeClaim', claim.name, claim.namespace)?.volumeName;
  cluster.event(
    storageClass.provisioner,
    'ProvisioningSucceeded',
    refOf(claim),
    `Successfully provisioned volume ${made}`,
  );
  return null;
}

/** A claim that waits for its first consumer is the scheduler's to bind, unless a volume is reserved for it. */
export function bindAtOnce({ cluster, state }: ControllerContext, claim: PersistentVolumeClaim): void {
  const ref = refOf(claim);
  const waits = storageClassOf(cluster, claim)?.bindingMode === 'WaitForFirstConsumer';
  const volume = volumeChoiceOf(cluster, claim).smallest;
  const takes = volume && (!waits || volume.claim === claimKey(claim));
  if (takes) bindClaim(cluster, claim, volume);
  const failure = takes || waits ? null : provision(cluster, claim);
  if (!failure) {
    state.unbound.delete(ref);
    return;
  }
  const [reason, message] = failure;
  if (state.unbound.get(ref) !== message) cluster.event('persistentvolume-controller', reason, ref, message);
  state.unbound.set(ref, message);
}
