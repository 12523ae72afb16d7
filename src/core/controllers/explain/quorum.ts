import { zoneOfPod } from '../../cluster/ownership.ts';
import type { Pod } from '../../cluster/pod.ts';
import { ownerRefOf, refOf } from '../../kube/meta.ts';
import { compareNames } from '../../kube/order.ts';
import type { Millis } from '../../kube/time.ts';
import {
  isCustom,
  POSTGRES_ROLE,
  TIDB_COMPONENT,
  type CustomWorkload,
  type StatefulSet,
} from '../../kube/workloads.ts';
import type { ControllerContext } from '../context.ts';
import { memberPods } from '../workloads/customWorkload.ts';
import { membersOf } from '../workloads/statefulSetPlan.ts';
import { componentSetName, FAILOVER_PERIOD, isServing } from '../workloads/tidbCluster.ts';

/** The loss of the one node or zone that holds most of the members that are up. */
export interface WorstLoss {
  /** Null for the nodes that have no zone label, which are taken to share one. */
  readonly domain: string | null;
  readonly lost: number;
  readonly survives: boolean;
}

function worstLoss(domains: readonly (string | null)[], majority: number): WorstLoss | null {
  const counts = new Map<string | null, number>();
  for (const domain of domains) counts.set(domain, (counts.get(domain) ?? 0) + 1);
  const [worst] = [...counts].sort(([a, inA], [b, inB]) => inB - inA || compareNames(a ?? '', b ?? ''));
  return worst ? { domain: worst[0], lost: worst[1], survives: domains.length - worst[1] >= majority } : null;
}

/** A replacement takes a failed member's vote. Null for a set of one, and for TiDB's SQL servers, which do not vote. */
export function quorumOf({ cluster, state }: ControllerContext, set: StatefulSet | CustomWorkload) {
  // PostgreSQL's instances do not vote, and nor do pods that keep no data.
  if (isCustom(set) && (set.claimTemplates.length === 0 || set.members[0]?.labels.has(POSTGRES_ROLE))) return null;
  const component = set.template.labels.get(TIDB_COMPONENT);
  const failed = state.memberships.get(refOf(set))?.failed ?? new Set();
  const wanted = isCustom(set) ? memberPods(cluster, set) : membersOf(cluster, set).wanted;
  const serving = wanted.filter((pod): pod is Pod => isServing(cluster, pod));
  const voters = set.replicas - [...failed].filter((key) => !isServing(cluster, cluster.pods.get(key))).length;
  if (voters < 2 || component === 'tidb') return null;
  const majority = Math.floor(voters / 2) + 1;
  return {
    voters,
    up: serving.length,
    majority,
    /** Null while no member is up. */
    node: worstLoss(
      serving.map(({ node }) => node),
      majority,
    ),
    zone: worstLoss(
      serving.map((pod) => zoneOfPod(cluster, pod)),
      majority,
    ),
    /** TiKV votes in Regions of three copies, so with more stores than that the count of stores is only a guide. */
    sharded: component === 'tikv' && voters > 3,
  };
}

export type Quorum = NonNullable<ReturnType<typeof quorumOf>>;

export interface FailOver {
  readonly component: string;
  readonly replicas: number;
  readonly replacements: number;
  readonly limit: number;
  /** Members that are down or have been replaced. `dueAt` is when one has been down for long enough. */
  readonly members: readonly { readonly pod: string; readonly replaced: boolean; readonly dueAt: Millis | null }[];
}

/** Null unless the set is a TidbCluster's, and has lost a member. */
export function failOverOf({ cluster, state }: ControllerContext, set: StatefulSet): FailOver | null {
  const tidb = cluster.objects.find(ownerRefOf(set) ?? '');
  const membership = state.memberships.get(refOf(set));
  if (tidb?.kind !== 'TidbCluster' || !membership) return null;
  const component = tidb.components.find((candidate) => componentSetName(tidb, candidate) === set.name);
  const members = [...membership.downSince]
    .map(([pod, since]) => ({
      pod,
      replaced: membership.failed.has(pod),
      dueAt: since === null ? null : since + FAILOVER_PERIOD,
    }))
    .filter(({ replaced, dueAt }) => replaced || dueAt !== null);
  if (!component || members.length === 0) return null;
  const { name, replicas, maxFailoverCount } = component;
  return { component: name, replicas, replacements: set.replicas - replicas, limit: maxFailoverCount, members };
}
