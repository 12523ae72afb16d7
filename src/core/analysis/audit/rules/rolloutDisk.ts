import type { Cluster } from '../../../cluster/cluster.ts';
import { attachesToOneNode, volumeOf, volumeReaches } from '../../../cluster/volumes.ts';
import { rolloutLimits } from '../../../controllers/workloads/rolloutNumbers.ts';
import { refOf } from '../../../kube/meta.ts';
import { mayRunOn } from '../../../kube/pod.ts';
import type { PersistentVolumeClaim } from '../../../kube/storage.ts';
import { MINUTE } from '../../../kube/time.ts';
import type { Deployment } from '../../../kube/workloads.ts';
import { recreateMove } from '../../fixes/diskMoves.ts';
import { nodesOf } from '../../placement.ts';
import type { Hit, Rule } from '../rule.ts';

/** A new pod that can only come to the old one's node shares the disk there. */
function isExclusive(cluster: Cluster, { template }: Deployment, claim: PersistentVolumeClaim): boolean {
  if (claim.accessModes.includes('ReadWriteOncePod')) return true;
  const volume = volumeOf(cluster, claim);
  if (!volume || !attachesToOneNode(cluster, volume)) return false;
  const { spec } = template;
  const terms = [...(spec.requiredNodeAffinity ?? []), ...(volume.nodeAffinity ?? [])];
  const keys = [...spec.nodeSelector.keys(), ...terms.flatMap(({ expressions }) => expressions.map(({ key }) => key))];
  const places = cluster.nodes.filter(({ node }) => mayRunOn(spec, node) && volumeReaches(volume, node));
  return places.length > 1 || !keys.some((key) => /hostname|node$/.test(key));
}

/** The claim that a new pod waits for while the old pod, which holds it, waits for the new one. */
export function contestedClaim(cluster: Cluster, deployment: Deployment): PersistentVolumeClaim | undefined {
  if (rolloutLimits(deployment).unavailable > 0 || deployment.strategy === 'Recreate') return undefined;
  return deployment.template.spec.volumes
    .flatMap((volume) =>
      volume.type === 'claim'
        ? (cluster.objects.get('PersistentVolumeClaim', volume.claimName, deployment.namespace) ?? [])
        : [],
    )
    .find((claim) => isExclusive(cluster, deployment, claim));
}

/** From the objects, since a run can be lucky: a new pod that lands on the old one's node shares its disk. */
export const rolloutWaitsForDisk: Rule = {
  name: 'rollout-waits-for-disk',
  summary: 'A rolling update starts a new pod before the old one lets go of their ReadWriteOnce disk.',
  find: ({ cluster, services }) =>
    services.flatMap((workload): Hit | [] => {
      const { ref, name, ready } = workload;
      const deployment = cluster.objects.find(ref);
      const claim = deployment?.kind === 'Deployment' && ready.length > 0 && contestedClaim(cluster, deployment);
      if (!claim) return [];
      const luck = claim.accessModes.includes('ReadWriteOncePod') ? '' : ', unless it happens to land on the same node';
      return {
        workload,
        objects: [refOf(claim)],
        severity: 'high',
        trigger: 'routine',
        title: `A rollout of ${name} waits for its own disk`,
        titleOfMany: (count) => `Rollouts of ${count} workloads wait for their own disks`,
        why: `${name} may have 0 pods unavailable, so the old pod keeps the ${claim.accessModes.join()} claim ${claim.name} until the new one is Ready, and the new one cannot start without it${luck}.`,
        fix: 'Set strategy.type: Recreate, or make it a StatefulSet.',
        nodes: nodesOf(ready),
        shownBy: { actions: [{ type: 'restart', workload: ref }], after: 10 * MINUTE },
        moves: (subjects) => subjects.map(recreateMove),
      };
    }),
};
