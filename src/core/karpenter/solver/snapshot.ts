import { DiskRooms, hasAttachLimits } from '../../cluster/attachLimits.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { NodeMemo } from '../../cluster/skipping.ts';
import { compareText } from '../../kube/order.ts';
import type { Millis } from '../../kube/time.ts';
import type { Context } from '../context.ts';
import type { PoolSupply } from '../supply.ts';
import { ClusterCounts } from '../topology/clusterCounts.ts';
import { Requests } from './requests.ts';
import { Shortlists } from './shortlists.ts';
import { bootingStateNode, stateNodeOf, type StateNode } from './stateNode.ts';

/** The cluster as Karpenter sees it at one moment. Any number of solves can start from it, until something changes. */
export interface Snapshot extends PoolSupply {
  readonly cluster: Cluster;
  /** Seeds the random picks of its solves. */
  readonly drawnAt: Millis;
  /** Those that can take pods, in the order in which they are tried. */
  readonly stateNodes: readonly StateNode[];
  readonly stateNodesByName: ReadonlyMap<string, StateNode>;
  readonly clusterCounts: ClusterCounts;
  readonly shortlists: Shortlists;
  readonly requests: Requests;
}

const knownStateNodes = new NodeMemo<StateNode>();

export function snapshotOf(context: Context, drawnAt = context.cluster.now): Snapshot {
  const { cluster, state } = context;
  const supply = context.supply();
  const rooms = hasAttachLimits(cluster) ? cluster.index(DiskRooms) : null;
  const stateNodesByName = new Map<string, StateNode>();
  for (const info of cluster.nodes) {
    const claim = state.claims.get(info.name);
    const room = rooms?.of(info) ?? null;
    const inputs = [supply.daemons, claim, claim?.initialized, claim?.leaving, room];
    stateNodesByName.set(
      info.name,
      knownStateNodes.of(cluster, info, inputs, () => stateNodeOf(info, claim, supply.daemons, room)),
    );
  }
  for (const claim of state.claims.values())
    if (claim.launch && !stateNodesByName.has(claim.name))
      stateNodesByName.set(claim.name, bootingStateNode(claim, claim.launch, supply.daemons));
  const stateNodes = [...stateNodesByName.values()]
    .filter(({ leaving }) => !leaving)
    .sort((a, b) => Number(b.initialized) - Number(a.initialized) || compareText(a.name, b.name));
  return {
    wellKnown: supply.wellKnown,
    machines: supply.machines,
    daemons: supply.daemons,
    templates: supply.templates,
    cluster,
    drawnAt,
    stateNodes,
    stateNodesByName,
    clusterCounts: new ClusterCounts(cluster, supply.templates, stateNodesByName),
    shortlists: new Shortlists(stateNodes),
    requests: new Requests(cluster),
  };
}
