import type { Cluster } from './cluster.ts';
import { podsOfWorkload } from './ownership.ts';
import { isTerminating, type Pod } from './pod.ts';
import { NODE_POOL, withLabels, ZONE, zoneOf, type Labels } from '../kube/labels.ts';
import type { Ref } from '../kube/meta.ts';
import type { Node } from '../kube/node.ts';
import { mayRunOn, type PodSpec } from '../kube/pod.ts';
import { satisfies } from '../kube/selector.ts';

export interface Spread {
  readonly key: string;
  /** Pods per domain, fullest first. */
  readonly counts: readonly number[];
  readonly skew: number;
  /** Of its rule on this key; null without one. */
  readonly maxSkew: number | null;
}

export type SpreadPlace = Pick<Node, 'name' | 'labels' | 'taints'>;

export function specOf(cluster: Cluster, workload: Ref): PodSpec | undefined {
  const object = cluster.objects.find(workload);
  return object && 'selector' in object && 'template' in object
    ? object.template.spec
    : podsOfWorkload(cluster, workload)[0]?.spec;
}

/** Zones that a pool or group names count too, since a rule can wait on a zone that has no node. */
export function knownZones({ nodes, objects }: Cluster): string[] {
  const ofPools = objects
    .all('NodePool')
    .flatMap(({ requirements }) =>
      requirements.filter(({ key, operator }) => key === ZONE && operator === 'In').flatMap(({ values }) => values),
    );
  const ofGroups = objects.all('NodeGroup').flatMap(({ zones, template }) => [...zones, template.labels.get(ZONE)]);
  return [...new Set([...nodes.map(({ node }) => zoneOf(node.labels)), ...ofGroups, ...ofPools])]
    .filter((zone) => zone !== undefined)
    .sort();
}

const placesIn = (zones: readonly string[], labels: Labels, taints: SpreadPlace['taints']): SpreadPlace[] =>
  zones.map((zone) => ({ name: '', labels: withLabels(labels, [[ZONE, zone]]), taints }));

function poolPlaces(cluster: Cluster): SpreadPlace[] {
  const { objects, settings } = cluster;
  if (objects.count('NodePool') === 0) return [];
  const offered = objects.all('InstanceType').flatMap(({ offerings }) => offerings.map(({ zone }) => zone));
  const zones = [...new Set(offered.length > 0 ? offered : [...settings.zones, ...knownZones(cluster)])];
  return objects.all('NodePool').flatMap(({ name, requirements, nodeLabels, taints }) => {
    const isAllowed = (zone: string) =>
      (nodeLabels.get(ZONE) ?? zone) === zone &&
      requirements.every((each) => each.key !== ZONE || satisfies(each, zone));
    return placesIn(zones.filter(isAllowed), withLabels(nodeLabels, [[NODE_POOL, name]]), taints);
  });
}

/** A node for each zone that a group or a pool could launch in. */
export function launchPlaces(cluster: Cluster): SpreadPlace[] {
  const ofGroups = cluster.objects
    .all('NodeGroup')
    .filter(({ maxSize }) => maxSize > 0)
    .flatMap(({ zones, template: { labels, taints } }) =>
      zones.length > 0 ? placesIn(zones, labels, taints) : [{ name: '', labels, taints }],
    );
  return [...ofGroups, ...poolPlaces(cluster)];
}

/**
 * Skew as an operator means it, which the scheduler's arithmetic can miss: it counts the workload's own pods, whatever
 * its selector says, in every domain where they could run, on a node that exists or one that could be launched.
 */
export function spreadOf(cluster: Cluster, workload: Ref, wantedKey: string | null): Spread | null {
  const spec = specOf(cluster, workload);
  return spec ? spreadOfPods(cluster, [spec], podsOfWorkload(cluster, workload), wantedKey) : null;
}

/** The same for any pods, over the domains where one of `specs` could run. */
export function spreadOfPods(
  cluster: Cluster,
  specs: readonly PodSpec[],
  pods: readonly Pod[],
  wantedKey: string | null,
): Spread {
  const rules = specs.flatMap(({ spread }) => spread);
  const key = wantedKey ?? rules[0]?.topologyKey ?? ZONE;
  const counts = new Map<string | undefined, number>();
  for (const place of [...cluster.nodes.map(({ node }) => node), ...launchPlaces(cluster)]) {
    const domain = place.labels.get(key);
    if (!counts.has(domain) && specs.some((spec) => mayRunOn(spec, place))) counts.set(domain, 0);
  }
  for (const pod of pods) {
    const domain = cluster.node(pod.node)?.node.labels.get(key);
    if (!isTerminating(pod)) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  }
  counts.delete(undefined);
  const sorted = [...counts.values()].sort((a, b) => b - a);
  return {
    key,
    counts: sorted,
    skew: (sorted[0] ?? 0) - (sorted.at(-1) ?? 0),
    maxSkew: rules.find(({ topologyKey }) => topologyKey === key)?.maxSkew ?? null,
  };
}
