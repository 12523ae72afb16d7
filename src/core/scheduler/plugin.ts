import type { Cluster } from '../cluster/cluster.ts';
import type { Tally } from '../cluster/counts/tally.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import type { ProfileConfig } from '../kube/schedulerConfig.ts';
import type { Cause, ExplainedRefusal, Refusal } from './verdict.ts';

/** One pod, on no node, against the cluster as it is now. */
export interface Attempt {
  readonly cluster: Cluster;
  readonly pod: Pod;
  readonly args: ProfileConfig;
}

/** A whole number that says something of a node. Binding a pod may change it for that pod's node alone. */
export type Trait = (info: NodeInfo) => number;

/** A trait for each part: the node's count in that part's tally. */
export const tallyTraits = (parts: readonly { readonly tally: Tally }[]): Trait[] =>
  parts.map(
    ({ tally }) =>
      (info) =>
        tally.traitOf(info),
  );

/** A filter or a score that reads only the node in hand, as it is at that moment, needs neither of these. */
export interface Prepared {
  /** Nodes that agree in all of these get the same answer, so one of them can be asked for all. */
  traits?(): Trait[];
  /** Catches up after pods like this one were bound. */
  refresh?(): void;
}

/** A plugin's filter, prepared for one attempt. */
export interface NodeFilter extends Prepared {
  /** Runs for each node of each attempt, so it allocates nothing: equal refusals are one object. */
  refusal(info: NodeInfo): Refusal | null;
  /** The numbers behind the refusal of a node. */
  cause(info: NodeInfo): Cause;
  /** For a filter of several rules: one for each that the node breaks, starting with `cause`. */
  causes?(info: NodeInfo): Cause[];
  /** Whether taking pods off the refused node might help. */
  yieldsToPreemption?(info: NodeInfo): boolean;
}

/** How many of the feasible nodes pass a test, which must follow from the traits. */
export type NodeCounter = (test: (info: NodeInfo) => boolean) => number;

/** A plugin's score, prepared for one attempt. */
export interface NodeScorer extends Prepared {
  /** Writes 0 to 100 for each node, or returns false when all score 0. With `countNodes`, each node stands for all that have its traits. */
  write(nodes: readonly NodeInfo[], scores: Int32Array, countNodes?: NodeCounter): boolean;
}

/** What can happen in a cluster that might let a refused pod in. A new node, or a node's changed taints, always might. */
export type ClusterEvent = 'nodeRemoved' | 'nodeLabels' | 'nodeRoom' | 'podCame' | 'podLeft' | 'storage' | 'workload';

/** Anything that can refuse a pod says when the pod is worth another try. */
export interface Refuser {
  readonly name: string;
  readonly retryOn: readonly ClusterEvent[];
  /** Narrows `podCame` and `podLeft`. It may read the waiting pod's spec and namespace alone. */
  concerns?(waiting: Pod, other: Pod): boolean;
}

export interface Plugin extends Refuser {
  /** A finding refuses the pod for every node. Null says that no node can fail. */
  filter?(attempt: Attempt): NodeFilter | ExplainedRefusal | null;
  /** Null says that every node scores 0. */
  score?(attempt: Attempt): NodeScorer | null;
  /** Its score's default weight. */
  readonly weight?: number;
}

export const MAX_SCORE = 100;

export const refusalOf = (plugin: string, ...reasons: string[]): Refusal => ({ plugin, reasons });

/** Scores each node by a trait, scaled so that the highest is 100. All stay 0 if it is 0. */
export function scaleToHighest(nodes: readonly NodeInfo[], scores: Int32Array, trait: Trait): void {
  let highest = 0;
  for (let i = 0; i < nodes.length; i++) highest = Math.max(highest, (scores[i] = trait(nodes[i]!)));
  if (highest > 0) for (let i = 0; i < nodes.length; i++) scores[i] = (MAX_SCORE * scores[i]!) / highest;
}
