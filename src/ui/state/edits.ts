import type { ScenarioEvent } from '../../core/kube/scenario.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { setText, useDocument } from './document.ts';
import { whenCurrent } from './engine.ts';
import { newestWins } from './newestWins.ts';
import { notify } from './notices.ts';
import { usePlayback } from './playback.ts';
import { useRun } from './run.ts';
import { showInEditor } from './view.ts';
import { callWorker, Interrupted } from './workerClient.ts';

interface Refusal {
  readonly message: string;
  /** Where the text is already broken. */
  readonly line?: number;
}

/** One that names a place in a list is a function, called at its turn, as earlier edits or an undo may move that place. */
export type EditRequest = Edit | (() => Edit | Promise<Edit>);

/** Finds an event again by what it does, whatever has become of its time and its place. Equal events are told apart by order. */
export function trackEvent({ index, action }: ScenarioEvent): () => ScenarioEvent {
  const alike = () =>
    (useRun.getState().scenario?.events ?? [])
      .filter((other) => other.index >= 0 && JSON.stringify(other.action) === JSON.stringify(action))
      .sort((a, b) => a.index - b.index);
  const before = alike();
  return () => {
    const now = alike();
    const found = now.length === before.length && now[before.findIndex((event) => event.index === index)];
    if (!found) throw new Error('That event has been changed or removed meanwhile.');
    return found;
  };
}

let queue: Promise<unknown> = Promise.resolve();
const unapplied = new Set<{ readonly request: EditRequest; readonly time: number }>();

/** The edits that were asked for and are not in the text yet, but for those that wait to be worked out. */
export const unappliedEdits = (): { edit: Edit; time: number }[] =>
  [...unapplied].flatMap(({ request, time }) => (typeof request === 'function' ? [] : { edit: request, time }));

/** In a longer text, a wrong guess would hold up the real edit by more than a right one saves. */
const LONGEST_PREPARED = 200_000;

let likely: Edit | null = null;
let prepared: { readonly from: string; readonly request: string; readonly text: string } | null = null;

const prepareLikely = newestWins(async () => {
  const [change, { text }, { time }] = [likely, useDocument.getState(), usePlayback.getState()];
  if (!change || text === null || text.length > LONGEST_PREPARED) return;
  // If it fails, so will the real edit, which says why.
  const result = await callWorker(async (api) => api.edit(text, change, time)).catch(() => null);
  if (result?.ok) prepared = { from: text, request: JSON.stringify([change, time]), text: result.text };
});

/** Works out an edit that may be about to come, such as a drop that is being aimed. It changes nothing. */
export function prepareEdit(change: Edit): Promise<void> {
  likely = change;
  return prepareLikely();
}

async function applyNow(change: EditRequest, time: number, generation: number): Promise<Refusal | null> {
  await whenCurrent();
  const { text, generation: current } = useDocument.getState();
  if (text === null || current !== generation) return { message: 'Another scenario was opened first.' };
  const [error] = useRun.getState().errors;
  if (error)
    return { message: `The YAML has an error on line ${error.line}. Mend it or undo first.`, line: error.line };
  const made = typeof change === 'function' ? await change() : change;
  const result =
    prepared?.from === text && prepared.request === JSON.stringify([made, time])
      ? ({ ok: true, text: prepared.text } as const)
      : await callWorker(async (api) => api.edit(text, made, time));
  // The text was typed in or undone meanwhile.
  if (useDocument.getState().text !== text) return applyNow(change, time, generation);
  if (!result.ok) return result;
  setText(result.text);
  return null;
}

/** As `edit`, for a caller that shows the refusal itself. Edits take turns, so quick clicks lose nothing. */
export function tryEdit(change: EditRequest, time = usePlayback.getState().time): Promise<Refusal | null> {
  const [{ generation }, asked] = [useDocument.getState(), { request: change, time }];
  unapplied.add(asked);
  const done = queue
    .then(() => applyNow(change, time, generation))
    .catch((error: Error) => ({
      message: error instanceof Interrupted ? 'The change was interrupted. Try it again.' : error.message,
    }))
    .finally(() => unapplied.delete(asked));
  queue = done;
  return done;
}

/** Makes a gesture an edit of the text at the playhead, as one undo step. False, with a notice that says why, if it is refused. */
export async function edit(change: EditRequest): Promise<boolean> {
  // A lesson's steps speak of its run as it is. Its author changes that in the forms and the YAML.
  const held = useRun.getState().scenario?.lesson && !useDocument.getState().work.lesson?.atGoal;
  const refusal: Refusal | null = held
    ? { message: 'The board stays as it is until it is your turn, at the last step.' }
    : await tryEdit(change);
  if (!refusal) return true;
  const { message, line } = refusal;
  notify(message, { tone: 'bad', ...(line && { action: { label: 'Show the line', run: () => showInEditor(line) } }) });
  return false;
}
