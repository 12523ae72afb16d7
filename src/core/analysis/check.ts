import type { Expectation } from '../kube/expectation.ts';
import type { Scenario } from '../kube/scenario.ts';
import type { Millis } from '../kube/time.ts';
import type { Warning } from '../scenario/loadResult.ts';
import type { Breach } from './expectationWatch.ts';
import type { Outcome } from './outcome.ts';
import { loadText, scenarioOf, seedsOf, type Runner } from './runner.ts';

export interface Judgement {
  readonly expectation: Expectation;
  readonly failedSeeds: number;
  /** The first seed that fails; null when it holds. */
  readonly failure: (Breach & { readonly seed: number }) | null;
}

/** A reason why the run is not the one that was meant, so that an expectation that holds proves nothing. */
export interface ScenarioFault {
  /** In the Scenario, as in `spec.events[1]`; empty for a manifest that is applied over a live object. */
  readonly path: string;
  readonly message: string;
  /** Where a run shows it; null when the text alone does. */
  readonly moment: { readonly seed: number; readonly time: Millis } | null;
}

export interface CheckVerdict {
  readonly judgements: readonly Judgement[];
  readonly faults: readonly ScenarioFault[];
}

/** What an `apply` holds is a manifest like any other, whose slips are only warnings. */
const isSlipInTest = ({ category, path, message }: Warning) =>
  category === 'slip' &&
  (/^(spec\.)?(expectations|load|events(?!\[\d+\]\.apply))\b/.test(path) ||
    /Did you mean (events|expectations|load)\?/.test(message));

function faultsOf({ events }: Scenario, warnings: readonly Warning[], outcomes: readonly Outcome[]): ScenarioFault[] {
  const faults = warnings
    .filter(isSlipInTest)
    .map(({ path, message }): ScenarioFault => ({ path, message, moment: null }));
  for (const { seed, missedEvents } of outcomes)
    for (const { index, time, why } of missedEvents) {
      const path = index < 0 ? '' : `spec.events[${index}]`;
      const message = `The ${events.find((event) => event.index === index)?.action.type} event hit nothing: ${why}`;
      if (!faults.some((fault) => (path ? fault.path.startsWith(path) : fault.message === message)))
        faults.push({ path, message, moment: { seed, time } });
    }
  return faults;
}

/** Judges each of the scenario's expectations over its seeds. */
export async function check(text: string, runner: Runner): Promise<CheckVerdict> {
  const scenario = scenarioOf(text);
  const loaded = loadText(text);
  const { expectations } = scenario;
  if (expectations.length === 0) return { judgements: [], faults: [] };
  const runs = Math.max(...expectations.map(({ seeds }) => seeds));
  runner.plan(runs);
  const outcomes = await runner.run(text, 'outcome', seedsOf(scenario, runs));
  const judgements = expectations.map((expectation, index) => {
    const failures = outcomes.slice(0, expectation.seeds).flatMap(({ seed, breaches }) => {
      const breach = breaches[index];
      return breach ? [{ ...breach, seed }] : [];
    });
    return { expectation, failedSeeds: failures.length, failure: failures[0] ?? null };
  });
  return { judgements, faults: faultsOf(scenario, loaded.ok ? loaded.warnings : [], outcomes) };
}
