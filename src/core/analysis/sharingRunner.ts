import { runTasks, type OnSome, type Runner, type TaskInput, type TaskName, type TaskResult } from './runner.ts';

export interface Progress {
  readonly done: number;
  /** Null for a search, whose length is not known. */
  readonly planned: number | null;
  /** The answer as far as it has come, for a question that streams. */
  readonly soFar?: unknown;
}

/** `runTasks`, on another thread. */
export type Helper = (text: string, task: TaskName, inputs: readonly unknown[]) => Promise<unknown[]>;

/** What a browser or Node provides. The clock decides only who does a run, and never its result. */
export interface ThreadHost {
  /** In milliseconds. */
  readonly now: () => number;
  /** Does runs on this thread. */
  readonly here?: typeof runTasks;
  /** Those that are free. The first call starts them. */
  readonly helpers: () => readonly Helper[];
  /** Yields to the event loop, so that the helpers' answers and Ctrl-C can arrive. */
  readonly nextTurn: () => Promise<unknown>;
  readonly report: (progress: Progress) => void;
}

/** Other threads take a while to start and to warm up, so they join only a question that will last this long. */
const WORTH_SHARING_MS = 400;
const CHUNK_MS = 40;
const REPORT_EVERY_MS = 100;

/**
 * Does runs here, and shares a long batch with other threads. Neighbouring inputs fork from the same checkpoint, so this
 * thread works from the front and the others from the back.
 */
export function sharingRunner({ now, here = runTasks, helpers, nextTurn, report }: ThreadHost): Runner {
  const askedAt = now();
  let progress: Progress = { done: 0, planned: null };
  let reportedAt = 0;
  const count = (runs: number) => {
    progress = { ...progress, done: progress.done + runs };
    if (now() - reportedAt < REPORT_EVERY_MS) return;
    reportedAt = now();
    report(progress);
  };

  async function run<Name extends TaskName>(
    text: string,
    task: Name,
    inputs: readonly TaskInput<Name>[],
    onSome?: OnSome<TaskResult<Name>>,
  ): Promise<TaskResult<Name>[]> {
    const results: TaskResult<Name>[] = [];
    let [front, back, msEach] = [0, inputs.length, CHUNK_MS];
    // Chunks shrink towards the end, so that no thread is left with work while the others have none.
    const chunkSize = () => Math.ceil(Math.min((back - front) / 6, CHUNK_MS / msEach));
    const keep = (from: number, done: readonly unknown[]) => {
      done.forEach((result, index) => (results[from + index] = result as TaskResult<Name>));
      onSome?.(() => results.filter(Boolean));
      count(done.length);
    };
    // Two chunks at a time, so that a helper has work while this thread is too busy to hand out more.
    const help = async (helper: Helper) => {
      while (front < back) {
        const [until, from] = [back, (back -= chunkSize())];
        keep(from, await helper(text, task, inputs.slice(from, until)));
      }
    };
    let helping: Promise<unknown> = Promise.resolve();
    let isShared = false;
    while (front < back) {
      if (now() - askedAt > REPORT_EVERY_MS) await nextTurn();
      if (front === back) break;
      const [started, from, until] = [now(), front, (front += chunkSize())];
      const expected = started - askedAt + (from > 0 ? (back - from) * msEach : 0);
      if (!isShared && front < back && expected > WORTH_SHARING_MS) {
        const free = helpers();
        [isShared, helping] = [true, Promise.all([...free, ...(back - front > 2 * free.length ? free : [])].map(help))];
        // Its failure is met below, after this thread's own runs.
        helping.catch(() => {});
      }
      keep(from, here(text, task, inputs.slice(from, until)));
      msEach = Math.max(0.1, (now() - started) / (until - from));
    }
    await helping;
    return results;
  }

  return { run, plan: (planned) => void (progress = { done: 0, planned }) };
}
