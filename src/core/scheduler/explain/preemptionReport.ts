import type { Pod } from '../../cluster/pod.ts';
import type { Millis } from '../../kube/time.ts';
import { decidingCriterion, type PreemptionCandidate, type Criterion } from '../preemption.ts';

const CANDIDATES_SHOWN = 5;

const ranked = ({ key, spec }: Pod) => ({ key, priority: spec.priority });

export function preemptionReport(at: Millis, pod: Pod, candidates: readonly PreemptionCandidate[]) {
  const [best, runnerUp] = candidates as [PreemptionCandidate, ...PreemptionCandidate[]];
  const decidedBy: Criterion | 'only' | 'draw' = runnerUp ? (decidingCriterion(best, runnerUp) ?? 'draw') : 'only';
  return {
    at,
    preemptor: ranked(pod),
    node: best.info.name,
    victims: best.victims.map(ranked),
    spared: best.spared.map(ranked),
    candidateCount: candidates.length,
    /** The best few, best first. */
    candidates: candidates.slice(0, CANDIDATES_SHOWN).map(({ info, brokenBudgets, victims }) => ({
      node: info.name,
      brokenBudgets,
      topPriority: victims[0]!.spec.priority,
      victimCount: victims.length,
    })),
    /** What put the node ahead of the runner-up. */
    decidedBy,
  };
}

/** Why a preemption took that node, and those pods. */
export type PreemptionReport = ReturnType<typeof preemptionReport>;
