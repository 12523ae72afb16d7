import { DiskRooms, hasAttachLimits } from '../../cluster/attachLimits.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { NodeMemo } from '../../cluster/skipping.ts';
import { compareText } from '../../kube/order.ts';
import type { Millis } from '../../kube/time.ts';
import type { Context } from '../context.ts';
import type { Supply } from '../supply.ts';
import { ClusterCounts } from '../topology/clusterCounts.ts';
import { Requests } from './requests.ts';
import { Shortlists } from './shortlists.ts';
import { bootingSite, nodeSite, type Site } from './site.ts';

/** The cluster as Karpenter sees it at one moment. Any number of solves can start from it, until something changes. */
export interface Snapshot extends Supply {
  readonly cluster: Cluster;
  /** Seeds the random picks of its solves. */
  readonly drawnAt: Millis;
  /** Those that can take pods, in the order in which they are tried. */
  readonly sites: readonly Site[];
  readonly sitesByName: ReadonlyMap<string, Site>;
  readonly clusterCounts: ClusterCounts;
  readonly shortlists: Shortlists;
  readonly requests: Requests;
}

const nodeSites = new NodeMemo<Site>();

export function snapshotOf(context: Context, drawnAt = context.cluster.now): Snapshot {
  const { cluster, state } = context;
  const supply = context.supply();
  const rooms = hasAttachLimits(cluster) ? cluster.index(DiskRooms) : null;
  const sitesByName = new Map<string, Site>();
  for (const info of cluster.nodes) {
    const claim = state.claims.get(info.name);
    const room = rooms?.of(info) ?? null;
    const inputs = [supply.daemons, claim, claim?.initialized, claim?.leaving, room];
    sitesByName.set(
      info.name,
      nodeSites.of(cluster, info, inputs, () => nodeSite(info, claim, supply.daemons, room)),
    );
  }
  for (const claim of state.claims.values())
    if (claim.launch && !sitesByName.has(claim.name))
      sitesByName.set(claim.name, bootingSite(claim, claim.launch, supply.daemons));
  const sites = [...sitesByName.values()]
    .filter(({ leaving }) => !leaving)
    .sort((a, b) => Number(b.initialized) - Number(a.initialized) || compareText(a.name, b.name));
  return {
    wellKnown: supply.wellKnown,
    machines: supply.machines,
    daemons: supply.daemons,
    templates: supply.templates,
    cluster,
    drawnAt,
    sites,
    sitesByName,
    clusterCounts: new ClusterCounts(cluster, supply.templates, sitesByName),
    shortlists: new Shortlists(sites),
    requests: new Requests(cluster),
  };
}
