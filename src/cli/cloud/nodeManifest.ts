import { NODE_GROUP } from '../../core/kube/labels.ts';
import type { Node } from '../../core/kube/node.ts';
import { formatQuantity, type Resources } from '../../core/kube/resources.ts';

/** A Node as Kubernetes writes it. JSON holds a quantity as text, and protobuf wraps that text in a message. */
export function nodeManifest<Quantity>(node: Node, quantity: (text: string) => Quantity) {
  const quantities = (resources: Resources) =>
    Object.fromEntries(Array.from(resources, ([name, amount]) => [name, quantity(formatQuantity(name, amount))]));
  return {
    metadata: {
      name: node.name,
      // To a real autoscaler, the group's label would make every two groups dissimilar.
      labels: Object.fromEntries([...node.labels].filter(([key]) => key !== NODE_GROUP)),
      annotations: Object.fromEntries(node.annotations),
    },
    spec: { providerID: node.providerId, taints: [...node.taints] },
    status: {
      capacity: quantities(node.capacity),
      allocatable: quantities(node.allocatable),
      conditions: [{ type: 'Ready', status: 'True' }],
    },
  };
}
