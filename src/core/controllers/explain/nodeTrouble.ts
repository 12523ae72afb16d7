import { budgetsOf, budgetStatus, type BudgetStatus } from '../../cluster/budgets.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { isTerminating, type Pod } from '../../cluster/pod.ts';
import type { PodDisruptionBudget } from '../../kube/objects.ts';
import { NEVER, type Millis } from '../../kube/time.ts';
import { isSilent } from '../../kube/node.ts';
import { activeOutages, affects, unreachableAt } from '../nodes/lifecycle.ts';
import { taintTurns, type TaintTurn } from '../nodes/zoneHealth.ts';
import type { ControllerContext } from '../context.ts';
import type { EvictionFailure } from '../state.ts';

/** The board asks for every node in turn, and one answer covers them all. */
const turnsByContext = new WeakMap<
  ControllerContext,
  { version: number; now: Millis; turns: Map<string, TaintTurn> }
>();

function taintTurnOf(context: ControllerContext, name: string): TaintTurn | null {
  const { version, now } = context.cluster;
  let known = turnsByContext.get(context);
  if (known?.version !== version || known.now !== now)
    turnsByContext.set(context, (known = { version, now, turns: taintTurns(context) }));
  return known.turns.get(name) ?? null;
}

/** Null for a node that is well. */
export function nodeTrouble(context: ControllerContext, { node, name, pods }: NodeInfo) {
  const { condition, conditionSince, silentSince } = node;
  if (condition === 'Ready' && silentSince === null) return null;
  const evictions = pods.flatMap((pod) => (isTerminating(pod) ? [] : (context.state.evictions.get(pod.key) ?? [])));
  const ends = activeOutages(context)
    .filter((outage) => affects(outage, node))
    .map(({ until }) => until);
  return {
    node: name,
    condition,
    silentSince,
    /** When it was, or will be, found not Ready. */
    markedAt: condition === 'Ready' ? unreachableAt(context, silentSince ?? 0) : conditionSince,
    /** Null once it has its NoExecute taint, and before it is marked. */
    taintTurn: taintTurnOf(context, name),
    nextEviction: evictions.reduce((first, at) => Math.min(first, at), NEVER),
    awaitingEviction: evictions.length,
    stuckPods: isSilent(node) ? pods.filter(isTerminating).length : 0,
    backAt: context.state.silenced.has(name) ? Math.max(...ends) : NEVER,
  };
}

export type NodeTrouble = NonNullable<ReturnType<typeof nodeTrouble>>;

export interface BudgetFacts
  extends BudgetStatus, Pick<PodDisruptionBudget, 'name' | 'minAvailable' | 'maxUnavailable'> {
  /** It lets go of any pod that is not Ready. */
  readonly alwaysAllows: boolean;
}

export const budgetFactsOf = (cluster: Cluster, pod: Pod): BudgetFacts[] =>
  budgetsOf(cluster, pod).map((budget) => {
    const { name, minAvailable, maxUnavailable } = budget;
    const alwaysAllows = budget.unhealthyPodEvictionPolicy === 'AlwaysAllow';
    return { name, minAvailable, maxUnavailable, alwaysAllows, ...budgetStatus(cluster, budget) };
  });

export interface BlockedEviction extends EvictionFailure {
  readonly pod: string;
  readonly budgets: readonly BudgetFacts[];
}

export interface DrainProgress {
  readonly node: string;
  /** Retries fall every 5 s from here. */
  readonly since: Millis;
  readonly leaving: number;
  /** kubectl has exited with an error, and tries no more. */
  readonly failed: boolean;
  readonly blocked: readonly BlockedEviction[];
}

export function drainProgress({ cluster, state }: ControllerContext, node: string): DrainProgress | null {
  const drain = state.drains.get(node);
  if (!drain) return null;
  const blocked = [...drain.pods].flatMap(([key, { refusal }]) => {
    if (refusal === null) return [];
    const pod = cluster.pods.get(key) as Pod;
    return [{ pod: key, ...refusal, budgets: budgetFactsOf(cluster, pod) }];
  });
  return { node, since: drain.since, leaving: drain.pods.size - blocked.length, failed: drain.failed, blocked };
}
