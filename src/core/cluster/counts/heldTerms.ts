import type { Labels } from '../../kube/labels.ts';
import { memoized } from '../../kube/memoized.ts';
import type { AffinityRules, AffinityTerm, PodSpec } from '../../kube/pod.ts';
import { selects } from '../../kube/selector.ts';
import type { NodeInfo } from '../nodeInfo.ts';
import type { Pod } from '../pod.ts';
import { BySelector } from './byLabel.ts';
import { CountedPods, type Tally } from './tally.ts';

/** A pod affinity or anti-affinity term, with the part that it plays. */
export interface AffinityRule {
  readonly id: string;
  readonly term: AffinityTerm;
  readonly anti: boolean;
  /** Null for a required term. */
  readonly weight: number | null;
}

/** A rule that bound pods of one namespace carry. */
export interface HeldTerm {
  readonly rule: AffinityRule;
  readonly namespace: string;
  readonly holders: CountedPods;
  tally: Tally | null;
}

function ruleOf(term: AffinityTerm, anti: boolean, weight: number | null): AffinityRule {
  const { topologyKey, selector, namespaces, namespaceSelector } = term;
  const id = JSON.stringify([anti, weight, topologyKey, selector?.id, namespaces, namespaceSelector?.id]);
  return { id, term, anti, weight };
}

const NO_RULES: readonly AffinityRule[] = [];
const sizeOf = ({ required, preferred }: AffinityRules) => required.length + preferred.length;

const rulesIn = memoized(({ affinity, antiAffinity }: PodSpec) =>
  [affinity, antiAffinity].flatMap(({ required, preferred }, side) => [
    ...required.map((term) => ruleOf(term, side === 1, null)),
    ...preferred.map(({ term, weight }) => ruleOf(term, side === 1, weight)),
  ]),
);

export const affinityRulesOf = (spec: PodSpec): readonly AffinityRule[] =>
  sizeOf(spec.affinity) + sizeOf(spec.antiAffinity) === 0 ? NO_RULES : rulesIn(spec);

/** The affinity terms of bound pods, which act on newcomers too. */
export class HeldTerms {
  readonly #byId = new Map<string, Map<string, HeldTerm>>();
  readonly #bySelector = new BySelector<HeldTerm>();
  /** Until a term opens or closes. */
  #selecting = new WeakMap<Labels, readonly HeldTerm[]>();

  add({ spec, namespace }: Pod, info: NodeInfo, change: 1 | -1): void {
    for (const rule of affinityRulesOf(spec)) {
      const held = this.#byId.get(rule.id)?.get(namespace) ?? this.#open(rule, namespace);
      held.holders.add(info, change);
      if (held.holders.isEmpty) this.#close(held);
    }
  }

  /** In no particular order, and whatever their namespaces. */
  selecting(labels: Labels): readonly HeldTerm[] {
    if (this.#byId.size === 0) return [];
    let terms = this.#selecting.get(labels);
    if (terms) return terms;
    terms = this.#bySelector.candidates(labels).filter(({ rule }) => selects(rule.term.selector, labels));
    this.#selecting.set(labels, terms);
    return terms;
  }

  dropTallies(): void {
    for (const byNamespace of this.#byId.values()) {
      for (const held of byNamespace.values()) {
        held.holders.dropTallies();
        held.tally = null;
      }
    }
  }

  #open(rule: AffinityRule, namespace: string): HeldTerm {
    const held = { rule, namespace, holders: new CountedPods(), tally: null };
    this.#byId.set(rule.id, (this.#byId.get(rule.id) ?? new Map<string, HeldTerm>()).set(namespace, held));
    this.#bySelector.add(held, rule.term.selector?.expressions);
    this.#selecting = new WeakMap();
    return held;
  }

  #close(held: HeldTerm): void {
    const { rule, namespace } = held;
    const byNamespace = this.#byId.get(rule.id);
    if (byNamespace?.delete(namespace) && byNamespace.size === 0) this.#byId.delete(rule.id);
    this.#bySelector.delete(held);
    this.#selecting = new WeakMap();
  }
}
