import { setImmediate } from 'node:timers/promises';
import { createContext, Script } from 'node:vm';

/** As a shell reports a command that Ctrl-C ended. */
const INTERRUPTED = 130;

class Interruption extends Error {}

let isInterrupted = false;
let listen = () => {};
let sandbox: { work?: () => unknown } | undefined;
const call = new Script('work()');

/** A signal's listener waits for the event loop, which a long run never reaches. Ctrl-C breaks this work off at once. */
export function interruptible<Result>(work: () => Result): Result {
  if (isInterrupted) throw new Interruption();
  // A listener that came during the work would take the signal from it.
  listen();
  sandbox ??= createContext();
  sandbox.work = work;
  try {
    return call.runInContext(sandbox, { breakOnSigint: true, displayErrors: false }) as Result;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_INTERRUPTED') throw error;
    isInterrupted = true;
    throw new Interruption();
  }
}

/** Lets Ctrl-C in, for work that must not be broken off just anywhere. */
export async function interruptionPoint(): Promise<void> {
  // The first turn may be past the loop's look at signals.
  await setImmediate();
  await setImmediate();
  if (isInterrupted) throw new Interruption();
}

/** Takes a way to make the answer as far as it has come. It may be called after any run has been broken off. */
export type SoFar<Answer> = (make: () => Answer) => void;

/** The answer, or after Ctrl-C as much of it as `work` has told of, if any. */
export async function untilInterrupted<Answer>(
  work: (soFar: SoFar<Answer>) => Answer | Promise<Answer>,
): Promise<{ answer: Answer; interrupted?: never } | { answer: Answer | undefined; interrupted: true }> {
  let latest: (() => Answer) | undefined;
  let onSignal = () => {};
  const signalled = new Promise<never>((_, reject) => {
    onSignal = () => {
      isInterrupted = true;
      reject(new Interruption());
    };
  });
  // Until then, the signal ends the process as usual.
  listen = () => {
    listen = () => {};
    process.once('SIGINT', onSignal);
  };
  const soFar: SoFar<Answer> = (make) => {
    listen();
    latest = make;
  };
  try {
    return { answer: await Promise.race([signalled, work(soFar)]) };
  } catch (error) {
    if (!(error instanceof Interruption)) throw error;
    return { answer: latest?.(), interrupted: true };
  } finally {
    listen = () => {};
    process.off('SIGINT', onSignal);
  }
}

/** Ends the process once its output is written, since other threads are still at work. */
export const exitInterrupted = (): Promise<never> =>
  new Promise(() => process.stdout.write('', () => process.exit(INTERRUPTED)));
