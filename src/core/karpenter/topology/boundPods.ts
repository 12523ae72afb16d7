import type { Cluster, ClusterIndex } from '../../cluster/cluster.ts';
import { ByLabel, BySelector } from '../../cluster/counts/byLabel.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import type { Labels } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import { Demands } from '../solver/demand.ts';
import { stateNodeLabelsOf } from '../solver/stateNode.ts';
import type { Host } from './nodeFilter.ts';
import { ruleSelects, type TopologyRule } from './rules.ts';
import { RuleTally } from './tally.ts';

/** A record may be out of date, but not in its node, labels, spec or deletion. */
type PodsByKey = Map<string, Pod>;

interface PlacedRule {
  readonly rule: TopologyRule;
  /** Its pod's node, that pod, and its place among the pod's rules. */
  readonly place: readonly number[];
}

/** The bound pods that carry the inverse rules of one identity. */
interface Inverse {
  readonly owners: PodsByKey;
  /** As the first pod on the first node has it. Null until it is asked for. */
  first: PlacedRule | null;
  readonly identity: string;
}

const NO_RULES: readonly TopologyRule[] = [];

const comparePlaces = (a: readonly number[], b: readonly number[]): number =>
  a.reduce((order, part, index) => order || part - (b[index] ?? 0), 0);

/** The pods on nodes, filed so that a rule finds its pods, and a pod the rules on it, without trying them all. */
export class BoundPods implements ClusterIndex {
  readonly #cluster: Cluster;
  /** Pods of one template share their labels, so a selector is tried once for all of them. */
  readonly #podsByLabels = new Map<Labels, PodsByKey>();
  readonly #labels = new ByLabel<Labels>();
  readonly #inverses = new Map<string, Inverse>();
  readonly #inversesBySelector = new BySelector<Inverse>();
  /** By `countsId`. */
  readonly #tallies = new Map<string, RuleTally>();
  readonly #talliesBySelector = new BySelector<RuleTally>();
  /** Those that read taints or namespaces, which can change unseen. */
  readonly #passing: RuleTally[] = [];
  /** Weak, since a solve also asks about labels that no bound pod will ever have. */
  #selecting = new WeakMap<Labels, { readonly namespace: string; readonly tallies: readonly RuleTally[] }>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    for (const info of cluster.nodes) for (const pod of info.pods) this.podAttached(pod, info);
  }

  podAttached(pod: Pod, { node }: NodeInfo): void {
    const { key, labels } = pod;
    if (!this.#podsByLabels.get(labels)?.set(key, pod)) {
      this.#podsByLabels.set(labels, new Map([[key, pod]]));
      for (const [name, value] of labels) this.#labels.add(name, value, labels);
    }
    for (const rule of this.#inverseRulesOf(pod)) {
      const inverse = this.#inverses.get(rule.identity) ?? this.#openInverse(rule);
      inverse.owners.set(key, pod);
      inverse.first = null;
    }
    for (const tally of this.#talliesCounting(pod))
      tally.add(pod, { labels: stateNodeLabelsOf(node), taints: node.taints });
  }

  podDetached(pod: Pod): void {
    const { key, labels } = pod;
    for (const tally of this.#talliesCounting(pod)) {
      tally.delete(pod);
      if (tally.counts.size === 0) this.#drop(tally);
    }
    const pods = this.#podsByLabels.get(labels);
    if (pods?.delete(key) && pods.size === 0) {
      this.#podsByLabels.delete(labels);
      this.#selecting.delete(labels);
      for (const [name, value] of labels) this.#labels.delete(name, value, labels);
    }
    for (const { identity } of this.#inverseRulesOf(pod)) {
      const inverse = this.#inverses.get(identity);
      if (!inverse?.owners.delete(key)) continue;
      inverse.first = null;
      if (inverse.owners.size > 0) continue;
      this.#inverses.delete(identity);
      this.#inversesBySelector.delete(inverse);
    }
  }

  nodeChanged(info: NodeInfo, before: Node): void {
    if (info.node.labels === before.labels) return;
    for (const pod of info.pods) this.podDetached(pod);
    for (const pod of info.pods) this.podAttached(pod, info);
  }

  /** Drops the tallies that hold for one snapshot only. */
  dropPassing(): void {
    for (const tally of this.#passing.splice(0)) this.#drop(tally);
  }

  /** An inverse rule counts the pods that carry it. The tally follows the cluster from now on. */
  tallyOf(rule: TopologyRule, hosts: ReadonlyMap<string, Host>): RuleTally {
    let tally = this.#tallies.get(rule.countsId);
    if (tally) return tally;
    this.#tallies.set(rule.countsId, (tally = new RuleTally(rule)));
    for (const pod of this.#countedBy(rule)) tally.add(pod, hosts.get(pod.node as string) as Host);
    if (rule.type === 'inverse') return tally;
    this.#talliesBySelector.add(tally, rule.selector?.expressions);
    this.#selecting = new WeakMap();
    if (rule.filter.tolerations || rule.namespaceSelector) this.#passing.push(tally);
    return tally;
  }

  /** Of the rules that are not inverse, in no particular order. */
  talliesSelecting(pod: Pod): readonly RuleTally[] {
    const { labels, namespace } = pod;
    const known = this.#selecting.get(labels);
    if (known?.namespace === namespace) return known.tallies;
    const tallies = this.#talliesBySelector
      .candidates(labels)
      .filter(({ rule }) => ruleSelects(this.#cluster, rule, pod));
    this.#selecting.set(labels, { namespace, tallies });
    return tallies;
  }

  /** The required anti-affinity term of this identity, if a bound pod has one. */
  inverseRule(identity: string): TopologyRule | undefined {
    const inverse = this.#inverses.get(identity);
    return inverse && this.#firstOf(inverse).rule;
  }

  /** The distinct required anti-affinity terms of bound pods that select this one, in the order of their nodes. */
  inverseRulesAgainst(pod: Pod): readonly TopologyRule[] {
    const inverses = this.#inversesBySelector.candidates(pod.labels);
    if (inverses.length === 0) return NO_RULES;
    return inverses
      .map((inverse) => this.#firstOf(inverse))
      .filter(({ rule }) => ruleSelects(this.#cluster, rule, pod))
      .sort((a, b) => comparePlaces(a.place, b.place))
      .map(({ rule }) => rule);
  }

  #inverseRulesOf(pod: Pod): readonly TopologyRule[] {
    return pod.spec.antiAffinity.required.length > 0 ? this.#cluster.index(Demands).of(pod).inverseRules : NO_RULES;
  }

  #talliesCounting(pod: Pod): readonly RuleTally[] {
    const selecting = pod.deletedAt === null && this.#tallies.size > 0 ? this.talliesSelecting(pod) : [];
    const inverse = this.#inverseRulesOf(pod);
    if (inverse.length === 0) return selecting;
    return [...selecting, ...inverse.flatMap(({ countsId }) => this.#tallies.get(countsId) ?? [])];
  }

  #drop(tally: RuleTally): void {
    if (this.#tallies.get(tally.rule.countsId) !== tally) return;
    this.#tallies.delete(tally.rule.countsId);
    this.#talliesBySelector.delete(tally);
    this.#selecting = new WeakMap();
  }

  #countedBy(rule: TopologyRule): Iterable<Pod> {
    if (rule.type === 'inverse') return this.#inverses.get(rule.identity)?.owners.values() ?? [];
    const counted: Pod[] = [];
    for (const labels of this.#labels.candidates(rule.selector?.expressions ?? []) ?? this.#podsByLabels.keys()) {
      let [namespace, selected] = ['', false];
      for (const pod of this.#podsByLabels.get(labels)?.values() ?? []) {
        if (pod.namespace !== namespace) [namespace, selected] = [pod.namespace, ruleSelects(this.#cluster, rule, pod)];
        if (selected && pod.deletedAt === null) counted.push(pod);
      }
    }
    return counted;
  }

  #openInverse({ identity, selector }: TopologyRule): Inverse {
    const inverse = { identity, owners: new Map(), first: null };
    this.#inverses.set(identity, inverse);
    // Under the 2023 rule, different selectors can have one identity.
    this.#inversesBySelector.add(
      inverse,
      this.#cluster.settings.topologyRule === 'current' ? selector?.expressions : [],
    );
    return inverse;
  }

  #firstOf(inverse: Inverse): PlacedRule {
    if (inverse.first) return inverse.first;
    const placeOf = (pod: Pod) => [this.#cluster.node(pod.node)?.serial ?? 0, pod.serial];
    const pod = [...inverse.owners.values()].reduce((a, b) => (comparePlaces(placeOf(a), placeOf(b)) < 0 ? a : b));
    const rules = this.#inverseRulesOf(pod);
    const index = rules.findIndex(({ identity }) => identity === inverse.identity);
    return (inverse.first = { rule: rules[index] as TopologyRule, place: [...placeOf(pod), index] });
  }
}
