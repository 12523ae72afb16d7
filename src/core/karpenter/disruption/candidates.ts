import { budgetsOf, budgetStatus } from '../../cluster/budgets.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { isReady, type Pod } from '../../cluster/pod.ts';
import { NodeMemo } from '../../cluster/skipping.ts';
import type { NodePool } from '../../kube/capacity.ts';
import type { Labels } from '../../kube/labels.ts';
import type { PodDisruptionBudget } from '../../kube/objects.ts';
import { tieBreak } from '../../kube/order.ts';
import { NEVER, type Millis } from '../../kube/time.ts';
import type { Context } from '../context.ts';
import { DO_NOT_DISRUPT, isDrained, mustMove, protectedUntil } from '../pods.ts';
import { nominatedUntil } from '../provisioning/batching.ts';
import type { Claim } from '../state.ts';

export type Blocker =
  | { readonly type: 'uninitialized' | 'annotation' }
  | { readonly type: 'nominated'; readonly until: Millis }
  | { readonly type: 'pod'; readonly pod: string; readonly until: Millis }
  | { readonly type: 'budget'; readonly pod: string; readonly budgets: readonly string[] };

/** A pool's node that is not already going. */
export interface Candidate {
  readonly name: string;
  readonly claim: Claim;
  readonly pool: NodePool;
  readonly labels: Labels;
  /** Those that would have to move. */
  readonly pods: readonly Pod[];
  readonly price: number | null;
  readonly cost: number;
  /** How much of its cost it loses in a millisecond, as it nears its expiry. */
  readonly decay: number;
  readonly blocker: Blocker | null;
  /** When `consolidateAfter` has passed. */
  readonly settledAt: Millis;
}

export function describeBlocker(blocker: Blocker): string {
  switch (blocker.type) {
    case 'uninitialized':
      return "Node isn't initialized";
    case 'nominated':
      return 'Node is nominated for a pending pod';
    case 'annotation':
      return `Disruption is blocked through the "${DO_NOT_DISRUPT}" annotation`;
    case 'pod':
      return `Pod has "${DO_NOT_DISRUPT}" annotation (Pod=${blocker.pod})`;
    case 'budget':
      return blocker.budgets.length > 1
        ? `Eviction does not support multiple PDBs (PodDisruptionBudget(s)=[${blocker.budgets.join(' ')}])`
        : `Pdb prevents pod evictions (PodDisruptionBudget=[${blocker.budgets.join(' ')}])`;
  }
}

function evictionCost({ annotations, spec }: Pod): number {
  const deletionCost = Number(annotations.get('controller.kubernetes.io/pod-deletion-cost')) || 0;
  return Math.max(-10, Math.min(10, 1 + deletionCost / 2 ** 27 + spec.priority / 2 ** 25));
}

/** The pods that could keep a node: any with the annotation, and the first under each budget. */
function possibleBlockers(cluster: Cluster, pods: readonly Pod[]) {
  const budgeted: { pod: string; budgets: readonly PodDisruptionBudget[]; blocker?: Blocker }[] = [];
  for (const pod of pods) {
    const budgets = pod.deletedAt === null ? budgetsOf(cluster, pod) : [];
    const budget = budgets[0];
    if (!budget || !isDrained(pod)) continue;
    const isSpared = !isReady(pod) && budget.unhealthyPodEvictionPolicy === 'AlwaysAllow';
    if (budgets.length > 1 || !(isSpared || budgeted.some((known) => known.budgets[0] === budget)))
      budgeted.push({ pod: pod.key, budgets });
  }
  return { annotated: pods.filter(({ annotations }) => annotations.has(DO_NOT_DISRUPT)), budgeted };
}

/** `allowed` keeps each budget's sum between calls. */
function blockerAmong(
  cluster: Cluster,
  { annotated, budgeted }: ReturnType<typeof possibleBlockers>,
  allowed: Map<PodDisruptionBudget, number>,
): Blocker | null {
  for (const pod of annotated)
    if (protectedUntil(pod) > cluster.now) return { type: 'pod', pod: pod.key, until: protectedUntil(pod) };
  for (const entry of budgeted) {
    const { pod, budgets } = entry;
    const budget = budgets[0]!;
    let left = allowed.get(budget);
    if (left === undefined) allowed.set(budget, (left = budgetStatus(cluster, budget).allowed));
    if (left === 0 || budgets.length > 1)
      return (entry.blocker ??= {
        type: 'budget',
        pod,
        budgets: budgets.map(({ namespace, name }) => `${namespace}/${name}`),
      });
  }
  return null;
}

/** Why this pod may not be evicted now. */
export const podBlocker = ({ cluster }: Context, pod: Pod): Blocker | null =>
  blockerAmong(cluster, possibleBlockers(cluster, [pod]), new Map());

function nodeBlocker(context: Context, claim: Claim, annotations: Labels): Blocker | null {
  const until = nominatedUntil(context, claim);
  if (!claim.initialized) return { type: 'uninitialized' };
  if (until > context.cluster.now) return { type: 'nominated', until };
  return annotations.get(DO_NOT_DISRUPT) === 'true' ? { type: 'annotation' } : null;
}

/** What a turn needs of a node's pods. */
function summaryOf({ cluster, cloud }: Context, { name, pods }: NodeInfo) {
  return {
    lot: tieBreak(cluster.settings.seed, name),
    price: cloud.pricePerHour(name),
    moving: pods.filter(mustMove),
    blockers: possibleBlockers(cluster, pods),
    podCost: pods.reduce((sum, pod) => sum + evictionCost(pod), 0),
  };
}

const summaries = new NodeMemo<ReturnType<typeof summaryOf>>();

/** By rising cost of disruption. */
export function candidatesOf(context: Context): Candidate[] {
  const { cluster, state } = context;
  const allowed = new Map<PodDisruptionBudget, number>();
  // Prices change only with the supply.
  const inputs = [cluster.objects.epoch('PodDisruptionBudget'), context.supply()];
  const candidates: (Candidate & { lot: number })[] = [];
  for (const claim of state.claims.values()) {
    const { name, expireAfter, createdAt } = claim;
    const info = cluster.node(name);
    const pool = cluster.objects.get('NodePool', claim.pool);
    if (!info || !pool || claim.leaving) continue;
    const lifeLeft = expireAfter === NEVER ? 1 : Math.max(0, 1 - (cluster.now - createdAt) / expireAfter);
    const { moving, blockers, podCost, lot, price } = summaries.of(cluster, info, inputs, () =>
      summaryOf(context, info),
    );
    candidates.push({
      name,
      claim,
      pool,
      labels: info.node.labels,
      pods: moving,
      price,
      cost: podCost * lifeLeft,
      decay: podCost / expireAfter,
      blocker: nodeBlocker(context, claim, info.node.annotations) ?? blockerAmong(cluster, blockers, allowed),
      settledAt: claim.lastPodEvent + pool.consolidateAfter,
      lot,
    });
  }
  return candidates.sort((a, b) => a.cost - b.cost || a.lot - b.lot);
}

/** When the passing of time alone first changes the candidates' order. */
export function reorderedAt(candidates: readonly Candidate[], now: Millis): Millis {
  return candidates.reduce((first, { cost, decay }, index) => {
    const cheaper = candidates[index - 1];
    if (!cheaper || decay <= cheaper.decay) return first;
    return Math.min(first, now + Math.max(1, Math.floor((cost - cheaper.cost) / (decay - cheaper.decay))));
  }, NEVER);
}
