import type { Cluster } from '../../cluster/cluster.ts';
import type { Tally } from '../../cluster/counts/tally.ts';
import { NO_DOMAIN } from '../../cluster/counts/topology.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { selects } from '../../kube/selector.ts';
import { refusalOf, tallyTraits, type NodeFilter, type Plugin, type Trait } from '../plugin.ts';
import type { Cause, Refusal } from '../verdict.ts';
import { spreadRulesOf, tallyOf, type SpreadRule } from './spreadRules.ts';
import { CrowdingScorer } from './spreadScore.ts';

const name = 'PodTopologySpread';
const SKEWED = refusalOf(name, "node(s) didn't match pod topology spread constraints");
const UNLABELLED = refusalOf(name, `${SKEWED.reasons[0]} (missing required label)`);

/** With too few domains the minimum is 0, as if an empty one were still to come. */
export const minimumOf = (tally: Tally, { constraint }: SpreadRule): number =>
  tally.scope.domainCount < constraint.minDomains ? 0 : tally.min;

interface Limit {
  readonly rule: SpreadRule;
  readonly tally: Tally;
  readonly domainOf: Int32Array;
  readonly counts: Int32Array;
  /** The most that a domain may already hold. */
  most: number;
}

class SkewFilter implements NodeFilter {
  readonly #limits: readonly Limit[];

  constructor(cluster: Cluster, rules: readonly SpreadRule[]) {
    this.#limits = rules.map((rule) => {
      const tally = tallyOf(cluster, rule);
      return { rule, tally, domainOf: tally.domainOf, counts: tally.counts, most: 0 };
    });
    this.refresh();
  }

  refresh(): void {
    for (const limit of this.#limits) {
      const { rule, tally } = limit;
      limit.most = rule.constraint.maxSkew + minimumOf(tally, rule) - rule.self;
    }
  }

  traits(): Trait[] {
    return tallyTraits(this.#limits);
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
    return this.causes(info)[0] as Cause;
  }

  causes(info: NodeInfo): Cause[] {
    return this.#limits
      .filter((limit) => limit.domainOf[info.slot] === NO_DOMAIN || limit.tally.countAt(info) > limit.most)
      .map(({ rule, tally }) => {
        const { topologyKey: key, maxSkew } = rule.constraint;
        const domain = info.node.labels.get(key);
        if (domain === undefined) return { type: 'missingLabel', key };
        const min = minimumOf(tally, rule);
        return { type: 'skew', key, domain, count: tally.countAt(info), self: rule.self, min, maxSkew };
      });
  }

  yieldsToPreemption(info: NodeInfo): boolean {
    return this.refusal(info) === SKEWED;
  }
}

export const podTopologySpread: Plugin = {
  name,
  weight: 2,
  retryOn: ['podCame', 'podLeft', 'nodeRemoved', 'nodeLabels'],

  concerns: ({ namespace, spec: { spread } }, other) =>
    namespace === other.namespace &&
    (spread.length === 0 || spread.some(({ selector }) => selects(selector, other.labels))),

  filter(attempt) {
    if (attempt.pod.spec.spread.length === 0 && !attempt.args.defaultConstraints) return null;
    const { hard } = spreadRulesOf(attempt);
    return hard.length === 0 ? null : new SkewFilter(attempt.cluster, hard);
  },

  score(attempt) {
    const rules = spreadRulesOf(attempt);
    return rules.soft.length === 0 ? null : new CrowdingScorer(attempt.cluster, rules);
  },
};
