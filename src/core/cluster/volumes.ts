import { driverBehind, mediumOf, ZONE_LABELS } from '../kube/diskDrivers.ts';
import { BETA_REGION, BETA_ZONE, HOSTNAME, NO_LABELS, REGION, ZONE, type Labels } from '../kube/labels.ts';
import { termMatchesNode, type NodeSelectorTerm } from '../kube/selector.ts';
import {
  NO_PROVISIONER,
  type PersistentVolume,
  type PersistentVolumeClaim,
  type StorageClass,
} from '../kube/storage.ts';
import type { Cluster } from './cluster.ts';

export interface VolumePlace {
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
export const volumeReaches = ({ nodeAffinity }: PersistentVolume, node: VolumePlace): boolean =>
  nodeAffinity?.some((term) => termMatchesNode(term, node)) ?? true;

export const canProvisionFor = ({ provisioner, allowedTopologies }: StorageClass, node: VolumePlace): boolean =>
  provisioner !== NO_PROVISIONER &&
  (allowedTopologies.length === 0 || allowedTopologies.some((term) => termMatchesNode(term, node)));

export function bindClaim(cluster: Cluster, claim: PersistentVolumeClaim, volume: PersistentVolume): void {
  cluster.objects.put({ ...volume, claim: claimKey(claim) });
  cluster.objects.put({ ...claim, volumeName: volume.name });
}

/** A volume with no written source is taken to be of its class's driver. */
export const driverOf = (cluster: Cluster, volume: PersistentVolume): string =>
  volume.driver ?? driverBehind(storageClassOf(cluster, volume)?.provisioner ?? '');

const isShared = ({ accessModes }: { accessModes: readonly string[] }) =>
  accessModes.some((mode) => mode.endsWith('Many'));

/** A file share or a machine's own disk is only mounted, so nothing holds it to the ReadWriteOnce that it may state. */
export function attachesToOneNode(cluster: Cluster, volume: PersistentVolume): boolean {
  const driver = driverOf(cluster, volume);
  if (isShared(volume) || volume.local || driver === '') return false;
  const medium = mediumOf(driver);
  return cluster.objects.get('CSIDriver', driver)?.attachRequired ?? (medium === 'zonal' || medium === 'replicated');
}

/** The zone labels that the cluster's disk drivers put on every node. */
export class DriverLabels {
  readonly #cluster: Cluster;
  #epoch = -1;
  #keys: readonly string[] = [];

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  get keys(): readonly string[] {
    const { objects } = this.#cluster;
    const epoch = objects.epoch('StorageClass') + objects.epoch('PersistentVolume');
    if (epoch === this.#epoch) return this.#keys;
    const signs = new Set<string | null>();
    const note = (driver: string | null, terms: readonly NodeSelectorTerm[] | null) => {
      signs.add(driver);
      for (const { expressions } of terms ?? []) for (const { key } of expressions) signs.add(key);
    };
    for (const each of objects.all('StorageClass')) note(driverBehind(each.provisioner), each.allowedTopologies);
    for (const each of objects.all('PersistentVolume')) note(each.driver, each.nodeAffinity);
    this.#epoch = epoch;
    return (this.#keys = [...ZONE_LABELS].flatMap(([driver, key]) => (signs.has(driver) || signs.has(key) ? key : [])));
  }
}

function reachOf(
  { accessModes, volumeMode }: PersistentVolumeClaim,
  { provisioner, allowedTopologies, zoneRedundant }: StorageClass,
  { labels }: VolumePlace,
): readonly NodeSelectorTerm[] | null {
  const medium = mediumOf(provisioner);
  // A raw disk that many nodes attach is still in its zone.
  const isShare = accessModes.includes('ReadWriteMany') && volumeMode !== 'Block';
  if (medium !== 'local' && (medium !== 'zonal' || isShare || zoneRedundant))
    return allowedTopologies.length > 0 ? allowedTopologies : null;
  const allowedKeys = allowedTopologies.flatMap((term) => term.expressions.map(({ key }) => key));
  const candidates = medium === 'local' ? [HOSTNAME] : [...allowedKeys, ZONE, BETA_ZONE, REGION, BETA_REGION];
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
  node: VolumePlace,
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
    nodeAffinity: reachOf(claim, storageClass, node),
    claim: null,
    reclaimPolicy: storageClass.reclaimPolicy,
    local: mediumOf(storageClass.provisioner) === 'local',
    driver: driverBehind(storageClass.provisioner),
  });
}
