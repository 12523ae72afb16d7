import { proxy, wrap, type Remote } from 'comlink';
import type { AnalysisApi, AnalysisName, AnalysisOptions, AnalysisResult } from '../../worker/analysisWorker.ts';
import type { Progress } from '../../worker/parallelRunner.ts';

/** A worker beside the board's, so that the page goes on meanwhile and a cancel loses nothing. */
export interface AnalysisWorker {
  /** Rejects if the worker dies, and never settles once it has been ended. */
  call<Result>(work: (api: Remote<AnalysisApi>) => Promise<Result>): Promise<Result>;
  end(): void;
}

export function startAnalysisWorker(): AnalysisWorker {
  const worker = new Worker(new URL('../../worker/analysisWorker.ts', import.meta.url), { type: 'module' });
  const api = wrap<AnalysisApi>(worker);
  const crash = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => reject(new Error('The worker stopped before it had an answer.'))),
  );
  crash.catch(() => {});
  return { call: (work) => Promise.race([work(api), crash]), end: () => worker.terminate() };
}

/** Kept warm between questions. */
let spare: AnalysisWorker | null = null;

/** Gives the next question to a worker that has already read its text. */
export function keepAsSpare(worker: AnalysisWorker): void {
  spare?.end();
  spare = worker;
}

/** An abort ends the worker, which stops even a run that would never return. */
export async function withAnalysisWorker<Result>(
  work: (api: Remote<AnalysisApi>) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const worker = spare ?? startAnalysisWorker();
  spare = null;
  const end = () => worker.end();
  signal?.addEventListener('abort', end);
  try {
    const result = await worker.call(work);
    if (spare || signal?.aborted) end();
    else spare = worker;
    return result;
  } catch (error) {
    end();
    throw error;
  } finally {
    signal?.removeEventListener('abort', end);
  }
}

export function analyse<Name extends AnalysisName>(
  name: Name,
  text: string,
  options: AnalysisOptions<Name>,
  report: (progress: Progress) => void,
  signal: AbortSignal,
) {
  return withAnalysisWorker((api) => api.analyse(name, text, options, proxy(report)), signal) as Promise<
    AnalysisResult<Name>
  >;
}
