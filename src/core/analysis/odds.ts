import { groupBy } from '../kube/groupBy.ts';
import type { Ref } from '../kube/meta.ts';
import type { Outcome, WorkloadOutcome } from './outcome.ts';
import { scenarioOf, seedsOf, type Runner, type SeedOptions } from './runner.ts';

/** One value of a measure, how many runs ended so, and a seed that shows it. */
export interface ValueCount {
  readonly value: number;
  readonly runs: number;
  readonly seed: number;
}

export interface WorkloadOdds {
  readonly workload: Ref;
  readonly key: string | null;
  /** What counts as even: its rule's maxSkew, or else 1. */
  readonly maxSkew: number;
  readonly skewedRuns: number;
  /** Each way in which it ended, such as 3, 2, 1; `value` is the skew. */
  readonly endings: readonly (ValueCount & { readonly counts: readonly number[] })[];
  readonly pending: readonly ValueCount[];
  readonly lowestReady: readonly ValueCount[];
  /** Rounded up to whole seconds and percent, and empty for a workload with no load. */
  readonly shortOfLoadSeconds: readonly ValueCount[];
  readonly worstShortfall: readonly ValueCount[];
}

export interface Odds {
  readonly runs: number;
  readonly workloads: readonly WorkloadOdds[];
  readonly nodes: readonly ValueCount[];
  readonly costPerHour: readonly ValueCount[];
  /** The most in any run. The cost leaves them out. */
  readonly unpricedNodes: number;
}

function tally<Row extends { value: number; seed: number }>(
  rows: readonly Row[],
  idOf: (row: Row) => string = ({ value }) => String(value),
): (Row & ValueCount)[] {
  return Array.from(groupBy(rows, idOf).values(), (alike) => ({ ...alike[0], runs: alike.length })).sort(
    (a, b) => a.value - b.value || b.runs - a.runs,
  );
}

export type SeededOutcome = WorkloadOutcome & { readonly seed: number };

export const byWorkload = (outcomes: readonly Outcome[]): Map<Ref, SeededOutcome[]> =>
  groupBy(
    outcomes.flatMap(({ seed, workloads }) => workloads.map((own) => ({ ...own, seed }))),
    ({ workload }) => workload,
  );

function workloadOdds(workload: Ref, runs: readonly SeededOutcome[]): WorkloadOdds {
  const spread = runs[0]?.spread;
  const maxSkew = spread?.maxSkew ?? 1;
  const endings = runs.map((run) => ({
    seed: run.seed,
    value: run.spread?.skew ?? 0,
    counts: run.spread?.counts ?? [],
  }));
  const roundedUp = (measure: 'shortOfLoadSeconds' | 'worstShortfall') =>
    tally(runs.flatMap(({ seed, [measure]: value }) => (value === null ? [] : { seed, value: Math.ceil(value) })));
  return {
    workload,
    key: spread?.key ?? null,
    maxSkew,
    skewedRuns: endings.filter(({ value }) => value > maxSkew).length,
    endings: tally(endings, ({ counts }) => counts.join()),
    pending: tally(runs.map(({ seed, pending }) => ({ seed, value: pending }))),
    lowestReady: tally(runs.map(({ seed, lowestReady }) => ({ seed, value: lowestReady }))),
    shortOfLoadSeconds: roundedUp('shortOfLoadSeconds'),
    worstShortfall: roundedUp('worstShortfall'),
  };
}

function oddsOf(outcomes: readonly Outcome[]): Odds {
  return {
    runs: outcomes.length,
    workloads: Array.from(byWorkload(outcomes), ([workload, runs]) => workloadOdds(workload, runs)),
    nodes: tally(outcomes.map(({ seed, nodes }) => ({ seed, value: nodes }))),
    costPerHour: tally(outcomes.map(({ seed, costPerHour }) => ({ seed, value: Number(costPerHour.toFixed(4)) }))),
    unpricedNodes: Math.max(...outcomes.map(({ unpricedNodes }) => unpricedNodes)),
  };
}

/** How a scenario ends over many seeds. */
export async function odds(text: string, { seeds, onStep }: SeedOptions<Odds>, runner: Runner): Promise<Odds> {
  runner.plan(seeds);
  const inputs = seedsOf(scenarioOf(text), seeds);
  return oddsOf(await runner.run(text, 'outcome', inputs, (done) => onStep?.(() => oddsOf(done()))));
}
