import type { Cluster } from '../../cluster/cluster.ts';
import { DomainCounts } from '../../cluster/counts/domainCounts.ts';
import type { Tally } from '../../cluster/counts/tally.ts';
import { EACH_NODE, NO_DOMAIN } from '../../cluster/counts/topology.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { HOSTNAME } from '../../kube/labels.ts';
import { selects } from '../../kube/selector.ts';
import { MAX_SCORE, refusalOf, type NodeFilter, type Plugin } from '../plugin.ts';
import type { Cause, Refusal } from '../verdict.ts';
import { spreadRulesOf, type SpreadRule } from './spreadRules.ts';

const name = 'PodTopologySpread';
const SKEWED = refusalOf(name, "node(s) didn't match pod topology spread constraints");
const UNLABELLED = refusalOf(name, `${SKEWED.reasons[0]} (missing required label)`);

export const tallyOf = (cluster: Cluster, { pods, constraint, nodes }: SpreadRule): Tally =>
  cluster.index(DomainCounts).tally(pods, constraint.topologyKey, nodes);

/** With too few domains the minimum is 0, as if an empty one were still to come. */
export const minimumOf = (tally: Tally, { constraint }: SpreadRule): number =>
  tally.scope.domainCount < constraint.minDomains ? 0 : tally.min;

interface Limit {
  readonly rule: SpreadRule;
  readonly tally: Tally;
  readonly domainOf: Int32Array;
  readonly counts: Int32Array;
  /** The most that a domain may already hold. */
  readonly most: number;
}

class SkewFilter implements NodeFilter {
  readonly #limits: readonly Limit[];

  constructor(cluster: Cluster, rules: readonly SpreadRule[]) {
    this.#limits = rules.map((rule) => {
      const tally = tallyOf(cluster, rule);
      const most = rule.constraint.maxSkew + minimumOf(tally, rule) - rule.self;
      return { rule, tally, domainOf: tally.domainOf, counts: tally.counts, most };
    });
  }

  refusal({ slot }: NodeInfo): Refusal | null {
    const limits = this.#limits;
    for (let i = 0; i < limits.length; i++) {
      const { domainOf, counts, most } = limits[i]!;
      const domain = domainOf[slot]!;
      if (domain === NO_DOMAIN) return UNLABELLED;
      if (counts[domain]! > most) return SKEWED;
    }
    return null;
  }

  cause(info: NodeInfo): Cause {
    const { rule, tally } = this.#limits.find(
      (limit) => limit.domainOf[info.slot] === NO_DOMAIN || limit.tally.countAt(info) > limit.most,
    ) as Limit;
    const { topologyKey: key, maxSkew } = rule.constraint;
    const domain = info.node.labels.get(key);
    if (domain === undefined) return { type: 'missingLabel', key };
    const min = minimumOf(tally, rule);
    return { type: 'skew', key, domain, count: tally.countAt(info), self: rule.self, min, maxSkew };
  }

  yieldsToPreemption(info: NodeInfo): boolean {
    return this.refusal(info) === SKEWED;
  }
}

/** Marks a node that lacks one of the keys. Every real sum is at least 0. */
const LEFT_OUT = -1;

// Working space, shared so that an attempt allocates nothing for each node.
let sums = new Float64Array(0);
let seenIn = new Float64Array(0);
let pass = 0;

function domainsAmong(nodes: readonly NodeInfo[], { domainOf, counts }: Tally): number {
  if (seenIn.length < counts.length) seenIn = new Float64Array(counts.length);
  const [seen, totals, mark] = [seenIn, sums, ++pass];
  let domains = 0;
  for (let i = 0; i < nodes.length; i++) {
    const domain = domainOf[nodes[i]!.slot]!;
    if (seen[domain] === mark || totals[i] === LEFT_OUT) continue;
    seen[domain] = mark;
    domains++;
  }
  return domains;
}

/** Returns how many nodes it leaves out. */
function leaveOutUnlabelled(nodes: readonly NodeInfo[], domainOf: Int32Array): number {
  const totals = sums;
  let leftOut = 0;
  for (let i = 0; i < nodes.length; i++) {
    if (domainOf[nodes[i]!.slot] !== NO_DOMAIN || totals[i] === LEFT_OUT) continue;
    totals[i] = LEFT_OUT;
    leftOut++;
  }
  return leftOut;
}

/** A pod weighs more where there are more domains to choose from. */
function addCrowding(nodes: readonly NodeInfo[], labelled: Int32Array, tally: Tally, size: number, maxSkew: number) {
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

export const podTopologySpread: Plugin = {
  name,
  weight: 2,
  retryOn: ['podCame', 'podLeft', 'nodeRemoved', 'nodeLabels', 'nodeTaints'],

  concerns: ({ namespace, spec: { spread } }, other) =>
    namespace === other.namespace &&
    (spread.length === 0 || spread.some(({ selector }) => selects(selector, other.labels))),

  filter(attempt) {
    if (attempt.pod.spec.spread.length === 0 && !attempt.args.defaultConstraints) return null;
    const { hard } = spreadRulesOf(attempt);
    return hard.length === 0 ? null : new SkewFilter(attempt.cluster, hard);
  },

  score(attempt, nodes, scores) {
    const { soft, origin } = spreadRulesOf(attempt);
    if (soft.length === 0) return false;
    const counts = attempt.cluster.index(DomainCounts);
    if (sums.length < nodes.length) sums = new Float64Array(2 * nodes.length);
    sums.fill(0, 0, nodes.length);
    let scored = nodes.length;
    if (origin !== 'system')
      for (const { constraint } of soft)
        scored -= leaveOutUnlabelled(nodes, counts.topology(constraint.topologyKey).domainOf);
    for (const rule of soft) {
      const { topologyKey, maxSkew } = rule.constraint;
      // Under the hostname key a node stands alone, even if another has the same label.
      const byNode = topologyKey === HOSTNAME;
      const tally = byNode ? counts.tally(rule.pods, EACH_NODE) : tallyOf(attempt.cluster, rule);
      const size = byNode ? scored : domainsAmong(nodes, tally);
      addCrowding(nodes, counts.topology(topologyKey).domainOf, tally, size, maxSkew);
    }
    favourEmptiest(nodes.length, scores);
    return true;
  },
};
