import { budgetsOf, budgetStatus } from '../cluster/budgets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { PriorityCounts } from '../cluster/counts/priorityCounts.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { isTerminating, type Pod } from '../cluster/pod.ts';
import type { PodDisruptionBudget } from '../kube/objects.ts';
import { respectingNominees } from './filters.ts';
import { extenderVerdict } from './plugins/tidbScheduler.ts';
import { profileOf } from './profiles.ts';
import { drawOf, lotOf } from './scoring.ts';

/** A node on which the pod would fit without the victims. */
export interface PreemptionCandidate {
  readonly info: NodeInfo;
  /** Most important first. */
  readonly victims: readonly Pod[];
  /** Pods of lower priority that may stay. */
  readonly spared: readonly Pod[];
  readonly brokenBudgets: number;
}

export type PreemptionPlan =
  /** Best first. */
  | { readonly type: 'evict'; readonly candidates: readonly PreemptionCandidate[] }
  | { readonly type: 'disabled' | 'never' | 'awaitingVictims' | 'nobodyBelow' | 'noHelp' };

/** A pod that has not started counts as the newest. */
const startOf = ({ startedAt }: Pod) => startedAt ?? Number.MAX_SAFE_INTEGER;

const byImportance = (a: Pod, b: Pod) =>
  b.spec.priority - a.spec.priority || startOf(a) - startOf(b) || a.serial - b.serial;

/** What chooses between nodes, in order. The lowest wins. */
const CRITERIA = {
  brokenBudgets: ({ brokenBudgets }: PreemptionCandidate) => brokenBudgets,
  topPriority: ({ victims }: PreemptionCandidate) => victims[0]!.spec.priority,
  // The offset keeps a further victim of negative priority from lowering the sum.
  prioritySum: ({ victims }: PreemptionCandidate) =>
    victims.reduce((sum, { spec }) => sum + spec.priority + 2 ** 31, 0),
  victimCount: ({ victims }: PreemptionCandidate) => victims.length,
  latestStart: ({ victims }: PreemptionCandidate) => -startOf(victims[0]!),
};

export type Criterion = keyof typeof CRITERIA;

const CRITERION_NAMES = Object.keys(CRITERIA) as Criterion[];

/** The first criterion that tells two candidates apart. */
export const decidingCriterion = (a: PreemptionCandidate, b: PreemptionCandidate): Criterion | undefined =>
  CRITERION_NAMES.find((name) => CRITERIA[name](a) !== CRITERIA[name](b));

/** The pods whose loss would break a budget, if all were taken in this order. */
function budgetBreakers(cluster: Cluster, pods: readonly Pod[], allowed: Map<PodDisruptionBudget, number>): Set<Pod> {
  const taken = new Map<PodDisruptionBudget, number>();
  const breakers = new Set<Pod>();
  for (const pod of pods) {
    for (const budget of budgetsOf(cluster, pod)) {
      // Unlike the eviction API, the scheduler takes an empty selector to match nothing.
      if (pod.labels.size === 0 || !budget.selector?.expressions.length) continue;
      if (!allowed.has(budget)) allowed.set(budget, budgetStatus(cluster, budget).allowed);
      taken.set(budget, (taken.get(budget) ?? 0) + 1);
      if (taken.get(budget)! > allowed.get(budget)!) breakers.add(pod);
    }
  }
  return breakers;
}

/** Takes every pod of lower priority off the node, then puts back as many as leave room. */
function candidateOn(
  cluster: Cluster,
  pod: Pod,
  info: NodeInfo,
  allowed: Map<PodDisruptionBudget, number>,
): PreemptionCandidate | null {
  const lower = info.pods.filter(({ spec }) => spec.priority < pod.spec.priority).sort(byImportance);
  if (lower.length === 0) return null;
  const breakers = budgetBreakers(cluster, lower, allowed);
  const fits = () => respectingNominees(cluster, pod).refusal(info) === null;
  return cluster.trial(() => {
    for (const { key } of lower) cluster.removePod(key);
    if (!fits() || extenderVerdict(cluster, pod, [info])?.passed.length === 0) return null;
    const victims: Pod[] = [];
    const spared: Pod[] = [];
    for (const other of [...breakers, ...lower.filter((candidate) => !breakers.has(candidate))]) {
      cluster.updatePod(other.key, { node: info.name });
      if (fits()) spared.push(other);
      else {
        victims.push(other);
        cluster.removePod(other.key);
      }
    }
    const brokenBudgets = victims.filter((victim) => breakers.has(victim)).length;
    return victims.length === 0 ? null : { info, victims: victims.sort(byImportance), spared, brokenBudgets };
  });
}

/** In a large cluster the search starts at a random node, and ends once it has a fair choice. */
function findCandidates(cluster: Cluster, pod: Pod, nodes: readonly NodeInfo[]): PreemptionCandidate[] {
  const enough = Math.max(100, Math.floor(nodes.length / 10));
  const offset = drawOf(cluster, pod) >>> 0;
  const allowed = new Map<PodDisruptionBudget, number>();
  const candidates: PreemptionCandidate[] = [];
  let sparesBudgets = false;
  for (let i = 0; i < nodes.length && !(sparesBudgets && candidates.length >= enough); i++) {
    const candidate = candidateOn(cluster, pod, nodes[(offset + i) % nodes.length]!, allowed);
    if (candidate) candidates.push(candidate);
    sparesBudgets ||= candidate?.brokenBudgets === 0;
  }
  return candidates;
}

/** What preemption can do for a pod that fits nowhere. It changes nothing. */
export function planPreemption(cluster: Cluster, pod: Pod): PreemptionPlan {
  const { priority, preemptionPolicy } = pod.spec;
  if (!profileOf(cluster, pod).preempts) return { type: 'disabled' };
  if (preemptionPolicy === 'Never') return { type: 'never' };
  if (!cluster.index(PriorityCounts).hasBelow(priority)) return { type: 'nobodyBelow' };

  const judge = respectingNominees(cluster, pod);
  const nominated = cluster.node(pod.nominatedNode);
  const isLeaving = (other: Pod) => other.spec.priority < priority && isTerminating(other);
  if (nominated?.pods.some(isLeaving) && judge.yieldsToPreemption(nominated)) return { type: 'awaitingVictims' };

  const candidates = findCandidates(
    cluster,
    pod,
    cluster.nodes.filter((info) => judge.yieldsToPreemption(info)),
  );
  if (candidates.length === 0) return { type: 'noHelp' };
  const draw = drawOf(cluster, pod);
  candidates.sort((a, b) => {
    const name = decidingCriterion(a, b);
    return name ? CRITERIA[name](a) - CRITERIA[name](b) : lotOf(draw, b.info) - lotOf(draw, a.info);
  });
  return { type: 'evict', candidates };
}
