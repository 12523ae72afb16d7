import { proxy, wrap, type Remote } from 'comlink';
import type { AnalysisApi, AnalysisName, AnalysisOptions, AnalysisResult } from '../../worker/analysisWorker.ts';
import type { Progress } from '../../worker/parallelRunner.ts';

export interface AnalysisWorker {
  readonly api: Remote<AnalysisApi>;
  /** Rejects if the worker dies. */
  readonly crash: Promise<never>;
  end(): void;
}

export function startAnalysisWorker(): AnalysisWorker {
  const worker = new Worker(new URL('../../worker/analysisWorker.ts', import.meta.url), { type: 'module' });
  const crash = new Promise<never>((_, reject) =>
    worker.addEventListener('error', () => reject(new Error('The worker stopped before it had an answer.'))),
  );
  crash.catch(() => {});
  return { api: wrap<AnalysisApi>(worker), crash, end: () => worker.terminate() };
}

/** Kept warm between questions. The board's worker is never borrowed, so the board stays quick meanwhile. */
let spare: AnalysisWorker | null = null;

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
    const result = await Promise.race([work(worker.api), worker.crash]);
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
