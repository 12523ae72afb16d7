import type { Cluster } from '../cluster/cluster.ts';
import { grown } from '../cluster/counts/topology.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import { mixHash, tieBreak } from '../kube/order.ts';
import { profileOf } from './profiles.ts';

export interface ScoredNode {
  readonly info: NodeInfo;
  readonly total: number;
  /** Weighted, by plugin. One that gives every node 0 may be left out. */
  readonly scores: ReadonlyMap<string, number>;
}

// Working space, shared so that an attempt allocates nothing for each node.
let scratch: Int32Array = new Int32Array(0);
let sums = new Float64Array(0);

/** The totals, in the order of `nodes`, valid until the next call. */
function totalsOf(
  cluster: Cluster,
  pod: Pod,
  nodes: readonly NodeInfo[],
  report?: (plugin: string, weight: number, scores: Int32Array) => void,
): Float64Array {
  const { scorers, args } = profileOf(cluster, pod);
  const attempt = { cluster, pod, args };
  const scores = (scratch = grown(scratch, nodes.length));
  if (sums.length < scores.length) sums = new Float64Array(scores.length);
  const totals = sums.fill(0, 0, nodes.length);
  for (const { plugin, weight } of scorers) {
    if (!plugin.score?.(attempt, nodes, scores)) continue;
    for (let i = 0; i < nodes.length; i++) totals[i]! += weight * scores[i]!;
    report?.(plugin.name, weight, scores);
  }
  return totals;
}

/** Mixed with a node's hash, this stands in for kube-scheduler's draw among equals. The highest wins. */
export const drawOf = (cluster: Cluster, pod: Pod): number => tieBreak(cluster.settings.seed, pod.key);

/** The first of `rankedScores`, without the table. */
export function bestNode(cluster: Cluster, pod: Pod, nodes: readonly NodeInfo[]): NodeInfo {
  let best = nodes[0]!;
  if (nodes.length === 1) return best;
  const totals = totalsOf(cluster, pod, nodes);
  const draw = drawOf(cluster, pod);
  let bestTotal = -1;
  let bestLot = 0;
  for (let i = 0; i < nodes.length; i++) {
    const total = totals[i]!;
    if (total < bestTotal) continue;
    const info = nodes[i]!;
    const lot = mixHash(draw, info.nameHash);
    if (total === bestTotal && (lot < bestLot || (lot === bestLot && info.serial > best.serial))) continue;
    best = info;
    bestTotal = total;
    bestLot = lot;
  }
  return best;
}

/** Feasible nodes, best first. */
export function rankedScores(cluster: Cluster, pod: Pod, nodes: readonly NodeInfo[]): ScoredNode[] {
  if (nodes.length === 0) return [];
  const byNode = nodes.map(() => new Map<string, number>());
  const totals = totalsOf(cluster, pod, nodes, (plugin, weight, scores) =>
    byNode.forEach((row, i) => row.set(plugin, weight * scores[i]!)),
  );
  const draw = drawOf(cluster, pod);
  const lotOf = ({ info }: ScoredNode) => mixHash(draw, info.nameHash);
  return nodes
    .map((info, i) => ({ info, total: totals[i]!, scores: byNode[i]! }))
    .sort((a, b) => b.total - a.total || lotOf(b) - lotOf(a) || a.info.serial - b.info.serial);
}
