import type { CloudProvider } from '../../cloud/cloudProvider.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Dissimilarity } from '../../kube/dissimilarity.ts';
import { compareNames } from '../../kube/order.ts';
import { dissimilarities, likenessOf, type Likeness } from '../scaleUp/balance.ts';
import type { AutoscalerState } from '../state.ts';

/** How another group stands to one. With no differences they are similar. */
export interface GroupComparison {
  readonly group: string;
  readonly differences: readonly Dissimilarity[];
}

/** The nearest first. */
export function compareWith(
  cluster: Cluster,
  own: Likeness,
  others: Iterable<readonly [string, Likeness]>,
): GroupComparison[] {
  return Array.from(others, ([group, likeness]) => ({
    group,
    differences: [...dissimilarities(own, likeness, cluster.settings.clusterAutoscaler)],
  })).sort((a, b) => a.differences.length - b.differences.length || compareNames(a.group, b.group));
}

/** Compares any group with each of the others, by the templates that the next loop would use. */
export function groupComparer(cluster: Cluster, cloud: CloudProvider, { groups }: AutoscalerState) {
  const likenesses = cluster.trial(
    () =>
      new Map(
        cloud
          .nodeGroups()
          .map(({ id }) => [id, likenessOf(cluster, groups.get(id)?.template ?? cloud.templateNode(id))]),
      ),
  );
  return (group: string): GroupComparison[] => {
    const own = likenesses.get(group);
    const others = [...likenesses].filter(([id]) => id !== group);
    return own ? compareWith(cluster, own, others) : [];
  };
}

/** Further apart than this, two machines are of different sizes, and nobody meant them to be balanced. */
const NEAR = 0.15;

/** Groups that were probably meant to be similar: the same size of machine, and at most one label apart. */
export const isNearMiss = ({ differences }: GroupComparison): boolean =>
  differences.length > 0 &&
  differences.filter(({ type }) => type === 'label').length <= 1 &&
  !differences.some((each) => each.type === 'unlisted' && each.resource.includes('gpu')) &&
  differences.every((each) => !('limit' in each) || (each.limit !== null && each.gap <= NEAR));
