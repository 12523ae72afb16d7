import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { refusalOf, type Plugin } from '../plugin.ts';
import type { ExplainedRefusal } from '../verdict.ts';

const name = 'VolumeRestrictions';
const IN_USE = refusalOf(
  name,
  'node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod',
);

/** The claims that a pod names itself, which leaves out those of its ephemeral volumes. */
export const namedClaims = ({ spec }: Pod): string[] =>
  spec.volumes.flatMap((volume) => (volume.type === 'claim' ? [volume.claimName] : []));

export const claimNotFound = (plugin: string, claim: string): ExplainedRefusal => ({
  ...refusalOf(plugin, `persistentvolumeclaim "${claim}" not found`),
  cause: { type: 'volume', claim, problem: 'missing' },
});

function isMounted(cluster: Cluster, namespace: string, claim: string): boolean {
  const mounts = (pod: Pod) =>
    pod.namespace === namespace && pod.spec.volumes.length > 0 && namedClaims(pod).includes(claim);
  return cluster.nodes.some((info) => info.pods.some(mounts));
}

export const volumeRestrictions: Plugin = {
  name,
  retryOn: ['storage', 'podLeft'],
  concerns: (waiting, other) => waiting.namespace === other.namespace && other.spec.volumes.length > 0,

  filter({ cluster, pod }) {
    if (pod.spec.volumes.length === 0) return null;
    let taken: string | undefined;
    for (const claimName of namedClaims(pod)) {
      const claim = cluster.objects.get('PersistentVolumeClaim', claimName, pod.namespace);
      if (!claim) return claimNotFound(name, claimName);
      if (claim.accessModes.includes('ReadWriteOncePod') && isMounted(cluster, pod.namespace, claimName))
        taken ??= claimName;
    }
    if (taken === undefined) return null;
    const cause = { type: 'volume', claim: taken, problem: 'inUse' } as const;
    return { refusal: () => IN_USE, cause: () => cause, yieldsToPreemption: () => true };
  },
};
