import { wrap, type Remote } from 'comlink';
import { create } from 'zustand';
import type { WorkerApi } from '../../worker/worker.ts';

/** The call's worker was replaced before it answered. */
export class Interrupted extends Error {}

/** After this long without an answer the page says that it is working, and offers to cancel. */
const SLOW_MS = 700;

export const useWorkerStatus = create<{ slow: boolean; restarts: number; crashed: boolean }>(() => ({
  slow: false,
  restarts: 0,
  crashed: false,
}));

const waiting = new Set<(reason: Error) => void>();
let slowTimer: ReturnType<typeof setTimeout> | undefined;

function spawn() {
  const worker = new Worker(new URL('../../worker/worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', () => restartWorker(true));
  return { worker, api: wrap<WorkerApi>(worker) };
}

let current: ReturnType<typeof spawn> | null = null;

function watchForSlowness(): void {
  clearTimeout(slowTimer);
  if (useWorkerStatus.getState().slow) useWorkerStatus.setState({ slow: false });
  if (waiting.size > 0) slowTimer = setTimeout(() => useWorkerStatus.setState({ slow: true }), SLOW_MS);
}

/** Ends whatever the worker is doing, even an endless loop. The next call starts a new one. */
export function restartWorker(crashed: boolean): void {
  current?.worker.terminate();
  current = null;
  for (const reject of waiting) reject(new Interrupted());
  waiting.clear();
  watchForSlowness();
  useWorkerStatus.setState(({ restarts }) => ({ restarts: restarts + 1, crashed }));
}

/** Every call to the worker goes through here, so that none outlives a restart. */
export function callWorker<Result>(call: (api: Remote<WorkerApi>) => Promise<Result>): Promise<Result> {
  const { api } = (current ??= spawn());
  return new Promise((resolve, reject) => {
    waiting.add(reject);
    if (waiting.size === 1) watchForSlowness();
    void call(api)
      .then(resolve, reject)
      .finally(() => {
        waiting.delete(reject);
        watchForSlowness();
      });
  });
}
