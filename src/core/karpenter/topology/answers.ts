import { allows, onlyValue, type Requirement } from '../requirements/requirement.ts';
import type { TopologyGroup } from './group.ts';
import type { Era } from './rules.ts';

/** What one pod asks of one group, with all that does not depend on the node worked out. */
export interface GroupQuestion {
  readonly group: TopologyGroup;
  readonly podDomains: Requirement;
  /** 1 if the group selects the pod. */
  readonly self: 0 | 1;
  /** For a spread. */
  readonly min: number;
  /** An affinity that nothing meets yet, of a pod that selects itself. */
  readonly bootstrap: boolean;
}

/** Stands in for a random pick among two or more domains. */
export type Pick = (domains: readonly string[], purpose: string) => string;

function minimum(group: TopologyGroup, podDomains: Requirement): number {
  if (group.byHost) return 0;
  let [min, domains] = [Infinity, 0];
  for (const domain of group.domains()) {
    if (!allows(podDomains, domain)) continue;
    min = Math.min(min, group.count(domain));
    domains++;
  }
  return domains < group.rule.minDomains ? 0 : min;
}

function hasMatchingPod(group: TopologyGroup, podDomains: Requirement): boolean {
  for (const domain of group.domains()) if (group.count(domain) > 0 && allows(podDomains, domain)) return true;
  return false;
}

export function ask(group: TopologyGroup, podDomains: Requirement, selected: boolean): GroupQuestion {
  const { type } = group.rule;
  return {
    group,
    podDomains,
    self: selected ? 1 : 0,
    min: type === 'spread' ? minimum(group, podDomains) : 0,
    bootstrap: type === 'affinity' && selected && !hasMatchingPod(group, podDomains),
  };
}

/** Whether the pod may go to a node that is in this very domain. */
export function isValid({ group, podDomains, self, min, bootstrap }: GroupQuestion, domain: string): boolean {
  const count = group.count(domain);
  const { type, maxSkew } = group.rule;
  if (type === 'spread') return count + self - min <= maxSkew && group.knows(domain);
  const suits = type === 'affinity' ? count > 0 || bootstrap : count === 0;
  return suits && group.knows(domain) && allows(podDomains, domain);
}

/** Whether a domain that is not valid now stays so, however the solve goes on: counts only rise. */
export const refusesForGood = ({ group: { rule, byHost } }: GroupQuestion): boolean =>
  rule.type === 'spread' ? byHost : rule.type !== 'affinity';

/** The domains to which the group narrows a claim. None fails the claim. */
export function answer(question: GroupQuestion, nodeDomains: Requirement, era: Era, pick: Pick): string[] {
  const { group, bootstrap } = question;
  if (group.byHost) {
    const host = onlyValue(nodeDomains);
    return host !== undefined && isValid(question, host) ? [host] : [];
  }
  const pickOne = (domains: string[], purpose: string) =>
    domains.length > 1 ? [pick(domains, `${purpose} ${group.rule.key} ${group.rule.selector?.id}`)] : domains;
  const valid = [...group.domains()].filter((domain) => isValid(question, domain));
  const reachable = valid.filter((domain) => allows(nodeDomains, domain));
  if (group.rule.type === 'spread') {
    const lowest = reachable.reduce((least, domain) => Math.min(least, group.count(domain)), Infinity);
    return pickOne(
      reachable.filter((domain) => group.count(domain) === lowest),
      'lowest',
    );
  }
  // The second pick was meant as a fallback, but Karpenter always makes it.
  if (bootstrap) return [...new Set([...pickOne(reachable, 'first'), ...pickOne(valid, 'second')])];
  return era === 'current' ? reachable : valid;
}
