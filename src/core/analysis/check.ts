import type { Expectation } from '../kube/expectation.ts';
import type { Breach } from './referee.ts';
import { scenarioOf, seedsOf, type Runner } from './runner.ts';

export interface Judgement {
  readonly expectation: Expectation;
  readonly failedSeeds: number;
  /** The first seed that fails; null when it holds. */
  readonly failure: (Breach & { readonly seed: number }) | null;
}

/** Judges each of the scenario's expectations over its seeds. */
export async function check(text: string, runner: Runner): Promise<Judgement[]> {
  const scenario = scenarioOf(text);
  const { expectations } = scenario;
  if (expectations.length === 0) return [];
  const runs = Math.max(...expectations.map(({ seeds }) => seeds));
  runner.plan(runs);
  const outcomes = await runner.run(text, 'outcome', seedsOf(scenario, runs));
  return expectations.map((expectation, index) => {
    const failures = outcomes.slice(0, expectation.seeds).flatMap(({ seed, breaches }) => {
      const breach = breaches[index];
      return breach ? [{ ...breach, seed }] : [];
    });
    return { expectation, failedSeeds: failures.length, failure: failures[0] ?? null };
  });
}
