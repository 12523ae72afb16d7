import { evictionRefusal } from '../cluster/budgets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import type { LoopClock } from '../cluster/skipping.ts';
import { passesFilter, type DeschedulerPolicy, type Strategy, type StrategyName } from '../kube/descheduler.ts';
import { NO_LABELS } from '../kube/labels.ts';
import { memoized } from '../kube/memoized.ts';
import { compareText } from '../kube/order.ts';
import { QOS_CLASSES, qosClassOf } from '../kube/qos.ts';
import { selects, type Selector } from '../kube/selector.ts';
import { fitsElsewhere } from './nodeFit.ts';
import { PREFER_NO_EVICTION, protectionOf } from './protections.ts';

/** What a strategy holds against a pod. */
export interface Violation {
  readonly pod: Pod;
  /** A clause with its numbers: "zone-a has 4 and zone-c has 0". */
  readonly why: string;
  /** The label of the domain that the pod is meant to leave, if that is more than its node. */
  readonly key?: string;
}

/** Looks on while a pass is replayed. */
export interface PassObserver {
  /** Before the strategy does anything. */
  began(strategy: Strategy, pass: Pass): void;
  /** `spared` says why the pod is not evicted, and is null if it is. */
  judged(violation: Violation, spared: string | null): void;
  /** What the strategy makes of the cluster, or of the pods that `concerns` picks. */
  found(text: string, concerns?: (pod: Pod) => boolean): void;
}

/** The real program meets nodes and pods in Go's map order, which the recordings show to be mostly that of their names. */
export const byName = <Item extends { readonly name: string }>(items: readonly Item[]): Item[] =>
  items.toSorted((a, b) => compareText(a.name, b.name));

const readyNodes = ({ nodes }: Cluster, selector: Selector | null): NodeInfo[] =>
  nodes.filter(({ node }) => node.condition === 'Ready' && (!selector || selects(selector, node.labels)));

/** One run through the policy's strategies. It keeps the limits, and is all that a strategy sees of the cluster. */
export class Pass {
  readonly clock: LoopClock;
  readonly observer: PassObserver | null;
  /** The Ready nodes that the policy selects. */
  readonly nodes: readonly NodeInfo[];
  readonly #cluster: Cluster;
  readonly #policy: DeschedulerPolicy;
  readonly #carryOut: (strategy: StrategyName, violation: Violation) => void;
  readonly #evicted = new Set<string>();
  readonly #nodesFor = memoized((selector: Selector) => readyNodes(this.#cluster, selector));
  readonly #counts = new Map<string, number>();

  constructor(
    { cluster, clock, observer }: { cluster: Cluster; clock: LoopClock; observer: PassObserver | null },
    policy: DeschedulerPolicy,
    carryOut: (strategy: StrategyName, violation: Violation) => void,
  ) {
    this.clock = clock;
    this.observer = observer;
    this.#cluster = cluster;
    this.#policy = policy;
    this.#carryOut = carryOut;
    this.nodes = byName(readyNodes(cluster, policy.nodeSelector));
  }

  get evictions(): number {
    return this.#evicted.size;
  }

  /** By priority, then by quality of service, and last those that prefer not to be evicted. */
  leastImportantFirst(pods: readonly Pod[]): Pod[] {
    const rank = ({ spec, annotations }: Pod) =>
      2 * QOS_CLASSES.indexOf(qosClassOf(spec)) + Number(annotations.has(PREFER_NO_EVICTION));
    return byName(pods)
      .reverse()
      .sort((a, b) => a.spec.priority - b.spec.priority || rank(a) - rank(b));
  }

  /** Whether the strategy's own namespaces and selector take the pod in. */
  covers({ namespaces, labelSelector }: Strategy, pod: Pod): boolean {
    return passesFilter(namespaces, pod.namespace) && (!labelSelector || selects(labelSelector, pod.labels));
  }

  /** Why the strategy may not touch the pod at all, or null. */
  exemption(strategy: Strategy, pod: Pod): string | null {
    if (!this.covers(strategy, pod)) return 'the strategy’s namespaces or labelSelector leave it out';
    return protectionOf(this.#cluster, this.clock, strategy.evictor, pod);
  }

  /** Why the evictor's last look would keep the pod, or null. */
  lastObjection({ evictor }: Strategy, pod: Pod): string | null {
    const { nodeFit, nodeSelector, namespaceLabelSelector: selector } = evictor;
    if (nodeFit && !fitsElsewhere(pod, nodeSelector ? this.#nodesFor(nodeSelector) : this.nodes))
      return 'no other node fits it (nodeFit)';
    const labels = selector && (this.#cluster.objects.get('Namespace', pod.namespace)?.labels ?? NO_LABELS);
    return labels && !selects(selector, labels) ? 'its namespace does not match namespaceLabelSelector' : null;
  }

  /** Returns whether the pod is evicted. */
  evict(strategy: Strategy, violation: Violation): boolean {
    const { pod } = violation;
    if (this.#evicted.has(pod.key)) return false;
    const spared =
      this.exemption(strategy, pod) ?? this.lastObjection(strategy, pod) ?? this.#limit(pod) ?? this.#budget(pod);
    this.observer?.judged(violation, spared);
    if (spared) return false;
    this.#evicted.add(pod.key);
    for (const scope of [`Node/${pod.node}`, pod.namespace])
      this.#counts.set(scope, (this.#counts.get(scope) ?? 0) + 1);
    this.#carryOut(strategy.name, violation);
    return true;
  }

  #limit({ node, namespace }: Pod): string | null {
    const { total, perNode, perNamespace } = this.#policy.limits;
    const reached = (name: string, most: number) => `the pass has reached ${name}, ${most}`;
    if (this.evictions >= total) return reached('maxNoOfPodsToEvictTotal', total);
    if ((this.#counts.get(`Node/${node}`) ?? 0) >= perNode) return reached('maxNoOfPodsToEvictPerNode', perNode);
    return (this.#counts.get(namespace) ?? 0) >= perNamespace
      ? reached('maxNoOfPodsToEvictPerNamespace', perNamespace)
      : null;
  }

  #budget(pod: Pod): string | null {
    const names = evictionRefusal(this.#cluster, pod)?.budgets.map(({ name }) => name);
    if (!names) return null;
    return names.length > 1
      ? `it is under several disruption budgets, ${names.join(' and ')}`
      : `the disruption budget ${names[0]} allows no more`;
  }
}
