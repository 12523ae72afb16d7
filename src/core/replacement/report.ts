import type { SimulatedCloud } from '../cloud/simulatedCloud.ts';
import { dollars } from '../catalogue/cloud.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { podsOfWorkload } from '../cluster/ownership.ts';
import { isReady } from '../cluster/pod.ts';
import { spreadOf } from '../cluster/spread.ts';
import type { Ref } from '../kube/meta.ts';
import { SECOND, type Millis } from '../kube/time.ts';
import type { ReplacementPlan } from './plan.ts';
import type { Replacement, OldNodeStage } from './state.ts';

/** How a replacement has gone so far. Times are in seconds. */
export interface ReplacementReport {
  readonly type: Replacement['type'];
  readonly nodeGroup: string;
  readonly outcome: 'running' | 'finished' | 'stopped';
  /** Why it stopped. */
  readonly failure: string | null;
  readonly from: number;
  readonly until: number | null;
  readonly maxSurge: number;
  readonly maxUnavailable: number;
  readonly maxDraining: number;
  readonly drainTimeout: number;
  readonly onTimeout: ReplacementPlan['onTimeout'];
  /** The cluster's, in dollars an hour. Null if a node has no price. */
  readonly cost: { readonly before: number; readonly highest: number; readonly now: number } | null;
  readonly nodes: readonly {
    readonly name: string;
    readonly stage: OldNodeStage;
    readonly since: number;
    readonly newNode: string | null;
    readonly joined: boolean;
    /** Why its new node could not be launched at the last try. */
    readonly launchError: string | null;
    readonly blockedBy: readonly Ref[];
    /** Its pods were deleted at the timeout, whatever their budgets said. */
    readonly forced: boolean;
  }[];
  /** The budgets that held a drain up, longest first. `since` is set for one that still does. */
  readonly stalls: readonly { readonly budget: Ref; readonly seconds: number; readonly since: number | null }[];
  /** Those that had pods on the old nodes, hardest hit first. */
  readonly workloads: readonly {
    readonly workload: Ref;
    readonly readyBefore: number;
    readonly fewestReady: number;
    readonly fewestAt: number;
    readonly readyNow: number;
    /** Over the key of its first spread rule, or else over zones. */
    readonly topologyKey: string | null;
    readonly skewBefore: number | null;
    readonly skew: number | null;
    readonly maxSkew: number | null;
  }[];
}

export const readyPodsOf = (cluster: Cluster, workload: Ref): number =>
  podsOfWorkload(cluster, workload).filter(isReady).length;

const seconds = (time: Millis) => time / SECOND;

export function reportOf(cluster: Cluster, cloud: SimulatedCloud, run: Replacement): ReplacementReport {
  const { cordonsAll: _, drainTimeout, ...plan } = run.plan;
  const workloads = Array.from(run.workloads, ([workload, { readyBefore, fewestReady, fewestAt, spreadBefore }]) => {
    const spread = spreadOf(cluster, workload, null);
    return {
      workload,
      readyBefore,
      fewestReady,
      fewestAt: seconds(fewestAt),
      readyNow: readyPodsOf(cluster, workload),
      topologyKey: spread?.key ?? null,
      skewBefore: spreadBefore?.skew ?? null,
      skew: spread?.skew ?? null,
      maxSkew: spread?.maxSkew ?? null,
    };
  });
  const shareLeft = ({ fewestReady, readyBefore }: (typeof workloads)[number]) =>
    readyBefore > 0 ? fewestReady / readyBefore : 1;
  return {
    type: run.type,
    nodeGroup: run.group,
    outcome: run.endedAt === null ? 'running' : run.failure ? 'stopped' : 'finished',
    failure: run.failure,
    from: seconds(run.startedAt),
    until: run.endedAt === null ? null : seconds(run.endedAt),
    ...plan,
    drainTimeout: seconds(drainTimeout),
    cost:
      run.cost && cloud.unpricedNodes() === 0
        ? { before: dollars(run.cost.before), highest: dollars(run.cost.highest), now: dollars(cloud.costPerHour()) }
        : null,
    nodes: run.nodes.map(({ name, stage, since, newNode, joined, launchError, blockedBy, timedOut }) => ({
      name,
      stage,
      since: seconds(since),
      newNode,
      joined,
      launchError: launchError || null,
      blockedBy,
      forced: timedOut && plan.onTimeout === 'force',
    })),
    stalls: Array.from(run.stalls, ([budget, { since, total }]) => ({
      budget,
      seconds: seconds(total + (since === null ? 0 : cluster.now - since)),
      since: since === null ? null : seconds(since),
    }))
      .filter((stall) => stall.seconds > 0 || stall.since !== null)
      .sort((a, b) => b.seconds - a.seconds),
    workloads: workloads.sort((a, b) => shareLeft(a) - shareLeft(b) || b.readyBefore - a.readyBefore),
  };
}
