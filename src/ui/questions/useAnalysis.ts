import { useEffect, useState } from 'react';
import type { AnalysisName, AnalysisOptions, AnalysisResult } from '../../worker/analysisWorker.ts';
import type { Progress } from '../../worker/parallelRunner.ts';
import { useRun } from '../state/run.ts';
import { analyse } from '../state/analysisClient.ts';

type Status<Result> =
  | { readonly status: 'running'; readonly progress: Progress }
  | { readonly status: 'done'; readonly result: Result }
  | { readonly status: 'stopped'; readonly message: string };

export type Analysis<Result> = Status<Result> & { readonly cancel: () => void; readonly retry: () => void };

interface Asked {
  readonly text: string;
  readonly options: string;
  readonly state: Status<unknown>;
}

const STARTING = { status: 'running', progress: { done: 0, planned: null } } as const;

/** The last answer to each question, so that coming back to it costs nothing. */
const answered = new Map<AnalysisName, Asked>();

/** Puts a question to a text, by default the last good one, and again whenever that or the options change. */
export function useAnalysis<Name extends AnalysisName>(
  name: Name,
  wanted: AnalysisOptions<Name>,
  about?: string,
): Analysis<AnalysisResult<Name>> {
  const text = useRun(({ goodText }) => about ?? goodText);
  const options = JSON.stringify(wanted);
  const [latest, setLatest] = useState<Asked | null>(null);
  const { state } = [latest, answered.get(name)].find((asked) => asked?.text === text && asked.options === options) ?? {
    state: STARTING,
  };
  const running = state.status === 'running';

  useEffect(() => {
    if (!running) return;
    const controller = new AbortController();
    const show = (next: Status<unknown>) => {
      if (next.status === 'done') answered.set(name, { text, options, state: next });
      if (!controller.signal.aborted) setLatest({ text, options, state: next });
    };
    analyse(
      name,
      text,
      JSON.parse(options) as AnalysisOptions<Name>,
      (progress) => show({ status: 'running', progress }),
      controller.signal,
    ).then(
      (result) => {
        show({ status: 'done', result });
        // Progress comes by another channel, and a late report must not undo the answer.
        controller.abort();
      },
      (error: Error) => show({ status: 'stopped', message: error.message }),
    );
    return () => controller.abort();
  }, [name, text, options, running]);

  return {
    ...(state as Status<AnalysisResult<Name>>),
    cancel: () => setLatest({ text, options, state: { status: 'stopped', message: 'Cancelled.' } }),
    retry: () => setLatest({ text, options, state: STARTING }),
  };
}
