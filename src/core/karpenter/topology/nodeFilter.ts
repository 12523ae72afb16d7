import type { Labels } from '../../kube/labels.ts';
import type { Taint } from '../../kube/taints.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { claimConflict, unmetKey, type Requirements } from '../requirements/requirements.ts';
import type { TopologyNodeFilter, TopologyRule } from './rules.ts';

/** What a rule reads of a node. */
export interface Host {
  readonly labels: Labels;
  readonly taints: readonly Taint[];
}

const toleratesAll = ({ tolerations }: TopologyNodeFilter, taints: readonly Taint[]) =>
  !tolerations || !untolerated(tolerations, taints);

/** Undefined for a node that the rule does not count. */
export function domainOf({ key, filter }: TopologyRule, { labels, taints }: Host): string | undefined {
  const isWanted = filter.alternatives?.some((wanted) => unmetKey(labels, wanted) === undefined) ?? true;
  return isWanted && toleratesAll(filter, taints) ? labels.get(key) : undefined;
}

export function claimPasses(
  filter: TopologyNodeFilter,
  requirements: Requirements,
  taints: readonly Taint[],
  wellKnown: ReadonlySet<string>,
): boolean {
  return (
    (filter.alternatives?.some((wanted) => !claimConflict(requirements, wanted, wellKnown)) ?? true) &&
    toleratesAll(filter, taints)
  );
}
