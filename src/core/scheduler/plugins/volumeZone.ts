import { volumeOf } from '../../cluster/volumes.ts';
import { BETA_REGION, BETA_ZONE, REGION, ZONE, type Labels } from '../../kube/labels.ts';
import { refusalOf, type Plugin } from '../plugin.ts';
import { namedClaims } from './volumeRestrictions.ts';

const name = 'VolumeZone';
const ELSEWHERE = refusalOf(name, 'node(s) had no available volume zone');

/** Each label of a volume, with the node label that may stand in for it. */
const KEYS = [
  [BETA_ZONE, ZONE],
  [BETA_REGION, REGION],
  [ZONE, ZONE],
  [REGION, REGION],
] as const;

interface Demand {
  readonly claim: string;
  readonly key: string;
  readonly standIn: string;
  readonly values: readonly string[];
}

function firstUnmet(demands: readonly Demand[], labels: Labels): Demand | undefined {
  for (const demand of demands) {
    const value = labels.get(demand.key) ?? labels.get(demand.standIn);
    if (value === undefined || !demand.values.includes(value))
      return KEYS.some(([key]) => labels.has(key)) ? demand : undefined;
  }
  return undefined;
}

export const volumeZone: Plugin = {
  name,
  retryOn: ['storage', 'nodeLabels'],

  filter({ cluster, pod }) {
    if (pod.spec.volumes.length === 0) return null;
    const demands: Demand[] = [];
    for (const claim of namedClaims(pod)) {
      const stored = cluster.objects.get('PersistentVolumeClaim', claim, pod.namespace);
      if (!stored?.volumeName) continue;
      const volume = volumeOf(cluster, stored);
      if (!volume) {
        const refusal = refusalOf(name, `persistentvolume "${stored.volumeName}" not found`);
        return { ...refusal, cause: { type: 'volume', claim, problem: 'unbound' } };
      }
      for (const [key, standIn] of KEYS) {
        const values = volume.labels.get(key)?.split('__');
        if (values && !values.includes('')) demands.push({ claim, key, standIn, values });
      }
    }
    if (demands.length === 0) return null;
    return {
      refusal: ({ node }) => (firstUnmet(demands, node.labels) ? ELSEWHERE : null),
      cause: ({ node }) => ({
        type: 'volume',
        claim: (firstUnmet(demands, node.labels) as Demand).claim,
        problem: 'elsewhere',
      }),
    };
  },
};
