import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { runTasks, type Runner } from '../core/analysis/runner.ts';
import { sharingRunner, type Helper } from '../core/analysis/sharingRunner.ts';
import { counted } from '../core/analysis/words.ts';
import { interruptible, interruptionPoint } from './interruption.ts';
import type { ThreadRequest } from './taskThread.ts';
import { showProgress } from './terminal.ts';

/** Each holds a copy of the cluster. */
const MAX_THREADS = 7;

/** Answers in order. Null stands for a failure, such as a want of memory: this thread then does the work itself. */
export type Thread = (request: ThreadRequest) => Promise<unknown>;

function startThread(): Thread {
  const thread = new Worker(new URL('taskThread.js', import.meta.url));
  const waiting: ((answer: unknown) => void)[] = [];
  let hasFailed = false;
  thread.on('message', (answer: unknown) => {
    waiting.shift()?.(answer);
    if (waiting.length === 0) thread.unref();
  });
  thread.on('error', () => {
    hasFailed = true;
    for (const resolve of waiting.splice(0)) resolve(null);
  });
  thread.unref();
  return (request) =>
    new Promise((resolve) => {
      if (hasFailed) return resolve(null);
      waiting.push(resolve);
      thread.ref();
      thread.postMessage(request);
    });
}

let started: Thread[] | undefined;

/** One for each core but this thread's. */
export const threads = (): readonly Thread[] =>
  (started ??= Array.from({ length: Math.min(MAX_THREADS, availableParallelism() - 1) }, startThread));

const here: typeof runTasks = (...tasks) => interruptible(() => runTasks(...tasks));

const helperOn =
  (thread: Thread): Helper =>
  async (...request) => {
    const tasks = request as Parameters<typeof runTasks>;
    return ((await thread({ tasks })) as unknown[] | null) ?? here(...tasks);
  };

/** Uses every core, or the threads that are `free`, and shows its progress on a terminal. */
export const threadedRunner = (free = threads, heading = () => ''): Runner =>
  sharingRunner({
    now: () => performance.now(),
    here,
    helpers: () => free().map(helperOn),
    nextTurn: interruptionPoint,
    report: ({ done, planned }) =>
      showProgress(heading() + (planned === null ? counted(done, 'run') : `${done} of ${counted(planned, 'run')}`)),
  });
