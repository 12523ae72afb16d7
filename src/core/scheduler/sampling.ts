import type { Cluster, ClusterIndex } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { BETA_REGION, BETA_ZONE, REGION, ZONE } from '../kube/labels.ts';
import type { Node } from '../kube/node.ts';
import type { Profile } from './profiles.ts';

const FEWEST = 100;

/** How many feasible nodes end the search. */
export function enoughNodes({ scorers, percentageOfNodesToScore }: Profile, nodeCount: number): number {
  if (scorers.length === 0) return 1;
  const percentage = percentageOfNodesToScore || Math.max(5, 50 - Math.floor(nodeCount / 125));
  return Math.min(nodeCount, Math.max(FEWEST, Math.floor((nodeCount * percentage) / 100)));
}

function oneFromEachZoneInTurn(nodes: readonly NodeInfo[]): NodeInfo[] {
  const zones = new Map<string, { size: number; readonly place: number }>();
  const turns = nodes.map((info) => {
    const { labels } = info.node;
    const id = `${labels.get(BETA_REGION) ?? labels.get(REGION) ?? ''} ${labels.get(BETA_ZONE) ?? labels.get(ZONE) ?? ''}`;
    const zone = zones.get(id) ?? { size: 0, place: zones.size };
    zones.set(id, zone);
    return { info, round: zone.size++, place: zone.place };
  });
  return turns.sort((a, b) => a.round - b.round || a.place - b.place).map(({ info }) => info);
}

/** The order in which the scheduler looks at nodes. */
export class SearchOrder implements ClusterIndex {
  readonly #cluster: Cluster;
  #source: readonly NodeInfo[] | null = null;
  #nodes: readonly NodeInfo[] = [];
  #nameHashes: Int32Array | null = null;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  get nodes(): readonly NodeInfo[] {
    const { nodes } = this.#cluster;
    if (nodes !== this.#source) {
      this.#nodes = oneFromEachZoneInTurn((this.#source = nodes));
      this.#nameHashes = null;
    }
    return this.#nodes;
  }

  /** In the order of `nodes`. */
  get nameHashes(): Int32Array {
    const { nodes } = this;
    return (this.#nameHashes ??= Int32Array.from(nodes, ({ nameHash }) => nameHash));
  }

  nodeChanged({ node }: NodeInfo, before: Node): void {
    if (node.labels !== before.labels) this.#source = null;
  }
}
