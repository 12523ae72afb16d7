import type { Cluster } from '../../cluster/cluster.ts';
import { traitsOf } from '../../cluster/counts/cohorts.ts';
import { DomainCounts } from '../../cluster/counts/domainCounts.ts';
import { affinityRulesOf, type AffinityRule } from '../../cluster/counts/heldTerms.ts';
import type { Tally } from '../../cluster/counts/tally.ts';
import { NO_DOMAIN } from '../../cluster/counts/topology.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import { compareText } from '../../kube/order.ts';
import type { AffinityTerm } from '../../kube/pod.ts';
import { selects } from '../../kube/selector.ts';
import {
  MAX_SCORE,
  refusalOf,
  tallyTraits,
  type Attempt,
  type NodeFilter,
  type NodeScorer,
  type Plugin,
  type Trait,
} from '../plugin.ts';
import type { Cause, Refusal } from '../verdict.ts';
import { podsMatching, termsAimedAt } from './affinityTerms.ts';

const name = 'InterPodAffinity';
const AFFINITY_UNMET = refusalOf(name, "node(s) didn't match pod affinity rules");
const ANTI_AFFINITY_UNMET = refusalOf(name, "node(s) didn't match pod anti-affinity rules");
const EXISTING_ANTI_AFFINITY = refusalOf(name, "node(s) didn't satisfy existing pods anti-affinity rules");

/** One required term, as a test of a node's domain. */
interface Check {
  readonly refusal: Refusal;
  readonly term: AffinityTerm;
  readonly tally: Tally;
  readonly domainOf: Int32Array;
  readonly counts: Int32Array;
  /** For affinity, the fewest pods that the domain must hold. */
  needed: number;
  readonly isCounted: (pod: Pod) => boolean;
}

function checkOf(refusal: Refusal, term: AffinityTerm, tally: Tally, isCounted: Check['isCounted']): Check {
  return { refusal, term, tally, domainOf: tally.domainOf, counts: tally.counts, needed: 1, isCounted };
}

function fails({ refusal, domainOf, counts, needed }: Check, slot: number): boolean {
  const domain = domainOf[slot]!;
  return refusal === AFFINITY_UNMET ? domain === NO_DOMAIN || counts[domain]! < needed : counts[domain]! > 0;
}

function affinityChecks({ cluster, pod }: Attempt): Check[] {
  const terms = pod.spec.affinity.required;
  if (terms.length === 0) return [];
  const test = podsMatching(cluster, pod, terms);
  const isCounted = (other: Pod) => test.accepts(traitsOf(other));
  const counts = cluster.index(DomainCounts);
  return terms.map((term) => checkOf(AFFINITY_UNMET, term, counts.tally(test, term.topologyKey), isCounted));
}

function checksOf(attempt: Attempt): Check[] {
  const { cluster, pod } = attempt;
  const counts = cluster.index(DomainCounts);
  const checks = affinityChecks(attempt);
  for (const term of pod.spec.antiAffinity.required) {
    const test = podsMatching(cluster, pod, [term]);
    const tally = counts.tally(test, term.topologyKey);
    checks.push(checkOf(ANTI_AFFINITY_UNMET, term, tally, (other) => test.accepts(traitsOf(other))));
  }
  const theirs = termsAimedAt(cluster, pod).filter(({ rule }) => rule.anti && rule.weight === null);
  theirs.sort((a, b) => compareText(a.rule.id, b.rule.id) || compareText(a.namespace, b.namespace));
  for (const held of theirs) {
    const holds = (other: Pod) =>
      other.namespace === held.namespace && affinityRulesOf(other.spec).some(({ id }) => id === held.rule.id);
    checks.push(checkOf(EXISTING_ANTI_AFFINITY, held.rule.term, counts.holdersOf(held), holds));
  }
  return checks;
}

class AffinityFilter implements NodeFilter {
  readonly #cluster: Cluster;
  readonly #checks: readonly Check[];
  /** The affinity checks, if the pod matches their terms itself. */
  readonly #selfAffinity: readonly Check[];
  /** For each check, the first pod found in each domain. */
  #conflictingPods: Map<Check, Map<number, Pod>> | null = null;

  constructor({ cluster, pod }: Attempt, checks: readonly Check[]) {
    this.#cluster = cluster;
    this.#checks = checks;
    this.#selfAffinity = checks.filter(({ refusal, isCounted }) => refusal === AFFINITY_UNMET && isCounted(pod));
    this.refresh();
  }

  /** A pod that matches its own affinity terms may go to any domain while no other pod matches them. */
  refresh(): void {
    const isFirst = this.#selfAffinity.every(({ tally }) => tally.total === 0);
    for (const check of this.#selfAffinity) check.needed = isFirst ? 0 : 1;
  }

  traits(): Trait[] {
    return tallyTraits(this.#checks);
  }

  refusal({ slot }: NodeInfo): Refusal | null {
    const checks = this.#checks;
    for (let i = 0; i < checks.length; i++) if (fails(checks[i]!, slot)) return checks[i]!.refusal;
    return null;
  }

  cause(info: NodeInfo): Cause {
    return this.causes(info)[0] as Cause;
  }

  /** Two pods that each avoid the other break one rule between them. */
  causes(info: NodeInfo): Cause[] {
    const causes = this.#checks.filter((check) => fails(check, info.slot)).map((check) => this.#causeOf(check, info));
    const idOf = (cause: Cause) => (cause.type === 'antiAffinity' ? `${cause.key} ${cause.conflict}` : cause);
    return causes.filter((cause, index) => causes.findIndex((other) => idOf(other) === idOf(cause)) === index);
  }

  #causeOf(check: Check, info: NodeInfo): Cause {
    const { topologyKey: key, selector } = check.term;
    if (check.refusal !== AFFINITY_UNMET)
      return {
        type: 'antiAffinity',
        key,
        conflict: this.#conflictingPod(check, info).key,
        theirs: check.refusal === EXISTING_ANTI_AFFINITY,
      };
    if (!info.node.labels.has(key)) return { type: 'missingLabel', key };
    return { type: 'affinity', key, selector: selector?.id ?? 'a missing selector' };
  }

  yieldsToPreemption(info: NodeInfo): boolean {
    return this.refusal(info) !== AFFINITY_UNMET;
  }

  #conflictingPod(check: Check, { slot }: NodeInfo): Pod {
    let byDomain = (this.#conflictingPods ??= new Map<Check, Map<number, Pod>>()).get(check);
    if (!byDomain) {
      this.#conflictingPods.set(check, (byDomain = new Map<number, Pod>()));
      for (const info of this.#cluster.nodes) {
        const domain = check.domainOf[info.slot]!;
        const pod = check.counts[domain]! > 0 && !byDomain.has(domain) && info.pods.find(check.isCounted);
        if (pod) byDomain.set(domain, pod);
      }
    }
    return byDomain.get(check.domainOf[slot]!) as Pod;
  }
}

const signed = ({ anti }: AffinityRule, weight: number) => (anti ? -weight : weight);

/** What each counted pod adds to the nodes of its domain. */
interface WeightedTerm {
  readonly tally: Tally;
  readonly weight: number;
}

function weightedTermsOf({ cluster, pod, args }: Attempt): WeightedTerm[] {
  const counts = cluster.index(DomainCounts);
  const terms = [];
  for (const rule of affinityRulesOf(pod.spec)) {
    if (rule.weight === null) continue;
    const tally = counts.tally(podsMatching(cluster, pod, [rule.term]), rule.term.topologyKey);
    terms.push({ tally, weight: signed(rule, rule.weight) });
  }
  if (terms.length === 0 && args.ignorePreferredTermsOfExistingPods) return [];
  for (const held of termsAimedAt(cluster, pod)) {
    const { rule } = held;
    const weight = rule.weight ?? (rule.anti ? 0 : (args.hardPodAffinityWeight ?? 1));
    if (weight > 0) terms.push({ tally: counts.holdersOf(held), weight: signed(rule, weight) });
  }
  return terms;
}

class AffinityScorer implements NodeScorer {
  readonly #terms: readonly WeightedTerm[];

  constructor(terms: readonly WeightedTerm[]) {
    this.#terms = terms;
  }

  traits(): Trait[] {
    return tallyTraits(this.#terms);
  }

  write(nodes: readonly NodeInfo[], scores: Int32Array): boolean {
    scores.fill(0, 0, nodes.length);
    for (const { tally, weight } of this.#terms) {
      const { domainOf, counts } = tally;
      for (let i = 0; i < nodes.length; i++) scores[i]! += weight * counts[domainOf[nodes[i]!.slot]!]!;
    }
    let min = scores[0]!;
    let max = min;
    for (let i = 1; i < nodes.length; i++) {
      min = Math.min(min, scores[i]!);
      max = Math.max(max, scores[i]!);
    }
    if (min === max) return false;
    // Dividing first, as kube-scheduler does, makes 29 of 100 come to 28.
    for (let i = 0; i < nodes.length; i++) scores[i] = MAX_SCORE * ((scores[i]! - min) / (max - min));
    return true;
  }
}

/** Most pods have no terms of their own, and no bound pod's term selects them. */
const hasNoTerms = ({ cluster, pod }: Attempt) =>
  affinityRulesOf(pod.spec).length === 0 && cluster.index(DomainCounts).termsSelecting(pod.labels).length === 0;

export const interPodAffinity: Plugin = {
  name,
  weight: 2,
  retryOn: ['podCame', 'podLeft', 'nodeLabels'],

  concerns: ({ spec }, other) =>
    other.spec.antiAffinity.required.length > 0 ||
    affinityRulesOf(spec).some(({ term, weight }) => weight === null && selects(term.selector, other.labels)),

  filter(attempt) {
    if (hasNoTerms(attempt)) return null;
    const checks = checksOf(attempt);
    return checks.length === 0 ? null : new AffinityFilter(attempt, checks);
  },

  score(attempt) {
    if (hasNoTerms(attempt)) return null;
    const terms = weightedTermsOf(attempt);
    return terms.length === 0 ? null : new AffinityScorer(terms);
  },
};
