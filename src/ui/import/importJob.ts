import { proxy } from 'comlink';
import { formatDuration } from '../../core/kube/time.ts';
import type { ImportChoices } from '../../core/scenario/import/importFiles.ts';
import type { Problem } from '../../core/scenario/loadResult.ts';
import type { Preview, Read } from '../../worker/importApi.ts';
import { keepAsSpare, startAnalysisWorker } from '../state/analysisClient.ts';
import { showAudit } from '../state/audit.ts';
import { openDocument, sameWork, setText, undo, useDocument } from '../state/document.ts';
import { whenCurrent } from '../state/engine.ts';
import { newestWins } from '../state/newestWins.ts';
import { noticeOfChange } from '../state/notices.ts';
import { sleep } from '../state/sleep.ts';
import { seek } from '../state/playback.ts';
import { useView } from '../state/view.ts';
import { callWorker } from '../state/workerClient.ts';
import { listOf } from '../wording/amounts.ts';
import { closeImport, type ImportSource } from './importRequest.ts';

export interface JobState {
  /** From 0 to 1, until the first preview. */
  readonly progress: number;
  /** Null until the files have been read. */
  readonly read: Read | null;
  readonly choices: ImportChoices;
  /** The last one that worked. */
  readonly preview: Preview | null;
  readonly errors: readonly Problem[];
  readonly taking: boolean;
}

/** Reading takes about this share of the time, and the first preview the rest. */
const READING = 0.7;

/** Past this many characters, an audit that began at once would hold the board up on two cores. */
const LARGE_TEXT = 3_000_000;

export const NOT_STARTED: JobState = {
  progress: 0,
  read: null,
  choices: { mode: 'add' },
  preview: null,
  errors: [],
  taking: false,
};

export type ImportJob = ReturnType<typeof startImport>;

/** Reads files in a worker of their own, which goes on to audit them. The document changes only in `take`, and as one undo step. */
export function startImport({ files, pasted }: ImportSource, show: (change: Partial<JobState>) => void) {
  const worker = startAnalysisWorker();
  const { text: current, work, origin } = useDocument.getState();
  const untouchedExample = origin.builtIn && sameWork(work, origin.work);
  let choices = NOT_STARTED.choices;
  let previewed = Promise.resolve();
  let ready = false;
  let taken = false;

  const fail = ({ message }: Error) => show({ errors: [{ file: '', line: 0, path: '', message }], taking: false });

  const preview = newestWins(async () => {
    ready = false;
    const report = proxy((share: number) => show({ progress: READING + (1 - READING) * share }));
    const result = await worker.call(async (api) => api.preview(choices, report));
    show(result.ok ? { preview: result, errors: [] } : { errors: result.errors });
    ready = result.ok;
  });

  function choose(change: Partial<ImportChoices>): void {
    show({ choices: (choices = { ...choices, ...change }) });
    previewed = preview().catch(fail);
  }

  async function read(): Promise<void> {
    const report = proxy((share: number) => show({ progress: READING * share }));
    const result = await worker.call(async (api) => api.read(current ?? '', files, report));
    if (!result.ok) return show({ errors: result.errors });
    show({ read: result });
    choose({ mode: untouchedExample ? 'replace' : result.suggestedMode });
  }

  async function take(): Promise<void> {
    show({ taking: true });
    await previewed;
    if (!ready) return show({ taking: false });
    const { text, story, time, workload } = await worker.call((api) => api.take());
    taken = true;
    keepAsSpare(worker);
    closeImport();
    // A large text is slow to receive, and as slow to send on.
    await sleep();
    const name = pasted === undefined ? listOf(files.map((file) => file.name)) : undefined;
    if (choices.mode === 'replace') openDocument(text, time, { name });
    else setText(text);
    const notify = noticeOfChange();
    seek(time);
    const isLarge = text.length > LARGE_TEXT;
    if (!story && !isLarge) showAudit();
    await whenCurrent();
    await sleep();
    if (useDocument.getState().text !== text) return;
    if (!story && isLarge) showAudit();
    if (workload) useView.setState({ workload, selection: workload, namespace: null });
    const moment = time > 0 ? `${formatDuration(time)}, where the new pods have settled` : 'the start';
    notify(
      `Imported, and paused at ${moment}.`,
      text === current ? {} : { action: { label: 'Undo the import', run: undo } },
    );
  }

  function end(): void {
    if (!taken) worker.end();
  }

  void callWorker((api) => api.fetchAllParts());
  read().catch(fail);
  return { choose, take: () => void take().catch(fail), end };
}
