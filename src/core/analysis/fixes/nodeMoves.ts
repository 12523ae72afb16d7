import type { Cluster } from '../../cluster/cluster.ts';
import { HOSTNAME, zoneOf } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import { groupNameOf, type Node } from '../../kube/node.ts';
import { mayRunOn, type PodSpec } from '../../kube/pod.ts';
import { formatDuration } from '../../kube/time.ts';
import { writtenQuantities } from '../../scenario/import/write.ts';
import { batch, when, type Move } from './move.ts';

function copiesOf(cluster: Cluster, models: readonly Node[]): Move['edit'] {
  let number = 0;
  return batch(
    models.map(({ labels, taints, allocatable }) => {
      do number++;
      while (cluster.node(`added-${number}`));
      const name = `added-${number}`;
      const apply = {
        apiVersion: 'v1',
        kind: 'Node',
        metadata: { name, labels: Object.fromEntries([...labels, [HOSTNAME, name]]) },
        ...(taints.length > 0 && {
          spec: { taints: taints.map(({ key, value, effect }) => ({ key, value, effect })) },
        }),
        status: { allocatable: writtenQuantities(allocatable) },
      };
      return { type: 'addEvent', event: { at: formatDuration(cluster.now), apply } };
    }),
  );
}

/** The largest usable node of each zone. One that an autoscaler makes cannot be added by hand in a real cluster. */
function modelsOf(nodes: readonly Node[], specs: readonly PodSpec[]): Node[] {
  const usable = nodes
    .filter((node) => groupNameOf(node) === null && node.condition === 'Ready' && !node.unschedulable)
    .filter((node) => specs.some((spec) => mayRunOn(spec, node)))
    .sort((a, b) => (a.allocatable.get('cpu') ?? 0) - (b.allocatable.get('cpu') ?? 0));
  return [...new Map(usable.map((node) => [zoneOf(node.labels), node])).values()];
}

/** Nodes that an operator would add or delete by hand, now. */
export function nodeMoves(cluster: Cluster, specs: readonly PodSpec[]): Move[] {
  const nodes = cluster.nodes.map(({ node }) => node);
  const models = modelsOf(nodes, specs);
  const dead = nodes.filter(({ condition }) => condition === 'Unknown');
  const where = (node: Node) => `like ${node.name}${zoneOf(node.labels) ? ` to ${zoneOf(node.labels)}` : ''}`;
  const places = [
    ...models.map((node) => ({ words: where(node), nodes: [node] })),
    ...(models.length > 1 ? [{ words: `to each of ${models.length} zones`, nodes: models }] : []),
  ];
  const additions = [1, 2, 4].flatMap((count) =>
    places.map(({ words, nodes: once }) => ({
      title: `Add ${count === 1 ? 'a node' : `${count} nodes`} ${words}`,
      added: Array.from({ length: count }, () => once).flat(),
    })),
  );
  return [
    ...additions
      .sort((a, b) => a.added.length - b.added.length)
      .map(({ title, added }) => ({ title, family: 'node', edit: copiesOf(cluster, added) })),
    ...when(dead.length > 0, () => ({
      title: `Delete the unreachable ${dead.length === 1 ? `node ${dead[0]?.name}` : 'nodes'} now`,
      caution: 'Only once you know that the machines are off.',
      edit: batch(dead.map((node) => ({ type: 'act', action: { type: 'delete', object: refOf(node) } }))),
    })),
  ];
}
