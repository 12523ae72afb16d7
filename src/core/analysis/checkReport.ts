import { describeExpectation } from '../kube/expectation.ts';
import { SECOND } from '../kube/time.ts';
import { linkFragment } from '../scenario/link/link.ts';
import { check } from './check.ts';
import { auditLesson } from './lessonAudit.ts';
import { textOfRun, type RunRecipe } from './replay.ts';
import { QuestionError, RUN_HERE, scenarioOf } from './runner.ts';

export interface ExpectationReport {
  expectation: string;
  passed: boolean;
  seeds: number;
  failedSeeds: number;
  /** The first seed that fails. `time` is in seconds, and `actual` is null when the workload does not exist. */
  failure: { seed: number; time: number; actual: number | null; link: string | null } | null;
}

/** What `skewlab check --json` prints. */
export interface CheckReport {
  passed: boolean;
  expectations: ExpectationReport[];
  /** For a lesson, each way in which it does not do what it says. */
  lessonFaults: string[];
}

/** Null for a text that is too long for a link. */
export function linkToRun(base: string, text: string, recipe: RunRecipe, seconds: number): string | null {
  try {
    return `${base}#${linkFragment(textOfRun(text, recipe))}&t=${seconds}`;
  } catch (error) {
    if ((error as Error).name === 'LimitError') return null;
    throw error;
  }
}

export async function checkReport(text: string, base: string): Promise<CheckReport> {
  const { expectations: written, lesson } = scenarioOf(text);
  // A guard that passes because its expectations went missing would be silently wrong.
  if (written.length === 0 && !lesson)
    throw new QuestionError('There is nothing to check: add spec.expectations to the Scenario.');
  const expectations = (await check(text, RUN_HERE)).map(({ expectation, failedSeeds, failure }) => ({
    expectation: describeExpectation(expectation),
    passed: failure === null,
    seeds: expectation.seeds,
    failedSeeds,
    failure: failure && {
      seed: failure.seed,
      time: failure.time / SECOND,
      actual: failure.actual,
      link: linkToRun(base, text, failure, failure.time / SECOND),
    },
  }));
  const lessonFaults = auditLesson(text);
  return {
    passed: lessonFaults.length === 0 && expectations.every(({ passed }) => passed),
    expectations,
    lessonFaults,
  };
}
