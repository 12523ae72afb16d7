import { wrap, type Remote } from 'comlink';
import type { ImportApi } from '../../worker/importWorker.ts';

export interface ImportWorker {
  /** Rejects if the worker dies, and never settles once it has been ended. */
  call<Result>(work: (api: Remote<ImportApi>) => Promise<Result>): Promise<Result>;
  end(): void;
}

/** The board's worker is never borrowed, so the page goes on meanwhile and a cancel loses nothing. */
export function startImportWorker(): ImportWorker {
  const worker = new Worker(new URL('../../worker/importWorker.ts', import.meta.url), { type: 'module' });
  const api = wrap<ImportApi>(worker);
  const crash = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => reject(new Error('The worker stopped before it had an answer.'))),
  );
  crash.catch(() => {});
  return { call: (work) => Promise.race([work(api), crash]), end: () => worker.terminate() };
}
