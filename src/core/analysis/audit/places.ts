import { launchLabels } from '../../cloud/scalingGroups.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { launchPlaces, type SpreadPlace } from '../../cluster/spread.ts';
import { volumeOf, volumeReaches } from '../../cluster/volumes.ts';
import type { NodeGroup } from '../../kube/capacity.ts';
import { memoized } from '../../kube/memoized.ts';
import { claimNamesOf } from '../../kube/pod.ts';
import type { PersistentVolume } from '../../kube/storage.ts';
import type { AuditContext } from './rule.ts';

/** The nodes that there are, and those that could be launched. */
export const placesOf = memoized(({ cluster }: AuditContext): SpreadPlace[] => [
  ...cluster.nodes.map(({ node }) => node),
  ...launchPlaces(cluster),
]);

/** A group's nodes as they come up, one for each of its zones. */
export const launchedBy = (group: NodeGroup): SpreadPlace[] =>
  (group.zones.length > 0 ? group.zones : [undefined]).map((zone) => ({
    name: '',
    taints: group.template.taints,
    labels: launchLabels(group, zone),
  }));

export const disksOf = (cluster: Cluster, pod: Pod): PersistentVolume[] =>
  claimNamesOf(pod).flatMap((name) => {
    const claim = cluster.objects.get('PersistentVolumeClaim', name, pod.namespace);
    return (claim && volumeOf(cluster, claim)) ?? [];
  });

/** Whether the pod's disks keep it from every one of these places. */
export function isTiedByDisks(cluster: Cluster, pod: Pod, places: readonly SpreadPlace[]): boolean {
  const disks = disksOf(cluster, pod);
  return disks.length > 0 && !places.some((place) => disks.every((disk) => volumeReaches(disk, place)));
}
