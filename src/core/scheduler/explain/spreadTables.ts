import type { Cluster } from '../../cluster/cluster.ts';
import { NO_DOMAIN } from '../../cluster/counts/topology.ts';
import type { Pod } from '../../cluster/pod.ts';
import { compareNames } from '../../kube/order.ts';
import { mayRunOn } from '../../kube/pod.ts';
import { minimumOf } from '../plugins/podTopologySpread.ts';
import { spreadRulesOf, tallyOf, type SpreadRule, type SpreadRules } from '../plugins/spreadRules.ts';
import { profileOf } from '../profiles.ts';

export interface DomainCount {
  readonly name: string;
  readonly count: number;
}

/** How many there are, and the first few. */
export interface NameSample {
  readonly count: number;
  readonly names: readonly string[];
}

const DOMAINS_SHOWN = 8;
const EXCLUSIONS = ['missingLabel', 'nodeAffinity', 'taint'] as const;

export const sampleOf = (items: readonly { name: string }[]): NameSample => ({
  count: items.length,
  names: items.slice(0, 3).map(({ name }) => name),
});

const byName = (a: DomainCount, b: DomainCount) => compareNames(a.name, b.name);

export const rulesOf = (cluster: Cluster, pod: Pod): SpreadRules =>
  spreadRulesOf({ cluster, pod, args: profileOf(cluster, pod).args });

/** The domains that take part, in the order in which their first nodes joined. */
export function domainCountsOf(cluster: Cluster, rule: SpreadRule): { domains: DomainCount[]; min: number } {
  const tally = tallyOf(cluster, rule);
  const { topology, countedIn } = tally.scope;
  const numbers = new Set(cluster.nodes.map(({ slot }) => countedIn[slot]!));
  numbers.delete(NO_DOMAIN);
  const domains = [...numbers].map((domain) => ({ name: topology.names[domain]!, count: tally.counts[domain]! }));
  return { domains, min: minimumOf(tally, rule) };
}

function mostTelling(domains: readonly DomainCount[], chosen: string | null): DomainCount[] {
  const rising = domains.toSorted((a, b) => a.count - b.count);
  const half = DOMAINS_SHOWN / 2;
  return rising
    .filter(({ name }, place) => place < half || place >= rising.length - half || name === chosen)
    .sort(byName);
}

/** `node` is where the pod went or is, if anywhere. */
export function spreadTablesOf(cluster: Cluster, pod: Pod, node: string | null) {
  const { hard, soft, origin } = rulesOf(cluster, pod);
  const { spec } = pod;
  return [...hard, ...soft].map((rule) => {
    const { topologyKey: key, maxSkew, minDomains, selector } = rule.constraint;
    const { domains, min } = domainCountsOf(cluster, rule);
    const chosen = cluster.node(node)?.node.labels.get(key) ?? null;
    const nodes = cluster.nodes.map((info) => ({
      name: info.name,
      why: info.node.labels.has(key) ? rule.exclusion(info.node) : 'missingLabel',
      usable: mayRunOn(spec, info.node),
    }));
    const takingPart = nodes.filter(({ why }) => why === null);
    return {
      key,
      hard: hard.includes(rule),
      origin,
      /** Null when it is missing. */
      selector: selector?.id ?? null,
      maxSkew,
      minDomains,
      self: rule.self,
      min,
      domainCount: domains.length,
      /** By name. Of many, the emptiest and the fullest, and the one that holds the pod. */
      domains: mostTelling(domains, chosen),
      /** The domain of the pod's node. */
      chosen,
      nodesTakingPart: takingPart.length,
      /** Nodes that the pod cannot use, and that take part all the same. */
      unusable: sampleOf(takingPart.filter(({ usable }) => !usable)),
      leftOut: EXCLUSIONS.map((why) => ({ why, ...sampleOf(nodes.filter((row) => row.why === why)) })).filter(
        ({ count }) => count > 0,
      ),
    };
  });
}

/** The arithmetic of one spread constraint. */
export type SpreadTable = ReturnType<typeof spreadTablesOf>[number];
