import type { Scenario } from '../kube/scenario.ts';
import { ScenarioLoader } from '../scenario/load.ts';
import type { LoadResult } from '../scenario/loadResult.ts';
import { examine } from './fixes/examination.ts';
import { runShortfall } from './fixes/shortfallRun.ts';
import { outcomeOf } from './outcome.ts';
import { QuestionError } from './questionError.ts';
import { runStress } from './stress.ts';
import { traceOf } from './upgrade/trace.ts';

/** The runs that questions are made of. Each takes and gives plain data, so that any worker can do it. */
const TASKS = { outcome: outcomeOf, stress: runStress, trace: traceOf, examine, shortfall: runShortfall };

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[1];
export type TaskResult<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

/** Told after each few runs. `done` gives the results so far, in order. */
export type OnSome<Result> = (done: () => Result[]) => void;

/** What every question over seeds takes. */
export interface SeedOptions<Answer> {
  readonly seeds: number;
  /** Gets a way to make the answer from the runs that are done. */
  readonly onStep?: (soFar: () => Answer) => void;
}

export interface Runner {
  /** Says how many runs are coming, where that is known. */
  plan(runs: number): void;
  /** Does one task for each input, here or spread over workers, and gives the results in order. */
  run<Name extends TaskName>(
    text: string,
    task: Name,
    inputs: readonly TaskInput<Name>[],
    onSome?: OnSome<TaskResult<Name>>,
  ): Promise<TaskResult<Name>[]>;
}

export { QuestionError };

let loader = new ScenarioLoader();

/** Takes over a loader that has already parsed the documents of the texts to come. */
export const loadWith = (other: ScenarioLoader): void => void (loader = other);

/** A search goes back and forth between a text and one changed copy. */
let recent: readonly { readonly text: string; readonly result: LoadResult }[] = [];

/** The same result again for the same text, since tasks come in batches. */
export function loadText(text: string): LoadResult {
  const last = recent.find((each) => each.text === text) ?? {
    text,
    result: loader.load([{ name: 'scenario.yaml', text }]),
  };
  recent = [last, ...recent.filter((each) => each !== last)].slice(0, 2);
  return last.result;
}

export function scenarioOf(text: string): Scenario {
  const result = loadText(text);
  if (!result.ok)
    throw new QuestionError(result.errors.map(({ path, message }) => `${path && `${path}: `}${message}`).join(' '));
  return result.scenario;
}

export function runTasks<Name extends TaskName>(
  text: string,
  task: Name,
  inputs: readonly TaskInput<Name>[],
): TaskResult<Name>[] {
  const scenario = scenarioOf(text);
  const run = TASKS[task] as (scenario: Scenario, input: TaskInput<Name>) => TaskResult<Name>;
  return inputs.map((input) => run(scenario, input));
}

export const RUN_HERE: Runner = {
  plan() {},
  run: (text, task, inputs) => Promise.resolve(runTasks(text, task, inputs)),
};

const MAX_SEEDS = 10_000;

/** Counting up from the scenario's own. */
export function seedsOf({ settings }: Scenario, count: number): number[] {
  if (!Number.isInteger(count) || count < 1 || count > MAX_SEEDS)
    throw new QuestionError(`The number of seeds must be from 1 to ${MAX_SEEDS}.`);
  return Array.from({ length: count }, (_, index) => settings.seed + index);
}
