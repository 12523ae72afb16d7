import type { Cluster } from '../../cluster/cluster.ts';
import { DomainCounts } from '../../cluster/counts/domainCounts.ts';
import type { Tally } from '../../cluster/counts/tally.ts';
import { EACH_NODE, NO_DOMAIN } from '../../cluster/counts/topology.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { HOSTNAME } from '../../kube/labels.ts';
import { MAX_SCORE, type NodeCounter, type NodeScorer, type Trait } from '../plugin.ts';
import { tallyOf, type SpreadRules } from './spreadRules.ts';

/** One soft constraint. */
interface SoftConstraint {
  /** Under the hostname key a node stands alone, even if another has the same label. */
  readonly byNode: boolean;
  readonly tally: Tally;
  /** By slot: the domain under the constraint's own key. */
  readonly labelled: Int32Array;
  readonly maxSkew: number;
}

/** Marks a node that lacks one of the keys. Every real sum is at least 0. */
const LEFT_OUT = -1;

// Working space, shared so that an attempt allocates nothing for each node.
let sums = new Float64Array(0);
let seenIn = new Float64Array(0);
let pass = 0;

function domainsAmong(nodes: readonly NodeInfo[], { domainOf, counts }: Tally): number {
  if (seenIn.length < counts.length) seenIn = new Float64Array(counts.length);
  const seen = seenIn;
  const totals = sums;
  const mark = ++pass;
  let domains = 0;
  for (let i = 0; i < nodes.length; i++) {
    const domain = domainOf[nodes[i]!.slot]!;
    if (seen[domain] === mark || totals[i] === LEFT_OUT) continue;
    seen[domain] = mark;
    domains++;
  }
  return domains;
}

/** Starts each sum at 0, or leaves the node out. Returns how many nodes are scored. */
function beginSums(nodes: readonly NodeInfo[], isScored: (info: NodeInfo) => boolean): number {
  if (sums.length < nodes.length) sums = new Float64Array(2 * nodes.length);
  const totals = sums;
  let scored = 0;
  for (let i = 0; i < nodes.length; i++) {
    const takesPart = isScored(nodes[i]!);
    totals[i] = takesPart ? 0 : LEFT_OUT;
    if (takesPart) scored++;
  }
  return scored;
}

/** A pod weighs more where there are more domains to choose from. */
function addCrowding(nodes: readonly NodeInfo[], { tally, labelled, maxSkew }: SoftConstraint, size: number): void {
  const { domainOf, counts } = tally;
  const totals = sums;
  const weight = Math.log(size + 2);
  for (let i = 0; i < nodes.length; i++) {
    const { slot } = nodes[i]!;
    if (labelled[slot] !== NO_DOMAIN && totals[i] !== LEFT_OUT)
      totals[i]! += counts[domainOf[slot]!]! * weight + (maxSkew - 1);
  }
}

function favourEmptiest(count: number, scores: Int32Array): void {
  const totals = sums;
  let min = 0x7fffffff;
  let max = 0;
  for (let i = 0; i < count; i++) {
    const sum = totals[i] === LEFT_OUT ? LEFT_OUT : (totals[i]! + 0.5) | 0;
    scores[i] = sum;
    if (sum > max) max = sum;
    if (sum < min && sum !== LEFT_OUT) min = sum;
  }
  for (let i = 0; i < count; i++) {
    const sum = scores[i]!;
    scores[i] = sum === LEFT_OUT ? 0 : sum === min ? MAX_SCORE : (MAX_SCORE * (max + min - sum)) / max;
  }
}

export class CrowdingScorer implements NodeScorer {
  readonly #rules: readonly SoftConstraint[];
  readonly #isScored: (info: NodeInfo) => boolean;

  constructor(cluster: Cluster, { soft, origin }: SpreadRules) {
    const counts = cluster.index(DomainCounts);
    this.#rules = soft.map((rule) => {
      const { topologyKey, maxSkew } = rule.constraint;
      const byNode = topologyKey === HOSTNAME;
      const tally = byNode ? counts.tally(rule.pods, EACH_NODE) : tallyOf(cluster, rule);
      return { byNode, tally, labelled: counts.topology(topologyKey).domainOf, maxSkew };
    });
    const needed = origin === 'system' ? [] : this.#rules;
    this.#isScored = ({ slot }) => {
      for (let i = 0; i < needed.length; i++) if (needed[i]!.labelled[slot] === NO_DOMAIN) return false;
      return true;
    };
  }

  /** Domains with equal counts still differ, since the number of domains sets the weight. */
  traits(): Trait[] {
    return this.#rules.map(({ byNode, tally, labelled }): Trait => {
      if (!byNode) return ({ slot }) => labelled[slot]!;
      return (info) => (labelled[info.slot] === NO_DOMAIN ? LEFT_OUT : tally.countAt(info));
    });
  }

  write(nodes: readonly NodeInfo[], scores: Int32Array, countNodes?: NodeCounter): boolean {
    const present = beginSums(nodes, this.#isScored);
    const scored = countNodes ? countNodes(this.#isScored) : present;
    for (const rule of this.#rules) addCrowding(nodes, rule, rule.byNode ? scored : domainsAmong(nodes, rule.tally));
    favourEmptiest(nodes.length, scores);
    return true;
  }
}
