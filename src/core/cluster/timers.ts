import { NEVER, type Millis } from '../kube/time.ts';

/** Timers as plain data: what falls due at each time, in the order set. A timer is never cancelled; check it when it fires. */
export interface Timers<Payload> {
  /** Distinct times, latest first. */
  readonly times: Millis[];
  readonly due: Map<Millis, Payload[]>;
}

export const newTimers = <Payload>(): Timers<Payload> => ({ times: [], due: new Map() });

export function setTimer<Payload>({ times, due }: Timers<Payload>, at: Millis, payload: Payload): void {
  if (at === NEVER) return;
  const waiting = due.get(at);
  if (waiting) {
    waiting.push(payload);
    return;
  }
  due.set(at, [payload]);
  times.splice(times.findLastIndex((time) => time > at) + 1, 0, at);
}

export const nextTimer = ({ times }: Timers<unknown>): Millis => times.at(-1) ?? NEVER;

/** Removes and returns all that is due by `now`. */
export function takeDue<Payload>(timers: Timers<Payload>, now: Millis): Payload[] {
  let taken: Payload[] = [];
  for (let at = nextTimer(timers); at <= now; at = nextTimer(timers)) {
    taken = taken.concat(timers.due.get(at) ?? []);
    timers.due.delete(at);
    timers.times.pop();
  }
  return taken;
}
