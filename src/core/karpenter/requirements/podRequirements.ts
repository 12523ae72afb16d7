import type { PodSpec, Weighted } from '../../kube/pod.ts';
import type { NodeSelectorTerm } from '../../kube/selector.ts';
import { tolerates, type Taint, type Toleration } from '../../kube/taints.ts';
import { labelRequirements, narrowed, requirementsOf, type Requirements } from './requirements.ts';

export function heaviest<Term>(preferences: readonly Weighted<Term>[]): Weighted<Term> | undefined {
  return preferences.toSorted((a, b) => b.weight - a.weight)[0];
}

export const withTerm = (held: Requirements, term: NodeSelectorTerm | undefined): Requirements =>
  term ? narrowed(held, requirementsOf(term.expressions)) : held;

/** The node selector with each required term in turn. A pod's strict requirements are the first. */
export function requiredAlternatives({
  nodeSelector,
  requiredNodeAffinity,
}: PodSpec): [Requirements, ...Requirements[]] {
  const selected = labelRequirements(nodeSelector);
  const [first = selected, ...others] = (requiredNodeAffinity ?? []).map((term) => withTerm(selected, term));
  return [first, ...others];
}

/** To Karpenter a PreferNoSchedule taint repels like any other. */
export function untolerated(tolerations: readonly Toleration[], taints: readonly Taint[]): Taint | undefined {
  for (const taint of taints) if (!tolerates(tolerations, taint)) return taint;
  return undefined;
}
