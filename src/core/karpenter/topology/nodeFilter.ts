import type { Labels } from '../../kube/labels.ts';
import type { Taint } from '../../kube/taints.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { claimConflict, unmetKey, type Requirements } from '../requirements/requirements.ts';
import type { NodeFilter } from './rules.ts';

const toleratesAll = ({ tolerations }: NodeFilter, taints: readonly Taint[]) =>
  !tolerations || !untolerated(tolerations, taints);

export function nodePasses(
  filter: NodeFilter,
  { labels, taints }: { labels: Labels; taints: readonly Taint[] },
): boolean {
  return (
    (filter.alternatives?.some((wanted) => unmetKey(labels, wanted) === undefined) ?? true) &&
    toleratesAll(filter, taints)
  );
}

export function claimPasses(
  filter: NodeFilter,
  requirements: Requirements,
  taints: readonly Taint[],
  wellKnown: ReadonlySet<string>,
): boolean {
  return (
    (filter.alternatives?.some((wanted) => !claimConflict(requirements, wanted, wellKnown)) ?? true) &&
    toleratesAll(filter, taints)
  );
}
