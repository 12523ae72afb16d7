import type { RunRecipe } from '../../core/analysis/replay.ts';
import type { Ref } from '../../core/kube/meta.ts';
import type { Millis } from '../../core/kube/time.ts';
import { setText, undo } from '../state/document.ts';
import { whenCurrent } from '../state/engine.ts';
import { noticeOfChange, notify } from '../state/notices.ts';
import { seek } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { withAnalysisWorker } from '../state/analysisClient.ts';
import { noteOpened } from './watchedRun.ts';
import { closeWhatIf } from './whatIf.ts';

/** Puts one of an answer's runs on the board, until undo or the next question takes it off. */
export async function openRun(recipe: RunRecipe, time: Millis, workload: Ref | null, what: string): Promise<void> {
  const before = useRun.getState().goodText;
  try {
    const text = await withAnalysisWorker((api) => api.watchedText(before, recipe));
    noteOpened(text, before);
    closeWhatIf();
    setText(text);
    const tell = text === before ? notify : noticeOfChange();
    await whenCurrent();
    seek(time);
    if (workload) useView.setState({ workload, selection: workload });
    tell(`This is ${what}, with seed ${recipe.seed}.`, text === before ? {} : { action: { label: 'Undo', run: undo } });
  } catch (error) {
    notify((error as Error).message, { tone: 'bad' });
  }
}
