import type { Cluster } from '../../cluster/cluster.ts';
import type { PodTest } from '../../cluster/counts/cohorts.ts';
import { DomainCounts } from '../../cluster/counts/domainCounts.ts';
import type { Tally } from '../../cluster/counts/tally.ts';
import type { NodeTest } from '../../cluster/counts/topology.ts';
import { controllerRefOf, type Pod } from '../../cluster/pod.ts';
import { HOSTNAME, ZONE, type Labels } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import { selectsNode, type PodSpec, type SpreadConstraint } from '../../kube/pod.ts';
import type { ProfileConfig } from '../../kube/schedulerConfig.ts';
import { expressionsOf, hasLabels, selectorOf, selects, type Selector } from '../../kube/selector.ts';
import { blockingTaint } from '../../kube/taints.ts';
import type { Attempt } from '../plugin.ts';

export type Exclusion = 'missingLabel' | 'nodeAffinity' | 'taint';

/** A spread constraint as it applies to one pod. */
export interface SpreadRule {
  readonly constraint: SpreadConstraint;
  readonly pods: PodTest;
  readonly nodes: NodeTest;
  /** 1 if the pod would count towards its own constraint. */
  readonly self: number;
  /** Why a node takes no part. */
  exclusion(node: Node): Exclusion | null;
  /** Its tally, as last looked up. */
  known: { readonly generation: number; readonly tally: Tally } | null;
}

export interface SpreadRules {
  readonly origin: 'pod' | 'profile' | 'system';
  readonly hard: readonly SpreadRule[];
  readonly soft: readonly SpreadRule[];
}

export function tallyOf(cluster: Cluster, rule: SpreadRule): Tally {
  const counts = cluster.index(DomainCounts);
  if (rule.known?.generation !== counts.generation) {
    const tally = counts.tally(rule.pods, rule.constraint.topologyKey, rule.nodes);
    rule.known = { generation: counts.generation, tally };
  }
  return rule.known.tally;
}

const systemDefault = (topologyKey: string, maxSkew: number): SpreadConstraint => ({
  topologyKey,
  maxSkew,
  whenUnsatisfiable: 'ScheduleAnyway',
  selector: null,
  matchLabelKeys: [],
  minDomains: 1,
  nodeAffinityPolicy: 'Honor',
  nodeTaintsPolicy: 'Ignore',
});

const SYSTEM_DEFAULTS = [systemDefault(HOSTNAME, 3), systemDefault(ZONE, 5)];

function ownerSelectorOf(cluster: Cluster, pod: Pod): Selector | undefined {
  const owner = cluster.objects.find(controllerRefOf(pod) ?? '');
  return owner?.kind === 'ReplicaSet' || owner?.kind === 'StatefulSet' ? owner.selector : undefined;
}

function defaultConstraints({ cluster, pod, args }: Attempt): SpreadConstraint[] {
  const ofServices = cluster.objects
    .all('Service')
    .filter(({ namespace, selector }) => namespace === pod.namespace && hasLabels(pod.labels, selector))
    .flatMap(({ selector }) => expressionsOf(selector));
  const selector = selectorOf([...ofServices, ...(ownerSelectorOf(cluster, pod)?.expressions ?? [])]);
  if (selector.expressions.length === 0) return [];
  return (args.defaultConstraints ?? SYSTEM_DEFAULTS).map((constraint) => ({ ...constraint, selector }));
}

/** Neither a missing nor an empty selector counts any pod. */
function podTestOf(selector: Selector | null, namespace: string): PodTest {
  if (!selector?.expressions.length) return { id: 'none', expressions: [], accepts: () => false };
  return {
    id: `spread ${namespace} ${selector.id}`,
    expressions: selector.expressions,
    accepts: (pod) => pod.namespace === namespace && !pod.terminating && selects(selector, pod.labels),
  };
}

function ruleOf(constraint: SpreadConstraint, neededKeys: readonly string[], pod: Pod): SpreadRule {
  const { spec } = pod;
  const byAffinity = constraint.nodeAffinityPolicy === 'Honor';
  const byTaints = constraint.nodeTaintsPolicy === 'Honor';
  const exclusion = (node: Node): Exclusion | null => {
    if (!neededKeys.every((key) => node.labels.has(key))) return 'missingLabel';
    if (byAffinity && !selectsNode(spec, node)) return 'nodeAffinity';
    return byTaints && blockingTaint(spec.tolerations, node.taints) ? 'taint' : null;
  };
  const id = JSON.stringify([
    neededKeys,
    byAffinity && [[...spec.nodeSelector], spec.requiredNodeAffinity],
    byTaints && spec.tolerations,
  ]);
  return {
    constraint,
    pods: podTestOf(constraint.selector, pod.namespace),
    nodes: { id, admits: (node) => exclusion(node) === null },
    self: selects(constraint.selector, pod.labels) ? 1 : 0,
    exclusion,
    known: null,
  };
}

function buildRules(attempt: Attempt): SpreadRules {
  const { pod, args } = attempt;
  const origin = pod.spec.spread.length > 0 ? 'pod' : args.defaultConstraints ? 'profile' : 'system';
  const constraints = origin === 'pod' ? pod.spec.spread : defaultConstraints(attempt);
  const rulesFor = (mode: SpreadConstraint['whenUnsatisfiable']) => {
    const ofMode = constraints.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === mode);
    const neededKeys = origin === 'system' ? [] : ofMode.map(({ topologyKey }) => topologyKey);
    return ofMode.map((constraint) => ruleOf(constraint, neededKeys, pod));
  };
  return { origin, hard: rulesFor('DoNotSchedule'), soft: rulesFor('ScheduleAnyway') };
}

interface Known {
  readonly pod: Pod;
  readonly args: ProfileConfig;
  readonly ownerSelector: Selector | undefined;
  readonly serviceEpoch: number;
  readonly rules: SpreadRules;
}

/** The rules last built for each list of constraints, or for a spec with none, with all else that went into them. */
class KnownRules {
  readonly bySource = new WeakMap<object, Known>();
}

const seeSameNodes = (a: PodSpec, b: PodSpec) =>
  a.nodeSelector === b.nodeSelector &&
  a.requiredNodeAffinity === b.requiredNodeAffinity &&
  a.tolerations === b.tolerations;

/** A StatefulSet's pods each have labels of their own, which a written constraint reads only to see if it counts them. */
const countAlike = ({ origin, hard, soft }: SpreadRules, labels: Labels) =>
  origin === 'pod' &&
  [...hard, ...soft].every(({ constraint, self }) => Number(selects(constraint.selector, labels)) === self);

/** The pod's own constraints or, failing those, the defaults. */
export function spreadRulesOf(attempt: Attempt): SpreadRules {
  const { cluster, pod, args } = attempt;
  const { labels, namespace, spec } = pod;
  const { bySource } = cluster.index(KnownRules);
  const source = spec.spread.length > 0 ? spec.spread : spec;
  const ownerSelector = spec.spread.length > 0 ? undefined : ownerSelectorOf(cluster, pod);
  const serviceEpoch = cluster.objects.epoch('Service');
  const known = bySource.get(source);
  if (
    known?.args === args &&
    known.ownerSelector === ownerSelector &&
    known.serviceEpoch === serviceEpoch &&
    known.pod.namespace === namespace &&
    seeSameNodes(known.pod.spec, spec) &&
    (known.pod.labels === labels || countAlike(known.rules, labels))
  )
    return known.rules;
  const rules = buildRules(attempt);
  bySource.set(source, { pod, args, ownerSelector, serviceEpoch, rules });
  return rules;
}
