import { NAMESPACE_NAME } from '../../kube/labels.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { compareText } from '../../kube/order.ts';
import { specText, type AffinityTerm, type PodSpec, type SpreadConstraint } from '../../kube/pod.ts';
import type { Settings } from '../../kube/scenario.ts';
import { describeExpression, selectorOf, selects, type Selector } from '../../kube/selector.ts';
import type { Toleration } from '../../kube/taints.ts';
import { requiredAlternatives } from '../requirements/podRequirements.ts';
import { currentKey, type Requirements } from '../requirements/requirements.ts';

export type Era = Settings['topologyRule'];
export type GroupType = 'spread' | 'affinity' | 'antiAffinity' | 'inverse';

/** The nodes that a spread counts. A null part lets every node pass. */
export interface TopologyNodeFilter {
  /** Equal only for filters that pass the same nodes. */
  readonly id: string;
  readonly alternatives: readonly Requirements[] | null;
  readonly tolerations: readonly Toleration[] | null;
}

/** A spread constraint or an (anti-)affinity term of one pod, as the makings of a topology group. */
export interface TopologyRule {
  /** Rules with one identity share the group of whichever comes first. */
  readonly identity: string;
  readonly type: GroupType;
  readonly key: string;
  readonly preferred: boolean;
  readonly namespaces: readonly string[];
  readonly namespaceSelector: Selector | null;
  readonly selector: Selector | null;
  readonly maxSkew: number;
  readonly minDomains: number;
  readonly filter: TopologyNodeFilter;
  /** A pool adds its domains only if these tolerate its taints; null when every pool does. */
  readonly poolTolerations: readonly Toleration[] | null;
  /** Equal only for rules that count the same pods in the same domains. */
  readonly countsId: string;
  /** Equal only for rules to which pools and nodes add the same domains. */
  readonly domainsId: string;
}

function withIds(rule: Omit<TopologyRule, 'countsId' | 'domainsId'>): TopologyRule {
  const { identity, type, key, namespaces, namespaceSelector, selector, filter, poolTolerations } = rule;
  return Object.assign(rule, {
    countsId:
      type === 'inverse' ? identity : JSON.stringify([key, namespaces, namespaceSelector?.id, selector?.id, filter.id]),
    domainsId: JSON.stringify([key, filter.id, poolTolerations]),
  });
}

const EVERY_NODE: TopologyNodeFilter = { id: '', alternatives: null, tolerations: null };

/** In 2023 the parts of a selector were hashed so that a repeated expression cancelled itself. */
function selectorIdentity(selector: Selector | null, era: Era): string | null {
  if (!selector || era === 'current') return selector && selector.id;
  const odd = new Set<string>();
  for (const part of selector.expressions.map(describeExpression)) if (!odd.delete(part)) odd.add(part);
  return [...odd].sort(compareText).join(',');
}

/** Admission has merged `matchLabelKeys` into the selector, and the 2023 rule did not know them. */
function spreadSelector({ selector, matchLabelKeys }: SpreadConstraint, era: Era): Selector | null {
  if (!selector || era === 'current') return selector;
  return selectorOf(selector.expressions.filter(({ key }) => !matchLabelKeys.includes(key)));
}

function spreadRule(constraint: SpreadConstraint, spec: PodSpec, namespace: string, era: Era): TopologyRule {
  const { maxSkew, minDomains, nodeAffinityPolicy, nodeTaintsPolicy } = constraint;
  const key = currentKey(constraint.topologyKey);
  const selector = spreadSelector(constraint, era);
  const alternatives = requiredAlternatives(spec);
  const current = era === 'current';
  const tolerations = current && nodeTaintsPolicy === 'Honor' ? spec.tolerations : null;
  const { nodeSelector, requiredNodeAffinity } = spec;
  const anyNode = current && nodeAffinityPolicy === 'Ignore';
  // As in Karpenter, neither minDomains nor the values that the filter asks for tell two groups apart.
  const filterIdentity = [
    alternatives.map((each) => [...each.keys()].sort(compareText)),
    current && [nodeAffinityPolicy, nodeTaintsPolicy, spec.tolerations],
  ];
  return withIds({
    identity: JSON.stringify(['spread', key, namespace, selectorIdentity(selector, era), maxSkew, filterIdentity]),
    type: 'spread',
    key,
    preferred: constraint.whenUnsatisfiable === 'ScheduleAnyway',
    namespaces: [namespace],
    namespaceSelector: null,
    selector,
    maxSkew,
    minDomains,
    filter: {
      id: specText({ ...(!anyNode && { nodeSelector, requiredNodeAffinity }), ...(tolerations && { tolerations }) }),
      alternatives: anyNode || alternatives[0].size === 0 ? null : alternatives,
      tolerations,
    },
    poolTolerations: tolerations,
  });
}

/** The rules that constrain a pod, and the inverse ones by which it constrains others. */
export function rulesOf(spec: PodSpec, namespace: string, era: Era): { own: TopologyRule[]; inverse: TopologyRule[] } {
  const termRule = (type: GroupType, term: AffinityTerm, preferred: boolean): TopologyRule => {
    const { selector, namespaceSelector } = term;
    const key = currentKey(term.topologyKey);
    const namespaces = term.namespaces.length > 0 || namespaceSelector ? term.namespaces : [namespace];
    const scope = [namespaces.toSorted(compareText), namespaceSelector?.id];
    return withIds({
      identity: JSON.stringify([type, key, scope, selectorIdentity(selector, era)]),
      type,
      key,
      preferred,
      namespaces,
      namespaceSelector,
      selector,
      maxSkew: Infinity,
      minDomains: 1,
      filter: EVERY_NODE,
      poolTolerations: era === 'current' ? spec.tolerations : null,
    });
  };
  const termRules = (type: 'affinity' | 'antiAffinity') => [
    ...spec[type].required.map((term) => termRule(type, term, false)),
    ...spec[type].preferred.map(({ term }) => termRule(type, term, true)),
  ];
  return {
    own: [
      ...spec.spread.map((constraint) => spreadRule(constraint, spec, namespace, era)),
      ...termRules('affinity'),
      ...termRules('antiAffinity'),
    ],
    inverse: spec.antiAffinity.required.map((term) => termRule('inverse', term, false)),
  };
}

function coversNamespace(cluster: Cluster, { namespaces, namespaceSelector }: TopologyRule, name: string): boolean {
  if (namespaces.includes(name)) return true;
  if (!namespaceSelector) return false;
  return selects(namespaceSelector, new Map(cluster.objects.get('Namespace', name)?.labels).set(NAMESPACE_NAME, name));
}

export const ruleSelects = (cluster: Cluster, rule: TopologyRule, pod: Pick<Pod, 'namespace' | 'labels'>): boolean =>
  selects(rule.selector, pod.labels) && coversNamespace(cluster, rule, pod.namespace);
