import type { Ref } from '../kube/meta.ts';
import { SECOND } from '../kube/time.ts';
import { byWorkload } from './odds.ts';
import type { Outcome } from './outcome.ts';
import { scenarioOf, seedsOf, type Runner } from './runner.ts';

/** A measure over several seeds. */
export interface Range {
  readonly min: number;
  readonly mean: number;
  readonly max: number;
}

export interface WorkloadSummary {
  readonly workload: Ref;
  readonly skew: Range;
  readonly pending: Range;
  readonly pendingSeconds: Range;
  readonly lowestReady: Range;
}

/** What a comparison or a sweep shows of one scenario. */
export interface Summary {
  readonly runs: number;
  readonly workloads: readonly WorkloadSummary[];
  readonly pending: Range;
  readonly pendingSeconds: Range;
  readonly nodes: Range;
  readonly costPerHour: Range;
  readonly cost: Range;
}

function rangeOf<Run>(runs: readonly Run[], measure: (run: Run) => number): Range {
  const values = runs.map(measure);
  const rounded = (value: number) => Number(value.toFixed(4));
  return {
    min: rounded(Math.min(...values)),
    mean: rounded(values.reduce((sum, value) => sum + value, 0) / values.length),
    max: rounded(Math.max(...values)),
  };
}

const waiting = (runs: readonly Pick<Outcome, 'pending' | 'pendingTime'>[]) => ({
  pending: rangeOf(runs, ({ pending }) => pending),
  pendingSeconds: rangeOf(runs, ({ pendingTime }) => pendingTime / SECOND),
});

export async function summarise(text: string, seeds: number, runner: Runner): Promise<Summary> {
  const outcomes = await runner.run(text, 'outcome', seedsOf(scenarioOf(text), seeds));
  return {
    runs: outcomes.length,
    workloads: Array.from(byWorkload(outcomes), ([workload, runs]) => ({
      workload,
      skew: rangeOf(runs, ({ spread }) => spread?.skew ?? 0),
      ...waiting(runs),
      lowestReady: rangeOf(runs, ({ lowestReady }) => lowestReady),
    })),
    ...waiting(outcomes),
    nodes: rangeOf(outcomes, ({ nodes }) => nodes),
    costPerHour: rangeOf(outcomes, ({ costPerHour }) => costPerHour),
    cost: rangeOf(outcomes, ({ cost }) => cost),
  };
}

export interface Comparison {
  readonly a: Summary;
  readonly b: Summary;
}

export async function compare(a: string, b: string, { seeds }: { seeds: number }, runner: Runner): Promise<Comparison> {
  runner.plan(2 * seeds);
  return { a: await summarise(a, seeds, runner), b: await summarise(b, seeds, runner) };
}
