import type { SolveAttempt } from '../solver/placement.ts';
import type { Plan } from '../solver/plan.ts';
import type { Dropped } from '../solver/relaxation.ts';
import { solve, type SolveProblem, type Solution } from '../solver/solve.ts';
import { probe, type Probe } from './probe.ts';
import { abridged, groupView, shapeView, type TopologyGroupView, type ShapeView } from './views.ts';

export type StepOutcome =
  | { readonly type: 'node'; readonly name: string; readonly booting: boolean }
  | {
      readonly type: 'claim';
      readonly number: number;
      readonly pool: string;
      readonly opened: boolean;
      readonly before: ShapeView;
      readonly after: ShapeView;
    }
  | { readonly type: 'failed'; readonly dropped: Dropped | null };

/** One attempt to place one pod. */
export interface Step {
  readonly pod: string;
  readonly groups: readonly TopologyGroupView[];
  /** The first few of the nodes and claims that said no, and every pool that did. */
  readonly refusals: Probe['refusals'];
  readonly moreRefusals: number;
  readonly outcome: StepOutcome;
}

const LISTED_REFUSALS = 6;

function outcomeOf({ stateNode, draft, shape }: Probe): StepOutcome {
  if (stateNode) return { type: 'node', name: stateNode.name, booting: !stateNode.joined };
  if (!draft || !shape) return { type: 'failed', dropped: null };
  const { number, template, pods } = draft;
  const change = { before: shapeView(draft.shape), after: shapeView(shape) };
  return { type: 'claim', number, pool: template.pool.name, opened: pods.length === 0, ...change };
}

function stepOf(attempt: SolveAttempt, plan: Plan): Step {
  const probed = probe(attempt, plan);
  const refusals = probed.refusals.filter(({ place }, index) => index < LISTED_REFUSALS || place.kind === 'pool');
  return {
    pod: attempt.pod.key,
    groups: attempt.questions.map((question) => groupView(question, attempt, plan, probed)),
    refusals,
    moreRefusals: probed.refusals.length - refusals.length,
    outcome: outcomeOf(probed),
  };
}

export interface Account extends Solution {
  /** The pod of every attempt, in order. */
  readonly turns: readonly string[];
  /** Abridged, for showing. */
  readonly steps: readonly Step[];
  /** The same with every domain, for drawing conclusions. */
  readonly fullSteps: readonly Step[];
}

/** Solves the problem, and writes down the attempts that are `wanted`. */
export function accountOf(problem: SolveProblem, wanted: (pod: string, index: number) => boolean): Account {
  const turns: string[] = [];
  const fullSteps: Step[] = [];
  let noted: Step | null = null;
  const solution = solve(problem, {
    attempting(attempt, plan) {
      noted = wanted(attempt.pod.key, turns.length) ? stepOf(attempt, plan) : null;
      if (noted) fullSteps.push(noted);
      turns.push(attempt.pod.key);
    },
    failed(dropped) {
      if (noted) fullSteps[fullSteps.length - 1] = { ...noted, outcome: { type: 'failed', dropped } };
    },
  });
  const steps = fullSteps.map((step) => ({ ...step, groups: step.groups.map(abridged) }));
  return { ...solution, turns, steps, fullSteps };
}
