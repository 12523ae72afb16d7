import type { Cluster } from '../cluster/cluster.ts';
import { podsOfWorkload } from '../cluster/ownership.ts';
import { isTerminating } from '../cluster/pod.ts';
import { withLabels, ZONE } from '../kube/labels.ts';
import type { Ref } from '../kube/meta.ts';
import type { Node } from '../kube/node.ts';
import { selectsNode, type PodSpec } from '../kube/pod.ts';
import { blockingTaint } from '../kube/taints.ts';

export interface Spread {
  readonly key: string;
  /** Pods per domain, fullest first. */
  readonly counts: readonly number[];
  readonly skew: number;
  /** Of its rule on this key; null without one. */
  readonly maxSkew: number | null;
}

type Place = Pick<Node, 'name' | 'labels' | 'taints'>;

export function specOf(cluster: Cluster, workload: Ref): PodSpec | undefined {
  const object = cluster.objects.find(workload);
  return object && 'selector' in object && 'template' in object
    ? object.template.spec
    : podsOfWorkload(cluster, workload)[0]?.spec;
}

function groupPlaces(cluster: Cluster): Place[] {
  return cluster.objects
    .all('NodeGroup')
    .filter(({ maxSize }) => maxSize > 0)
    .flatMap(({ zones, template: { labels, taints } }) =>
      (zones.length > 0 ? zones.map((zone) => withLabels(labels, [[ZONE, zone]])) : [labels]).map((own) => ({
        name: '',
        labels: own,
        taints,
      })),
    );
}

/**
 * Skew as an operator means it, which the scheduler's arithmetic can miss: it counts the workload's own pods, whatever
 * its selector says, in every domain where they could run, on a node that exists or one that a group could launch.
 */
export function spreadOf(cluster: Cluster, workload: Ref, wantedKey: string | null): Spread | null {
  const spec = specOf(cluster, workload);
  if (!spec) return null;
  const key = wantedKey ?? spec.spread[0]?.topologyKey ?? ZONE;
  const counts = new Map<string | undefined, number>();
  for (const place of [...cluster.nodes.map(({ node }) => node), ...groupPlaces(cluster)]) {
    const domain = place.labels.get(key);
    if (!counts.has(domain) && selectsNode(spec, place) && !blockingTaint(spec.tolerations, place.taints))
      counts.set(domain, 0);
  }
  for (const pod of podsOfWorkload(cluster, workload)) {
    const domain = cluster.node(pod.node)?.node.labels.get(key);
    if (!isTerminating(pod)) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  counts.delete(undefined);
  const sorted = [...counts.values()].sort((a, b) => b - a);
  return {
    key,
    counts: sorted,
    skew: (sorted[0] ?? 0) - (sorted.at(-1) ?? 0),
    maxSkew: spec.spread.find(({ topologyKey }) => topologyKey === key)?.maxSkew ?? null,
  };
}
