import { REGION, withSharedLabels, ZONE, type Labels } from '../../kube/labels.ts';
import type { Cluster } from '../cluster.ts';

/** A pod's labels once it is bound. Those of one template and zone share them. */
export function labelsWhenBound(cluster: Cluster, labels: Labels, nodeName: string | null): Labels {
  const node = cluster.settings.behaviours.podTopologyLabels && cluster.node(nodeName)?.node;
  if (!node) return labels;
  const added = [ZONE, REGION].flatMap((key) => (node.labels.has(key) ? [[key, node.labels.get(key)!] as const] : []));
  return added.every(([key, value]) => labels.get(key) === value) ? labels : withSharedLabels(labels, added);
}
