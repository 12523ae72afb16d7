import { DELETION_CANDIDATE, TO_BE_DELETED } from '../../kube/taints.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE, NODE_GROUP, NODE_POOL, ZONE, zoneOf } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { listAt, stringAt, withValue, type Written } from '../../kube/written.ts';
import { writtenLabels, writtenMachine } from '../../scenario/import/write.ts';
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
function poolLabelsOf({ labels }: Node, pools: readonly Pool[]): Record<string, string> {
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

/** Nothing would ever take the Cluster Autoscaler's taints off a pool's node, and Karpenter would move no pod onto it. */
const isAutoscalerTaint = (taint: unknown) => [DELETION_CANDIDATE, TO_BE_DELETED].includes(stringAt(taint, ['key']));

/** A group's node as it is written, handed over to its pool. */
export function inPool(written: Written, node: Node, pools: readonly Pool[]): Written {
  const labelled = withValue(written, ['metadata', 'labels'], poolLabelsOf(node, pools));
  const taints = listAt(written, ['spec', 'taints']);
  const kept = taints.filter((taint) => !isAutoscalerTaint(taint));
  return kept.length === taints.length
    ? labelled
    : withValue(labelled, ['spec', 'taints'], kept.length > 0 ? kept : undefined);
}

export const writtenNode = (node: Node): Written => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name: node.name, labels: writtenLabels(node.labels), annotations: writtenLabels(node.annotations) },
  ...writtenMachine(node),
});
