import { wrap, type Remote } from 'comlink';
import { runTasks, type Runner, type TaskInput, type TaskName, type TaskResult } from '../core/analysis/runner.ts';

export interface Progress {
  readonly done: number;
  /** Null for a search, whose length is not known. */
  readonly planned: number | null;
}

interface TaskWorker {
  runTasks(text: string, task: TaskName, inputs: readonly unknown[]): unknown[];
}

/** Other workers take a while to start and to warm up, so they join only a batch that will last this long. */
const WORTH_SHARING_MS = 400;
const CHUNK_MS = 40;
const MAX_HELPERS = 5;

let helpers: Remote<TaskWorker>[] | null = null;

/** Copies of this very worker, which end when it does. */
function startHelpers(): Remote<TaskWorker>[] {
  const count = Math.min(MAX_HELPERS, navigator.hardwareConcurrency - 1);
  return (helpers ??= Array.from({ length: count }, () =>
    wrap<TaskWorker>(new Worker(location.href, { type: 'module' })),
  ));
}

function nextTurn(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

export function parallelRunner(report: (progress: Progress) => void): Runner {
  let progress: Progress = { done: 0, planned: null };
  let reportedAt = 0;
  const count = (runs: number) => {
    progress = { ...progress, done: progress.done + runs };
    if (performance.now() - reportedAt < 100) return;
    reportedAt = performance.now();
    report(progress);
  };

  async function run<Name extends TaskName>(
    text: string,
    task: Name,
    inputs: readonly TaskInput<Name>[],
  ): Promise<TaskResult<Name>[]> {
    const results: TaskResult<Name>[] = [];
    let next = 0;
    let msEach = CHUNK_MS;
    const doChunk = async (work: (chunk: readonly TaskInput<Name>[]) => unknown[] | Promise<unknown[]>) => {
      const from = next;
      next += Math.ceil(CHUNK_MS / msEach);
      const done = (await work(inputs.slice(from, next))) as TaskResult<Name>[];
      done.forEach((result, index) => (results[from + index] = result));
      count(done.length);
      return done.length;
    };
    const help = async (helper: Remote<TaskWorker>) => {
      while (next < inputs.length) await doChunk((chunk) => helper.runTasks(text, task, chunk));
    };
    let helping: Promise<unknown> | null = null;
    while (next < inputs.length) {
      const started = performance.now();
      const runs = await doChunk((chunk) => runTasks(text, task, chunk));
      msEach = Math.max(0.1, (performance.now() - started) / runs);
      if ((inputs.length - next) * msEach > WORTH_SHARING_MS) helping ??= Promise.all(startHelpers().map(help));
      if (helping) await nextTurn();
    }
    await helping;
    return results;
  }

  return { run, plan: (planned) => void (progress = { ...progress, planned }) };
}
