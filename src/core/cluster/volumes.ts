import { BETA_REGION, BETA_ZONE, HOSTNAME, NO_LABELS, REGION, ZONE, type Labels } from '../kube/labels.ts';
import { termMatchesNode, type NodeSelectorTerm } from '../kube/selector.ts';
import {
  NO_PROVISIONER,
  type PersistentVolume,
  type PersistentVolumeClaim,
  type StorageClass,
} from '../kube/storage.ts';
import type { Cluster } from './cluster.ts';

export interface Place {
  readonly name: string;
  readonly labels: Labels;
}

export const claimKey = ({ namespace, name }: PersistentVolumeClaim): string => `${namespace}/${name}`;

export function storageClassOf(
  cluster: Cluster,
  { storageClassName }: Pick<PersistentVolumeClaim, 'storageClassName'>,
): StorageClass | undefined {
  if (storageClassName !== null) return cluster.objects.get('StorageClass', storageClassName);
  return cluster.objects.all('StorageClass').findLast(({ isDefault }) => isDefault);
}

export const volumeOf = (cluster: Cluster, { volumeName }: PersistentVolumeClaim): PersistentVolume | undefined =>
  volumeName === null ? undefined : cluster.objects.get('PersistentVolume', volumeName);

/** By the volume's node affinity. */
export const volumeReaches = ({ nodeAffinity }: PersistentVolume, node: Place): boolean =>
  nodeAffinity?.some((term) => termMatchesNode(term, node)) ?? true;

export const canProvisionFor = ({ provisioner, allowedTopologies }: StorageClass, node: Place): boolean =>
  provisioner !== NO_PROVISIONER &&
  (allowedTopologies.length === 0 || allowedTopologies.some((term) => termMatchesNode(term, node)));

export function bindClaim(cluster: Cluster, claim: PersistentVolumeClaim, volume: PersistentVolume): void {
  cluster.objects.put({ ...volume, claim: claimKey(claim) });
  cluster.objects.put({ ...claim, volumeName: volume.name });
}

const LOCAL_PROVISIONER = /local|lvm/i;
const SHARED_PROVISIONER = /efs|nfs|file|fsx|ceph/i;

/** A provisioner's name is all that tells a disk in one machine, and a file share, from a cloud disk in one zone. */
function reachOf({ provisioner, allowedTopologies }: StorageClass, { labels }: Place): NodeSelectorTerm[] | null {
  if (SHARED_PROVISIONER.test(provisioner)) return null;
  const allowedKeys = allowedTopologies.flatMap((term) => term.expressions.map(({ key }) => key));
  const candidates = LOCAL_PROVISIONER.test(provisioner)
    ? [HOSTNAME]
    : [...allowedKeys, ZONE, BETA_ZONE, REGION, BETA_REGION];
  const key = candidates.find((candidate) => labels.has(candidate));
  return key === undefined
    ? null
    : [{ expressions: [{ key, operator: 'In', values: [labels.get(key) as string] }], fields: [] }];
}

/** Makes a volume beside `node`, and binds the claim to it. */
export function provisionVolume(
  cluster: Cluster,
  claim: PersistentVolumeClaim,
  storageClass: StorageClass,
  node: Place,
): void {
  const name = cluster.nextName(
    'volume',
    `pvc-${claim.name}`,
    (taken) => cluster.objects.get('PersistentVolume', taken) !== undefined,
  );
  bindClaim(cluster, claim, {
    kind: 'PersistentVolume',
    name,
    namespace: '',
    labels: NO_LABELS,
    annotations: NO_LABELS,
    owner: null,
    createdAt: cluster.now,
    live: false,
    storageClassName: storageClass.name,
    accessModes: claim.accessModes,
    volumeMode: claim.volumeMode,
    bytes: claim.bytes,
    nodeAffinity: reachOf(storageClass, node),
    claim: null,
    reclaimPolicy: storageClass.reclaimPolicy,
    local: LOCAL_PROVISIONER.test(storageClass.provisioner),
  });
}
