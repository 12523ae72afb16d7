import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import { HOSTNAME } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import { fitOf } from '../../scheduler/fit.ts';
import { NodeSearch } from '../snapshot.ts';
import { addCopyOf } from '../templates.ts';
import { largestFirst, type Bundle } from './bundles.ts';

export interface Estimate {
  readonly nodes: number;
  readonly pods: readonly Pod[];
}

const spreadsByHostname = ({ spec }: Pod) => spec.spread.some(({ topologyKey }) => topologyKey === HOSTNAME);

/** Packs the bundles onto at most `limit` copies of the template, and leaves the snapshot as it was. */
export function estimate(
  cluster: Cluster,
  { group, template, limit }: { group: string; template: Node; limit: number },
  bundles: readonly Bundle[],
): Estimate {
  const added: NodeInfo[] = [];
  const used = new Set<NodeInfo>();
  const pods: Pod[] = [];
  const amongAdded = new NodeSearch(cluster, added, 'rotate');

  function put(pod: Pod, info: NodeInfo | null): boolean {
    if (!info) return false;
    cluster.shift(pod, null, info);
    used.add(info);
    pods.push(pod);
    return true;
  }

  function newestOrFresh(pod: Pod): NodeInfo | null {
    const newest = added.at(-1);
    if (newest) {
      const refusal = fitOf(cluster, pod)(newest);
      if (!refusal) return newest;
      const elsewhere =
        refusal.plugin === 'PodTopologySpread' &&
        spreadsByHostname(pod) &&
        new NodeSearch(cluster, cluster.nodes, 'pack').find(pod);
      if (elsewhere) return elsewhere;
      if (!used.has(newest)) return null;
    }
    if (added.length >= limit) return null;
    const fresh = addCopyOf(cluster, group, template);
    added.push(fresh);
    return fitOf(cluster, pod)(fresh) ? null : fresh;
  }

  cluster.trial(() => {
    for (const bundle of largestFirst(bundles, template.allocatable)) {
      const firstLeft = bundle.findIndex((pod) => !put(pod, amongAdded.find(pod)));
      if (firstLeft < 0) continue;
      for (const pod of bundle.slice(firstLeft)) if (!put(pod, newestOrFresh(pod))) break;
    }
  });
  return { nodes: used.size, pods };
}
