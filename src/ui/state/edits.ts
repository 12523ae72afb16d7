import type { Edit } from '../../core/scenario/edits/edit.ts';
import { setText, useDocument } from './document.ts';
import { whenCurrent } from './engine.ts';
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

let queue: Promise<unknown> = Promise.resolve();

async function applyNow(change: Edit, time: number, generation: number): Promise<Refusal | null> {
  await whenCurrent();
  const { text, generation: current } = useDocument.getState();
  if (text === null || current !== generation) return { message: 'Another scenario was opened first.' };
  const [error] = useRun.getState().errors;
  if (error)
    return { message: `The YAML has an error on line ${error.line}. Mend it or undo first.`, line: error.line };
  const result = await callWorker(async (api) => api.edit(text, change, time));
  // The text was typed in or undone meanwhile.
  if (useDocument.getState().text !== text) return applyNow(change, time, generation);
  if (!result.ok) return result;
  setText(result.text);
  return null;
}

/** As `edit`, for a caller that shows the refusal itself. Edits take turns, so quick clicks lose nothing. */
export function tryEdit(change: Edit): Promise<Refusal | null> {
  const [{ time }, { generation }] = [usePlayback.getState(), useDocument.getState()];
  const done = queue
    .then(() => applyNow(change, time, generation))
    .catch((error: Error) => ({
      message: error instanceof Interrupted ? 'The change was interrupted. Try it again.' : error.message,
    }));
  queue = done;
  return done;
}

/** Makes a gesture an edit of the text at the playhead, as one undo step. False, with a notice that says why, if it is refused. */
export async function edit(change: Edit): Promise<boolean> {
  const refusal = await tryEdit(change);
  if (!refusal) return true;
  const { message, line } = refusal;
  notify(message, { tone: 'bad', ...(line && { action: { label: 'Show the line', run: () => showInEditor(line) } }) });
  return false;
}
