import type { Labels } from '../kube/labels.ts';
import type { PriorityClass } from '../kube/objects.ts';
import { allTerms, type AffinityRules, type AffinityTerm, type PodSpec, type SpreadConstraint } from '../kube/pod.ts';
import { selectorOf, type Expression, type Selector } from '../kube/selector.ts';
import { NOT_READY, UNREACHABLE, type Toleration } from '../kube/taints.ts';
import { SECOND } from '../kube/time.ts';
import type { Cluster } from './cluster.ts';

type Priority = Pick<PriorityClass, 'value' | 'preemptionPolicy'>;

export type Admission = { readonly spec: PodSpec } | { readonly refusal: string };

export const BUILT_IN_PRIORITIES: ReadonlyMap<string, number> = new Map([
  ['system-cluster-critical', 2_000_000_000],
  ['system-node-critical', 2_000_001_000],
]);

/** Null when the named class does not exist. */
function priorityOf(cluster: Cluster, spec: PodSpec): Priority | null {
  const name = spec.priorityClassName;
  const asWritten = { value: spec.priority, preemptionPolicy: spec.preemptionPolicy };
  if (!name) return cluster.objects.all('PriorityClass').find(({ globalDefault }) => globalDefault) ?? asWritten;
  const builtIn = BUILT_IN_PRIORITIES.get(name);
  return builtIn === undefined
    ? (cluster.objects.get('PriorityClass', name) ?? null)
    : { ...asWritten, value: builtIn };
}

function merged(
  selector: Selector | null,
  labels: Labels,
  match: readonly string[],
  mismatch: readonly string[] = [],
): Selector | null {
  const expressions = (keys: readonly string[], operator: 'In' | 'NotIn'): Expression[] =>
    keys.flatMap((key) => (labels.has(key) ? [{ key, operator, values: [labels.get(key) as string] }] : []));
  const added = [...expressions(match, 'In'), ...expressions(mismatch, 'NotIn')];
  return selector && added.length > 0 ? selectorOf([...selector.expressions, ...added]) : selector;
}

function mergedRules({ required, preferred }: AffinityRules, labels: Labels): AffinityRules {
  const merge = (term: AffinityTerm) => ({
    ...term,
    selector: merged(term.selector, labels, term.matchLabelKeys, term.mismatchLabelKeys),
  });
  return {
    required: required.map(merge),
    preferred: preferred.map(({ weight, term }) => ({ weight, term: merge(term) })),
  };
}

function withDefaultTolerations(tolerations: readonly Toleration[]): Toleration[] {
  const covers = (key: string) =>
    tolerations.some((own) => (own.key === key || own.key === '') && (own.effect ?? 'NoExecute') === 'NoExecute');
  const missing = [NOT_READY, UNREACHABLE].filter((key) => !covers(key));
  return [
    ...tolerations,
    ...missing.map((key): Toleration => ({
      key,
      operator: 'Exists',
      value: '',
      effect: 'NoExecute',
      lasts: 300 * SECOND,
    })),
  ];
}

function labelKeysOf({ spread, affinity, antiAffinity }: PodSpec): string[] {
  const terms = [affinity, antiAffinity].flatMap(allTerms);
  return [
    ...spread.flatMap((rule) => rule.matchLabelKeys),
    ...terms.flatMap((term) => [...term.matchLabelKeys, ...term.mismatchLabelKeys]),
  ];
}

function doubledKey({ matchLabelKeys, selector }: SpreadConstraint, labels: Labels): string | undefined {
  return matchLabelKeys.find(
    (key) => labels.has(key) && selector?.expressions.some((expression) => expression.key === key),
  );
}

function admitAfresh(spec: PodSpec, labels: Labels, { value, preemptionPolicy }: Priority): Admission {
  for (const [index, rule] of spec.spread.entries()) {
    const key = doubledKey(rule, labels);
    if (key)
      return {
        refusal: `spec.topologySpreadConstraints[${index}][0]: Invalid value: "${key}": exists in both matchLabelKeys and labelSelector`,
      };
  }
  return {
    spec: {
      ...spec,
      priority: value,
      preemptionPolicy,
      tolerations: withDefaultTolerations(spec.tolerations),
      spread: spec.spread.map((rule) => ({ ...rule, selector: merged(rule.selector, labels, rule.matchLabelKeys) })),
      affinity: mergedRules(spec.affinity, labels),
      antiAffinity: mergedRules(spec.antiAffinity, labels),
    },
  };
}

const admitted = new WeakMap<
  PodSpec,
  { readonly labelKeys: readonly string[]; readonly byInputs: Map<string, Admission> }
>();

/** What the API server does to a new pod with these labels. Equal inputs give the very same spec, so pods can share it. */
export function admit(cluster: Cluster, spec: PodSpec, labels: Labels): Admission {
  const priority = priorityOf(cluster, spec);
  if (!priority) return { refusal: `no PriorityClass with name ${spec.priorityClassName} was found` };
  let known = admitted.get(spec);
  if (!known) admitted.set(spec, (known = { labelKeys: labelKeysOf(spec), byInputs: new Map() }));
  const inputs = `${priority.value} ${priority.preemptionPolicy} ${known.labelKeys.map((key) => labels.get(key) ?? '?').join(' ')}`;
  let admission = known.byInputs.get(inputs);
  if (!admission) known.byInputs.set(inputs, (admission = admitAfresh(spec, labels, priority)));
  return admission;
}
