import { CAPACITY_TYPE, INSTANCE_TYPE, NODE_GROUP, NODE_POOL, ZONE, zoneOf } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import type { Scenario } from '../../kube/scenario.ts';
import type { Written } from '../../kube/written.ts';
import { writtenLabels, writtenQuantities } from '../../scenario/import/write.ts';
import { Simulation } from '../../simulation/simulation.ts';
import type { Pool } from './pools.ts';
import { isGroupLabel, NO_ZONE } from './slices.ts';

/** The machines alone, as they stand at time 0. */
export function standingCloud(scenario: Scenario): Simulation {
  const kinds = ['Node', 'NodeGroup', 'NodePool', 'InstanceType'];
  const objects = scenario.objects.filter(({ kind }) => kinds.includes(kind));
  return new Simulation({ ...scenario, objects, events: [] }).runUntil(0);
}

/** A group's node, with the labels that put it in a pool and price it as the group did. */
export function poolLabelsOf({ labels }: Node, pools: readonly Pool[]): Record<string, string> {
  const zone = zoneOf(labels) ?? NO_ZONE;
  const places = pools.flatMap(({ name, slices }) =>
    slices.filter(({ group }) => group.name === labels.get(NODE_GROUP)).map((slice) => ({ ...slice, pool: name })),
  );
  const place = places.find((each) => each.zone === zone) ?? (places[0] as (typeof places)[number]);
  return Object.fromEntries([
    ...[...labels].filter(([key]) => !isGroupLabel(key)),
    [ZONE, zone],
    [INSTANCE_TYPE, place.instanceType],
    [CAPACITY_TYPE, place.capacityType],
    [NODE_POOL, place.pool],
  ]);
}

export const writtenNode = (node: Node, pools: readonly Pool[]): Written => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: node.name, labels: poolLabelsOf(node, pools), annotations: writtenLabels(node.annotations) },
  spec: node.taints.length > 0 ? { taints: node.taints } : undefined,
  status: { allocatable: writtenQuantities(node.allocatable), capacity: writtenQuantities(node.capacity) },
});
