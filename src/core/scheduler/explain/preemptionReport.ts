import type { Pod } from '../../cluster/pod.ts';
import type { Millis } from '../../kube/time.ts';
import { decidingCriterion, type Candidate, type Criterion } from '../preemption.ts';

export interface RankedPod {
  readonly key: string;
  readonly priority: number;
}

/** Why a preemption took that node, and those pods. */
export interface PreemptionReport {
  readonly at: Millis;
  readonly preemptor: RankedPod;
  readonly node: string;
  readonly victims: readonly RankedPod[];
  readonly spared: readonly RankedPod[];
  readonly candidateCount: number;
  /** The best few, best first. */
  readonly candidates: readonly {
    readonly node: string;
    readonly brokenBudgets: number;
    readonly topPriority: number;
    readonly victimCount: number;
  }[];
  /** What put the node ahead of the runner-up. */
  readonly decidedBy: Criterion | 'only' | 'draw';
}

const CANDIDATES_SHOWN = 5;

const ranked = ({ key, spec }: Pod): RankedPod => ({ key, priority: spec.priority });

export function preemptionReport(at: Millis, pod: Pod, candidates: readonly Candidate[]): PreemptionReport {
  const [best, runnerUp] = candidates as [Candidate, ...Candidate[]];
  return {
    at,
    preemptor: ranked(pod),
    node: best.info.name,
    victims: best.victims.map(ranked),
    spared: best.spared.map(ranked),
    candidateCount: candidates.length,
    candidates: candidates.slice(0, CANDIDATES_SHOWN).map(({ info, brokenBudgets, victims }) => ({
      node: info.name,
      brokenBudgets,
      topPriority: victims[0]!.spec.priority,
      victimCount: victims.length,
    })),
    decidedBy: runnerUp ? (decidingCriterion(best, runnerUp) ?? 'draw') : 'only',
  };
}
