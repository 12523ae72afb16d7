import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { HOSTNAME, type Labels } from '../../kube/labels.ts';
import { compareText } from '../../kube/order.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import type { PoolTemplate } from '../solver/poolTemplate.ts';
import type { StateNode } from '../solver/stateNode.ts';
import { BoundPods } from './boundPods.ts';
import { TopologyGroup } from './group.ts';
import { domainOf } from './nodeFilter.ts';
import type { TopologyRule } from './rules.ts';
import type { RuleTally } from './tally.ts';

/** What a solve takes out of the cluster before it starts. */
export interface Removal {
  /** The bound ones, by their labels. */
  readonly pods: ReadonlyMap<Labels, readonly Pod[]>;
  readonly nodes: ReadonlySet<StateNode>;
}

/** The domains that a rule knows of before it counts a pod. */
interface Domains {
  readonly ofPools: ReadonlySet<string>;
  /** The others that nodes add, each with its number of nodes. */
  readonly ofNodes: ReadonlyMap<string, number>;
}

/** Makes the groups of a snapshot's solves. The cluster is counted already, so a solve only subtracts what it moves. */
export class ClusterCounts {
  readonly bound: BoundPods;
  readonly #cluster: Cluster;
  readonly #pools: readonly PoolTemplate[];
  readonly #stateNodes: ReadonlyMap<string, StateNode>;
  /** By `domainsId`, which many rules share. */
  readonly #domains = new Map<string, Domains>();

  constructor(cluster: Cluster, pools: readonly PoolTemplate[], stateNodes: ReadonlyMap<string, StateNode>) {
    this.bound = cluster.index(BoundPods);
    this.bound.dropPassing();
    this.#cluster = cluster;
    this.#pools = pools;
    this.#stateNodes = stateNodes;
  }

  tallyOf(rule: TopologyRule): RuleTally {
    return this.bound.tallyOf(rule, this.#stateNodes);
  }

  groupFor(rule: TopologyRule, tally: RuleTally, removal: Removal): TopologyGroup {
    const { ofPools, ofNodes } = this.#domainsOf(rule);
    const group = new TopologyGroup(rule, ofPools, tally.counts);
    for (const domain of tally.domainsOf(removal.pods)) group.discount(domain);
    if (group.byHost) return group;
    for (const [domain, count] of ofNodes)
      if (count > [...removal.nodes].filter((stateNode) => this.#addedBy(rule, stateNode) === domain).length)
        group.register(domain);
    const held: string[] = [];
    for (const domain of tally.counts.keys()) if (!group.knows(domain) && group.count(domain) > 0) held.push(domain);
    if (held.length > 0) for (const domain of held.sort(compareText)) group.register(domain);
    return group;
  }

  #domainsOf(rule: TopologyRule): Domains {
    const known = this.#domains.get(rule.domainsId);
    if (known) return known;
    const { poolTolerations, key } = rule;
    const ofPools = new Set<string>();
    for (const { pool, domains } of this.#pools)
      if (!poolTolerations || !untolerated(poolTolerations, pool.taints))
        for (const domain of domains.get(key) ?? []) ofPools.add(domain);
    const ofNodes = new Map<string, number>();
    for (const stateNode of key === HOSTNAME ? [] : this.#stateNodes.values()) {
      const domain = this.#addedBy(rule, stateNode);
      if (domain !== undefined && !ofPools.has(domain)) ofNodes.set(domain, (ofNodes.get(domain) ?? 0) + 1);
    }
    const domains = { ofPools, ofNodes };
    this.#domains.set(rule.domainsId, domains);
    return domains;
  }

  #addedBy(rule: TopologyRule, stateNode: StateNode): string | undefined {
    const adds = this.#cluster.settings.topologyRule === 'current' && stateNode.joined && !stateNode.leaving;
    return adds ? domainOf(rule, stateNode) : undefined;
  }
}
