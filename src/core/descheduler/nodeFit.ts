import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import { mayRunOn, type AffinityTerm } from '../kube/pod.ts';
import { selects } from '../kube/selector.ts';

/** The descheduler reads a term's `namespaces`, and not its `namespaceSelector`. */
export const termSelects = (term: AffinityTerm, namespace: string, other: Pod): boolean =>
  (term.namespaces.length > 0 ? term.namespaces.includes(other.namespace) : other.namespace === namespace) &&
  selects(term.selector, other.labels);

/**
 * The descheduler's own idea of a fit, which is not the scheduler's: it knows nothing of spread, affinity or volumes,
 * and looks for anti-affinity only on the node itself. That difference is behind most eviction loops.
 */
export function nodeFits(pod: Pod, info: NodeInfo): boolean {
  const { node } = info;
  if (node.unschedulable || !mayRunOn(pod.spec, node)) return false;
  const hasRoom = () =>
    info.free('pods') > 0 && [...pod.spec.requests].every(([name, amount]) => amount <= info.free(name));
  const isBarredBy = (term: AffinityTerm) =>
    node.labels.has(term.topologyKey) &&
    info.pods.some((other) => other.key !== pod.key && termSelects(term, pod.namespace, other));
  return (pod.node === node.name || hasRoom()) && !pod.spec.antiAffinity.required.some(isBarredBy);
}

export const fitsElsewhere = (pod: Pod, nodes: readonly NodeInfo[]): boolean =>
  nodes.some((info) => info.name !== pod.node && nodeFits(pod, info));
