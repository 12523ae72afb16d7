import { refOf, type Ref } from '../../kube/meta.ts';
import { allObjectsOf } from '../../kube/scenario.ts';
import type { Millis } from '../../kube/time.ts';
import { isMapping, mappingAt, sameValue, textAt, valueAt, type Path, type Written } from '../../kube/written.ts';
import { applyEdit } from '../../scenario/edits/applyEdit.ts';
import { eventsOf, SETTINGS } from '../../scenario/edits/events.ts';
import { AUTHORS_FIELDS } from '../../scenario/edits/lessonText.ts';
import { findObject, findObjects } from '../../scenario/edits/objects.ts';
import { lessonSkeleton } from './skeleton.ts';
import { loadText, scenarioOf } from '../runner.ts';

export interface LessonDraft {
  /** The Scenario's `title`, `notes` and `lesson`, as they are written. */
  readonly written: Written;
  /** For the form to offer. */
  readonly workloads: readonly Ref[];
}

/** What the lesson form starts from. A board with no lesson gets one that already plays. */
export function lessonDraft(text: string, at: Millis): LessonDraft {
  const { title, notes, lesson = lessonSkeleton(text, at) } = mappingAt(findObject(text, SETTINGS), ['spec']);
  const workloads = allObjectsOf(scenarioOf(text)).filter(
    (object) => 'template' in object && object.namespace && !object.owner,
  );
  return { written: { title, notes, lesson }, workloads: [...new Set(workloads.map(refOf))] };
}

/** `Step 2` for `spec.lesson.steps[1].say`. */
function partAt(path: string): string {
  const [, list, index] = /(steps|expectations|solutions|rules)\[(\d+)/.exec(path) ?? [];
  const noun = { steps: 'Step', expectations: 'Condition', solutions: 'Solution', rules: 'Rule' }[list ?? ''];
  return noun ? `${noun} ${Number(index) + 1}: ` : path.includes('.goal') ? 'The goal: ' : '';
}

/** The text with a draft's fields, and why it would not load, in the form's words. */
export function withLessonDraft(text: string, written: Written): { text: string; errors: string[] } {
  const changes = AUTHORS_FIELDS.map((field) => ({ path: ['spec', field], value: written[field] }));
  const edited = applyEdit(text, { type: 'patch', ref: SETTINGS, changes });
  const result = loadText(edited);
  return { text: edited, errors: result.ok ? [] : result.errors.map(({ path, message }) => partAt(path) + message) };
}

function differences(before: unknown, after: unknown, path: Path = []): { set: Path; to?: unknown }[] {
  if (sameValue(before, after)) return [];
  const keys =
    isMapping(before) && isMapping(after)
      ? [...new Set([...Object.keys(before), ...Object.keys(after)])]
      : Array.isArray(before) && Array.isArray(after) && before.length === after.length && [...after.keys()];
  if (!keys) return [after === undefined ? { set: path } : { set: path, to: after }];
  return keys.flatMap((key) => differences(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
}

function objectsByRef(text: string): Map<Ref, Written> {
  const nameOf = (object: Written) => ['namespace', 'name'].map((field) => textAt(object, ['metadata', field]));
  return new Map(
    findObjects(text, '', () => true).map((object) => [
      object.kind === SETTINGS ? SETTINGS : [textAt(object, ['kind']), ...nameOf(object)].filter(Boolean).join('/'),
      object,
    ]),
  );
}

/** A solution's `changes`, which turn a lesson as it starts into an attempt at it. */
export function changesBetween(start: string, attempt: string): Written[] {
  const [before, after] = [objectsByRef(start), objectsByRef(attempt)];
  const [had, has] = [eventsOf(start), eventsOf(attempt)];
  const added = has.filter((event) => !had.some((other) => sameValue(event, other)));
  const onlyAdded = has.length === had.length + added.length;
  const ignored = onlyAdded ? [...AUTHORS_FIELDS, 'events'] : AUTHORS_FIELDS;
  const changes = [...after].flatMap(([object, written]): Written[] =>
    before.has(object)
      ? differences(before.get(object), written)
          .filter(({ set }) => object !== SETTINGS || !ignored.includes(String(set[1])))
          .map((change) => ({ object, ...change }))
      : [{ add: written }],
  );
  const removed = [...before.keys()].filter((ref) => !after.has(ref));
  return [
    ...changes,
    ...removed.map((remove) => ({ remove })),
    ...(onlyAdded ? added : []).map((event) => ({ event })),
  ];
}
