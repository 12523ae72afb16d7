import { describeExpectation, type Expectation } from '../../kube/expectation.ts';
import { startOfStep, type LessonGoal, type LessonSolution } from '../../kube/lesson.ts';
import { parseRef } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { formatClock } from '../../kube/time.ts';
import { applyEdit } from '../../scenario/edits/applyEdit.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import { sameData } from '../../simulation/view/sameData.ts';
import type { Breach } from '../expectationWatch.ts';
import { missingOf } from './keep.ts';
import { outcomeOf } from '../outcome.ts';
import { QuestionError, scenarioOf, seedsOf } from '../runner.ts';

export interface GoalPart {
  readonly text: string;
  readonly met: boolean;
  /** Why not, in a few words. */
  readonly detail: string | null;
}

export interface GoalVerdict {
  readonly met: boolean;
  readonly parts: readonly GoalPart[];
  /** What the learner took away that has to stay. */
  readonly missing: readonly string[];
  /** What the learner did in the scheduler's or an autoscaler's place, which mends one run and not its cause. */
  readonly byHand: readonly string[];
}

/** The lesson's own events are not the learner's doing. */
function byHandOf({ events }: Scenario, original: Scenario, { expectations }: LessonGoal): string[] {
  const isAboutSize = expectations.some(({ bound }) => bound === 'nodesAtMost' || bound === 'costAtMost');
  const done = events
    .filter(({ at, action }) => !original.events.some((own) => own.at === at && sameData(own.action, action)))
    .flatMap(({ action }) => {
      if (action.type === 'movePod' && action.node !== null) return `placed ${parseRef(`Pod/${action.pod}`).name}`;
      const removed = action.type === 'delete' && action.object.startsWith('Node/') && parseRef(action.object).name;
      const lost = action.type === 'interrupt' ? action.node : removed;
      return isAboutSize && lost ? `removed ${lost}` : [];
    });
  return [...new Set(done)];
}

function detailOf({ seeds }: Expectation, breaches: readonly Breach[]): string | null {
  const [first] = breaches;
  if (!first) return null;
  if (first.actual === null) return first.found;
  if (breaches.length < seeds) return `fails in ${breaches.length}`;
  return `${first.found} at ${formatClock(first.time)}`;
}

/** Judges the outcome and not the text, so any honest fix passes. `original` is the text before the learner's changes. */
export function judgeGoal(text: string, original = text): GoalVerdict {
  const written = scenarioOf(text);
  if (!written.lesson) throw new QuestionError('This scenario is no lesson.');
  const { goal } = written.lesson;
  const scenario = {
    ...written,
    expectations: goal.expectations,
    settings: { ...written.settings, duration: goal.by },
  };
  const outcomes = seedsOf(scenario, Math.max(...goal.expectations.map(({ seeds }) => seeds))).map((seed) =>
    outcomeOf(scenario, seed),
  );
  const fixedAt = startOfStep(written.lesson, written.lesson.steps.length);
  const parts = goal.expectations.flatMap((expectation, index) => {
    const breaches = outcomes.slice(0, expectation.seeds).flatMap((outcome) => outcome.breaches[index] ?? []);
    // One about an earlier moment only guards the story, and is worth a line when it breaks.
    if (breaches.length === 0 && typeof expectation.when === 'number' && expectation.when < fixedAt) return [];
    // A goal is about how the run ends, unless it says otherwise.
    const words = describeExpectation(expectation).replace(/, (at|up to|by) the end/, '');
    return { text: words, met: breaches.length === 0, detail: detailOf(expectation, breaches) };
  });
  const start = original === text ? written : scenarioOf(original);
  const [missing, byHand] = [missingOf(scenario, start, goal), byHandOf(scenario, start, goal)];
  const honest = missing.length + byHand.length === 0;
  return { met: honest && parts.every(({ met }) => met), parts, missing, byHand };
}

function editOf(change: LessonSolution['changes'][number]): Edit {
  switch (change.type) {
    case 'set':
      return { type: 'patch', ref: change.object, changes: [{ path: change.path, value: change.value }] };
    case 'add':
      return { type: 'add', object: change.written };
    case 'event':
      return { type: 'addEvent', event: change.written };
    case 'remove':
      return { type: 'remove', ref: change.object };
  }
}

export const solvedText = (text: string, { changes }: LessonSolution): string =>
  applyEdit(text, { type: 'batch', edits: changes.map(editOf) });
