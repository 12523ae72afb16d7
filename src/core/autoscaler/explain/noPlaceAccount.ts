import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import { findingsOf } from '../../scheduler/fit.ts';
import type { Cause } from '../../scheduler/verdict.ts';
import type { LoopObserver } from '../observer.ts';

const NODES_LISTED = 30;

export interface Refusals {
  readonly total: number;
  /** The first few. */
  readonly nodes: readonly { readonly node: string; readonly cause: Cause }[];
}

/** Watches for what the other nodes said to the pod that could not leave one node. */
export class NoPlaceAccount implements LoopObserver {
  refusals: Refusals | null = null;
  readonly #cluster: Cluster;
  readonly #node: string;

  constructor(cluster: Cluster, node: string) {
    this.#cluster = cluster;
    this.#node = node;
  }

  foundNoPlace(node: string, pod: Pod, destinations: readonly NodeInfo[]): void {
    if (node !== this.#node) return;
    const findings = findingsOf(this.#cluster, pod);
    const nodes = destinations.slice(0, NODES_LISTED).flatMap((info) => {
      const [first] = findings(info);
      return first ? [{ node: info.name, cause: first.cause }] : [];
    });
    this.refusals = { total: destinations.length, nodes };
  }
}
