import { afterLoadingAll } from '../core/kube/onDemand.ts';
import { exposeApi } from './exposeApi.ts';
import { audit, type AuditScope } from '../core/analysis/audit/audit.ts';
import { proveFix, type ProofOptions } from '../core/analysis/audit/prove.ts';
import { RULES } from '../core/analysis/audit/rules.ts';
import { check } from '../core/analysis/check.ts';
import { findFixes, type FixOptions, type FixSearch } from '../core/analysis/fixes/search.ts';
import { auditLesson } from '../core/analysis/lessons/audit.ts';
import { passingCheats } from '../core/analysis/lessons/cheats.ts';
import { changesBetween, lessonDraft, withLessonDraft } from '../core/analysis/lessons/draft.ts';
import { judgeGoal, solvedText } from '../core/analysis/lessons/goal.ts';
import { odds } from '../core/analysis/odds.ts';
import { runTasks, scenarioOf, type Runner } from '../core/analysis/runner.ts';
import { sketchOf } from '../core/analysis/sketch.ts';
import { compare } from '../core/analysis/summary.ts';
import { survival } from '../core/analysis/survival.ts';
import { sweep, sweepableSettings } from '../core/analysis/sweep.ts';
import { upgrade } from '../core/analysis/upgrade/upgrade.ts';
import { adoptedText, unwatchedText, watchedText } from '../core/analysis/watching.ts';
import type { Ref } from '../core/kube/meta.ts';
import type { Millis } from '../core/kube/time.ts';
import { ownLesson, readCourse, writeCourse } from '../core/scenario/course.ts';
import { History } from '../core/simulation/history/history.ts';
import { importApi } from './importApi.ts';
import { parallelRunner, type Progress } from './parallelRunner.ts';

const histories = new Map<string, History>();

/** Boards of several texts at one time. Their histories are kept, so that playing them costs little. */
function sketches(texts: readonly string[], time: Millis) {
  for (const text of histories.keys()) if (!texts.includes(text)) histories.delete(text);
  const looks = new Map<Ref, number>();
  return texts.map((text) => {
    const history = histories.get(text) ?? new History(scenarioOf(text));
    histories.set(text, history);
    return sketchOf(history.at(Math.min(time, history.scenario.settings.duration)), looks);
  });
}

type Report = (progress: Progress) => void;

/** An author waits for the answer after each change, and a dump has thousands of cheats to try. */
const CHEATS_TRIED = 60;

function lessonFaults(text: string): string[] {
  const faults = auditLesson(text);
  if (faults.length > 0) return faults;
  return passingCheats(text, CHEATS_TRIED).map(
    (cheat) => `The goal is met by ${cheat}. List what must stay, under the goal’s keep.`,
  );
}

const analyses = {
  audit: (text: string, options: AuditScope, _runner: Runner, report: Report) =>
    Promise.resolve(
      audit(scenarioOf(text), options, (soFar) =>
        report({ done: RULES.length - soFar.rulesLeft, planned: RULES.length, soFar }),
      ),
    ),
  proveFix: (text: string, options: ProofOptions, _runner: Runner, report: Report) =>
    Promise.resolve(proveFix(text, options, (done) => report({ done, planned: null }))),
  odds,
  sweep,
  survival,
  upgrade,
  fixes(text: string, options: FixOptions, _runner: Runner, report: Report) {
    let soFar: FixSearch | undefined;
    const runner = parallelRunner((progress) => report({ ...progress, soFar }));
    return findFixes(text, { ...options, onStep: (search) => (soFar = search) }, runner);
  },
  check: (text: string, _options: object, runner: Runner) => check(text, runner),
  compare: (text: string, options: { a: string; seeds: number }, runner: Runner) =>
    compare(options.a, text, options, runner),
  lessonAudit: (text: string, _options: object) => Promise.resolve(lessonFaults(text)),
  lessonGoal: (text: string, { original }: { original: string }) => Promise.resolve(judgeGoal(text, original)),
  sweepableSettings: (text: string, _options: object) => Promise.resolve(sweepableSettings(scenarioOf(text))),
};

export type AnalysisName = keyof typeof analyses;
export type AnalysisOptions<Name extends AnalysisName> = Parameters<(typeof analyses)[Name]>[1];
export type AnalysisResult<Name extends AnalysisName> = Awaited<ReturnType<(typeof analyses)[Name]>>;

const api = {
  ...importApi,
  analyse: (name: AnalysisName, text: string, options: unknown, report: Report): Promise<unknown> =>
    analyses[name](text, options as never, parallelRunner(report), report),
  runTasks,
  sketches,
  watchedText,
  unwatchedText,
  adoptedText,
  solvedText,
  lessonDraft,
  withLessonDraft,
  changesBetween,
  lessonFaults,
  ownLesson,
  readCourse,
  writeCourse,
};

export type AnalysisApi = typeof api;

// The build puts every part in this one file, but the dev server does not.
exposeApi(api, afterLoadingAll);
