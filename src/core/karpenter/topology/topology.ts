import type { Cluster } from '../../cluster/cluster.ts';
import { BySelector } from '../../cluster/counts/byLabel.ts';
import type { Pod } from '../../cluster/pod.ts';
import type { Taint } from '../../kube/taints.ts';
import { allows, ANY, onlyValue } from '../requirements/requirement.ts';
import type { Requirements } from '../requirements/requirements.ts';
import type { Demand } from '../solver/demand.ts';
import type { StateNode } from '../solver/stateNode.ts';
import type { ClusterCounts, Removal } from './clusterCounts.ts';
import type { TopologyGroup } from './group.ts';
import { claimPasses, domainOf } from './nodeFilter.ts';
import { ruleSelects, type TopologyRule } from './rules.ts';
import type { RuleTally } from './tally.ts';

/** How the groups bear on pods of one kind. */
export interface Membership {
  /** The groups that the pods own, and the inverse ones that select them. */
  readonly constraints: readonly { readonly group: TopologyGroup; readonly selected: boolean }[];
  readonly countedBy: TopologyGroup[];
  /** How many of the solve's groups `countedBy` has considered. */
  considered: number;
}

/** The groups of one solve. */
export class Topology {
  readonly #cluster: Cluster;
  readonly #clusterCounts: ClusterCounts;
  readonly #removal: Removal;
  readonly #byIdentity = new Map<string, TopologyGroup>();
  /** All but the inverse groups, in order of making. */
  readonly #groups: TopologyGroup[] = [];
  readonly #groupsByTally = new Map<RuleTally, TopologyGroup[]>();
  /** The inverse rules that only pods of the solve have, and no bound pod. */
  readonly #newInverses = new Map<string, TopologyRule>();
  readonly #newInversesBySelector = new BySelector<{ readonly rule: TopologyRule; readonly place: number }>();

  constructor(cluster: Cluster, clusterCounts: ClusterCounts, removal: Removal, demands: Iterable<Demand>) {
    this.#cluster = cluster;
    this.#clusterCounts = clusterCounts;
    this.#removal = removal;
    for (const { rules, inverseRules } of demands) {
      for (const rule of rules) this.#groupOf(rule);
      for (const rule of inverseRules) {
        if (clusterCounts.bound.inverseRule(rule.identity) || this.#newInverses.has(rule.identity)) continue;
        this.#newInversesBySelector.add({ rule, place: this.#newInverses.size }, rule.selector?.expressions);
        this.#newInverses.set(rule.identity, rule);
      }
    }
  }

  membershipOf(pod: Pod, { rules, inverseRules }: Demand): Membership {
    const { bound } = this.#clusterCounts;
    const constraints: Membership['constraints'][number][] = [];
    const constrainBy = (rule: TopologyRule) => {
      const group = this.#groupOf(rule);
      if (constraints.every((known) => known.group !== group))
        constraints.push({ group, selected: ruleSelects(this.#cluster, group.rule, pod) });
    };
    for (const rule of rules) constrainBy(rule);
    for (const rule of bound.inverseRulesAgainst(pod)) constrainBy(rule);
    if (this.#newInverses.size > 0)
      for (const { rule } of this.#newInversesBySelector.candidates(pod.labels).sort((a, b) => a.place - b.place))
        if (ruleSelects(this.#cluster, rule, pod)) constrainBy(rule);
    const countedBy = inverseRules.length > 0 ? [...new Set(inverseRules.map((rule) => this.#groupOf(rule)))] : [];
    for (const tally of bound.talliesSelecting(pod))
      for (const group of this.#groupsByTally.get(tally) ?? []) countedBy.push(group);
    return { constraints, countedBy, considered: this.#groups.length };
  }

  recordOnNode(pod: Pod, membership: Membership, stateNode: StateNode): void {
    for (const group of this.#counting(pod, membership)) {
      const domain = domainOf(group.rule, stateNode);
      if (domain !== undefined) group.record(domain);
    }
  }

  recordOnClaim(
    pod: Pod,
    membership: Membership,
    requirements: Requirements,
    taints: readonly Taint[],
    wellKnown: ReadonlySet<string>,
  ): void {
    for (const group of this.#counting(pod, membership)) {
      const { type, key, filter } = group.rule;
      const possible = requirements.get(key) ?? ANY;
      if (type === 'antiAffinity' || type === 'inverse') {
        for (const domain of possible.complement ? group.domains() : possible.values)
          if (allows(possible, domain)) group.record(domain);
      } else {
        const domain = onlyValue(possible);
        if (domain !== undefined && claimPasses(filter, requirements, taints, wellKnown)) group.record(domain);
      }
    }
  }

  /** Relaxing a pod can make a new group in the middle of a solve. */
  #counting(pod: Pod, membership: Membership): readonly TopologyGroup[] {
    for (; membership.considered < this.#groups.length; membership.considered++) {
      const group = this.#groups[membership.considered] as TopologyGroup;
      if (ruleSelects(this.#cluster, group.rule, pod)) membership.countedBy.push(group);
    }
    return membership.countedBy;
  }

  #groupOf(rule: TopologyRule): TopologyGroup {
    let group = this.#byIdentity.get(rule.identity);
    if (group) return group;
    const counts = this.#clusterCounts;
    const inverse =
      rule.type === 'inverse' && (counts.bound.inverseRule(rule.identity) ?? this.#newInverses.get(rule.identity));
    const tally = counts.tallyOf(inverse || rule);
    group = counts.groupFor(inverse || rule, tally, this.#removal);
    this.#byIdentity.set(rule.identity, group);
    if (rule.type === 'inverse') return group;
    this.#groups.push(group);
    if (!this.#groupsByTally.get(tally)?.push(group)) this.#groupsByTally.set(tally, [group]);
    return group;
  }
}
