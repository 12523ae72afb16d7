import { parentPort } from 'node:worker_threads';
import type { findFixes } from '../core/analysis/fixes/search.ts';
import { RUN_HERE, runTasks } from '../core/analysis/runner.ts';

export type ThreadRequest =
  | { readonly tasks: Parameters<typeof runTasks> }
  | { readonly text: string; readonly search: Parameters<typeof findFixes>[1] };

async function answer(request: ThreadRequest): Promise<unknown> {
  if ('tasks' in request) return runTasks(...request.tasks);
  return (await import('../core/analysis/fixes/search.ts')).findFixes(request.text, request.search, RUN_HERE);
}

// Null stands for a failure, which the main thread repeats so that it is reported as its own.
let last: Promise<unknown> = Promise.resolve();
parentPort?.on('message', (request: ThreadRequest) => {
  last = last
    .then(() => answer(request))
    .catch(() => null)
    .then((result) => parentPort?.postMessage(result));
});
