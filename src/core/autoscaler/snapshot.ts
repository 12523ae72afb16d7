import type { Cluster } from '../cluster/cluster.ts';
import { PriorityCounts } from '../cluster/counts/priorityCounts.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import { firstFit } from '../scheduler/fit.ts';
import type { AutoscalingContext, Loop } from './context.ts';
import { upcomingNodes } from './health.ts';
import type { ExpendablePod } from './observer.ts';
import { addCopyOf, templateOf } from './templates.ts';

/** The snapshot is a trial of the cluster. This says what its nodes stand for. */
export interface LoopSnapshot {
  /** Without the starting nodes that an upcoming node stands in for. */
  readonly real: readonly NodeInfo[];
  /** Each with the name of its group. */
  readonly upcoming: ReadonlyMap<NodeInfo, string>;
  /** The pods that it leaves out, by node. */
  readonly expendable: ReadonlyMap<string, readonly ExpendablePod[]>;
}

export const isExpendable = ({ flags }: AutoscalingContext, pod: Pod): boolean =>
  pod.spec.priority < flags['expendable-pods-priority-cutoff'];

/** Turns the trial that is under way into the autoscaler's picture of the cluster. */
export function takeSnapshot(loop: Loop): LoopSnapshot {
  const { cluster } = loop;
  const cutoff = loop.flags['expendable-pods-priority-cutoff'];
  const expendable = new Map<string, ExpendablePod[]>();
  for (const { name, pods } of cluster.index(PriorityCounts).hasBelow(cutoff) ? loop.nodes : [])
    for (const { key, spec } of pods)
      if (spec.priority < cutoff)
        expendable.set(name, [...(expendable.get(name) ?? []), { key, priority: spec.priority }]);
  for (const pods of expendable.values()) for (const { key } of pods) cluster.removePod(key);

  const upcoming = new Map<NodeInfo, string>();
  for (const group of loop.groups) {
    const count = upcomingNodes(loop, group);
    if (count > 0) for (const { name } of group.starting) cluster.removeNode(name);
    for (let made = 0; made < count; made++)
      upcoming.set(addCopyOf(cluster, group.id, templateOf(loop, group)), group.id);
  }
  return {
    real: upcoming.size > 0 ? loop.nodes.filter(({ name }) => cluster.node(name)) : loop.nodes,
    upcoming,
    expendable,
  };
}

/** Looks for a node that fits, going round a list from where its last search ended. */
export class NodeSearch {
  readonly #cluster: Cluster;
  readonly #nodes: readonly NodeInfo[];
  readonly #stride: number;
  #start = 0;

  /** `pack` tries the last node found again; `rotate` moves on to the one after it. */
  constructor(cluster: Cluster, nodes: readonly NodeInfo[], manner: 'pack' | 'rotate') {
    this.#cluster = cluster;
    this.#nodes = nodes;
    this.#stride = manner === 'rotate' ? 1 : 0;
  }

  find(pod: Pod, isOpen?: (info: NodeInfo) => boolean): NodeInfo | null {
    const index = this.#nodes.length === 0 ? -1 : firstFit(this.#cluster, pod, this.#nodes, this.#start, isOpen);
    if (index < 0) return null;
    this.#start = index + this.#stride;
    return this.#nodes[index]!;
  }
}
