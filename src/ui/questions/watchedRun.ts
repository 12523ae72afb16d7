import { isWatching } from '../../core/kube/watching.ts';
import { setText, useDocument } from '../state/document.ts';
import { whenCurrent } from '../state/engine.ts';
import { useRun } from '../state/run.ts';
import { withAnalysisWorker } from '../state/analysisClient.ts';

/** The text that the newest run was opened from, which spares asking its question again while the run is watched. */
let opened: { readonly run: string; readonly from: string } | null = null;

export function noteOpened(run: string, from: string): void {
  opened = { run, from: from === opened?.run ? opened.from : from };
}

const originOf = (text: string): string => (text === opened?.run ? opened.from : text);

/** The text without the run that was just opened from it. A question need not wait for the board to load it first. */
export function useQuestionText(): string {
  const newest = useDocument(({ text }) => text);
  const good = useRun(({ goodText, errors }) => (errors.length > 0 ? goodText : null));
  return originOf(good ?? newest ?? '');
}

/** Takes the run that is being watched off the board, as an edit that undo takes back. Returns the text that had it. */
export async function stopWatching(): Promise<string | null> {
  const { text } = useDocument.getState();
  if (text === null || text !== useRun.getState().goodText || !isWatching(text)) return null;
  const unwatched =
    text === opened?.run && !isWatching(opened.from)
      ? opened.from
      : await withAnalysisWorker((api) => api.unwatchedText(text));
  if (useDocument.getState().text !== text || unwatched === text) return null;
  setText(unwatched);
  await whenCurrent();
  return text;
}
