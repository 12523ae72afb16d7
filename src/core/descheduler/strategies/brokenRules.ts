import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import type { Strategy } from '../../kube/descheduler.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { memoized } from '../../kube/memoized.ts';
import { selectsNode, type AffinityTerm, type PodSpec } from '../../kube/pod.ts';
import { termMatchesNode } from '../../kube/selector.ts';
import { describeTaint, tolerates, type Taint } from '../../kube/taints.ts';
import { nodeFits, termSelects } from '../nodeFit.ts';
import { byName, type Pass } from '../pass.ts';

// The rules that the scheduler checks once, and that a later change to a node or its neighbours can break.

/** Of two pods that must not be together the first goes, which settles the matter for the second. */
export function interPodAntiAffinity(pass: Pass, strategy: Strategy<'RemovePodsViolatingInterPodAntiAffinity'>): void {
  const domains = new Map<string, ReadonlyMap<string, readonly NodeInfo[]>>();
  const neighboursOf = (info: NodeInfo, key: string): readonly NodeInfo[] => {
    if (!domains.has(key))
      domains.set(
        key,
        groupBy(pass.nodes, ({ node }) => node.labels.get(key) ?? null),
      );
    const domain = info.node.labels.get(key);
    return (domain !== undefined && domains.get(key)?.get(domain)) || [info];
  };
  const gone = new Set<string>();
  for (const info of pass.nodes)
    for (const pod of pass.leastImportantFirst(info.pods.filter(({ spec }) => spec.antiAffinity.required.length > 0))) {
      const rivalUnder = (term: AffinityTerm) =>
        neighboursOf(info, term.topologyKey)
          .flatMap(({ pods }) => pods)
          .find(
            (other) =>
              other.key !== pod.key &&
              termSelects(term, pod.namespace, other) &&
              !gone.has(other.key) &&
              pass.covers(strategy, other),
          );
      const term = pod.spec.antiAffinity.required.find(rivalUnder);
      if (!term) continue;
      const why = `its anti-affinity forbids sharing a ${term.topologyKey} with ${rivalUnder(term)?.name}`;
      if (pass.evict(strategy, { pod, why, key: term.topologyKey })) gone.add(pod.key);
    }
}

const preferenceFor = ({ preferredNodeAffinity }: PodSpec, { node }: NodeInfo): number =>
  preferredNodeAffinity.reduce((sum, { weight, term }) => sum + (termMatchesNode(term, node) ? weight : 0), 0);

/** A better node need not have room: it is enough that the pod fits anywhere, even where it is. */
export function nodeAffinity(pass: Pass, strategy: Strategy<'RemovePodsViolatingNodeAffinity'>): void {
  const bestFor = memoized((spec: PodSpec) => Math.max(...pass.nodes.map((info) => preferenceFor(spec, info))));
  const complaints = {
    required: ({ spec }: Pod, info: NodeInfo) =>
      spec.requiredNodeAffinity !== null &&
      !selectsNode(spec, info.node) &&
      `${info.name} does not match its required node affinity`,
    preferred({ spec }: Pod, info: NodeInfo) {
      if (spec.preferredNodeAffinity.length === 0) return false;
      const [own, most] = [preferenceFor(spec, info), bestFor(spec)];
      return (
        own < most && `its preferred node affinity gives ${info.name} a weight of ${own}, and another node ${most}`
      );
    },
  };
  for (const type of strategy.nodeAffinityType)
    for (const info of pass.nodes)
      for (const pod of byName(info.pods)) {
        const why = complaints[type](pod, info);
        if (!why) continue;
        if (pass.nodes.some((other) => nodeFits(pod, other))) pass.evict(strategy, { pod, why });
        else pass.observer?.judged({ pod, why }, 'no node fits it');
      }
}

export function nodeTaints(pass: Pass, strategy: Strategy<'RemovePodsViolatingNodeTaints'>): void {
  const { include, exclude } = strategy.taints;
  const isIn = (names: readonly string[], { key, value }: Taint) =>
    names.includes(key) || names.includes(`${key}=${value}`);
  const counts = (taint: Taint) =>
    (taint.effect === 'NoSchedule' || (taint.effect === 'PreferNoSchedule' && strategy.includePreferNoSchedule)) &&
    (include.length === 0 || isIn(include, taint)) &&
    !isIn(exclude, taint);
  for (const info of pass.nodes) {
    const taints = info.node.taints.filter(counts);
    for (const pod of taints.length > 0 ? byName(info.pods) : []) {
      const taint = taints.find((each) => !tolerates(pod.spec.tolerations, each));
      if (taint) pass.evict(strategy, { pod, why: `it does not tolerate ${describeTaint(taint)} on ${info.name}` });
    }
  }
}
