import type { Labels } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import type { Cluster, ClusterIndex } from '../cluster.ts';
import type { NodeInfo } from '../nodeInfo.ts';
import type { Pod } from '../pod.ts';
import { Cohorts, type PodTest } from './cohorts.ts';
import { HeldTerms, type HeldTerm } from './heldTerms.ts';
import { Tally } from './tally.ts';
import { EVERY_NODE, Scope, LabelTopology, type NodeTest } from './topology.ts';

/** A tally can take four bytes a node, so past this many they are all dropped, and made again as they are asked for. */
export const maxTallies = (nodes: number): number => Math.floor(8_000_000 / Math.max(nodes, 1000));

/** Pods per topology domain, kept up to date for every question that has been asked. Equal questions share an answer. */
export class DomainCounts implements ClusterIndex {
  /** Changes when the tallies are dropped: those handed out earlier no longer follow the cluster. */
  generation = 0;
  readonly #cluster: Cluster;
  readonly #cohorts = new Cohorts();
  readonly #heldTerms = new HeldTerms();
  readonly #topologies = new Map<string, LabelTopology>();
  /** By key, then by the id of the node test. */
  readonly #scopes = new Map<string, Map<string, Scope>>();
  readonly #tallies = new Map<Scope, Map<string, Tally>>();
  #tallyCount = 0;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    for (const info of cluster.nodes) for (const pod of info.pods) this.podAttached(pod, info);
  }

  tally(pods: PodTest, key: string, nodes: NodeTest = EVERY_NODE): Tally {
    const known = this.#tallies.get(this.#scope(key, nodes))?.get(pods.id);
    if (known) return known;
    const tally = this.#newTally(key, nodes);
    this.#tallies.set(tally.scope, (this.#tallies.get(tally.scope) ?? new Map<string, Tally>()).set(pods.id, tally));
    this.#cohorts.feed(tally, pods);
    return tally;
  }

  termsSelecting(labels: Labels): readonly HeldTerm[] {
    return this.#heldTerms.selecting(labels);
  }

  /** The pods that carry the term, by its own topology key. */
  holdersOf(held: HeldTerm): Tally {
    if (!held.tally) {
      held.tally = this.#newTally(held.rule.term.topologyKey, EVERY_NODE);
      held.holders.feed(held.tally);
    }
    return held.tally;
  }

  podAttached(pod: Pod, info: NodeInfo): void {
    this.#cohorts.add(pod, info, 1);
    this.#heldTerms.add(pod, info, 1);
  }

  podDetached(pod: Pod, info: NodeInfo): void {
    this.#cohorts.add(pod, info, -1);
    this.#heldTerms.add(pod, info, -1);
  }

  nodeAdded(info: NodeInfo): void {
    for (const topology of this.#topologies.values()) topology.addNode(info);
    for (const scopes of this.#scopes.values()) for (const scope of scopes.values()) scope.addNode(info);
  }

  nodeRemoved(info: NodeInfo): void {
    for (const scopes of this.#scopes.values()) for (const scope of scopes.values()) scope.removeNode(info);
    for (const topology of this.#topologies.values()) topology.removeNode(info);
  }

  nodeChanged(info: NodeInfo, before: Node): void {
    if (info.node.labels === before.labels && this.#takesTheSamePart(before, info.node)) return;
    for (const pod of info.pods) this.podDetached(pod, info);
    this.nodeRemoved(info);
    this.nodeAdded(info);
    for (const pod of info.pods) this.podAttached(pod, info);
  }

  #takesTheSamePart(before: Node, after: Node): boolean {
    if (before.taints === after.taints) return true;
    for (const scopes of this.#scopes.values())
      for (const scope of scopes.values()) if (!scope.treatsAlike(before, after)) return false;
    return true;
  }

  #newTally(key: string, nodes: NodeTest): Tally {
    if (this.#tallyCount >= maxTallies(this.#cluster.slotCount)) this.#dropTallies();
    this.#tallyCount++;
    return new Tally(this.#scope(key, nodes));
  }

  #dropTallies(): void {
    this.generation++;
    this.#tallyCount = 0;
    this.#tallies.clear();
    this.#scopes.clear();
    this.#cohorts.dropTallies();
    this.#heldTerms.dropTallies();
  }

  #scope(key: string, nodes: NodeTest): Scope {
    let scope = this.#scopes.get(key)?.get(nodes.id);
    if (!scope) {
      scope = new Scope(this.topology(key), nodes);
      this.#scopes.set(key, (this.#scopes.get(key) ?? new Map<string, Scope>()).set(nodes.id, scope));
      for (const info of this.#cluster.nodes) scope.addNode(info);
    }
    return scope;
  }

  topology(key: string): LabelTopology {
    let topology = this.#topologies.get(key);
    if (!topology) {
      this.#topologies.set(key, (topology = new LabelTopology(key)));
      for (const info of this.#cluster.nodes) topology.addNode(info);
    }
    return topology;
  }
}
