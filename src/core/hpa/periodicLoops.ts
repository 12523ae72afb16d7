import type { Cluster } from '../cluster/cluster.ts';
import { nextTick } from '../cluster/skipping.ts';
import type { Ref } from '../kube/meta.ts';
import { NEVER, type Millis } from '../kube/time.ts';

/** A loop that runs at `origin` and then once a period. */
export interface PeriodicLoop {
  readonly origin: Millis;
  readonly period: Millis;
  /** Its next turn that is not skipped. */
  dueAt: Millis;
}

/** A program's loops, one for each of its objects. Each is woken only by what it reads, and not by every change. */
export interface Loops<Each extends PeriodicLoop> {
  readonly byObject: Map<Ref, Each>;
  /** The last instant in which the loops had their turn, whether they took it or skipped it. */
  turnAt: Millis;
  /** No loop is due before this. */
  dueAt: Millis;
}

export const newLoops = <Each extends PeriodicLoop>(): Loops<Each> => ({
  byObject: new Map(),
  turnAt: -1,
  dueAt: NEVER,
});

/** The loop's first turn at or after `time`. */
export const turnFrom = ({ origin, period }: PeriodicLoop, time: Millis): Millis => nextTick(origin, period, time);

/** Something that the loop reads has changed, so its next turn is not skipped. */
export function wake(loops: Loops<PeriodicLoop>, loop: PeriodicLoop, now: Millis): void {
  loop.dueAt = Math.min(loop.dueAt, turnFrom(loop, Math.max(now, loops.turnAt + 1)));
  loops.dueAt = Math.min(loops.dueAt, loop.dueAt);
}

/** Runs the loops that are due. `run` returns the time until which further turns would only repeat this one. */
export function runDue<Each extends PeriodicLoop>(
  { now, skipping }: Cluster,
  loops: Loops<Each>,
  run: (loop: Each, ref: Ref) => Millis,
): void {
  loops.turnAt = now;
  if (loops.dueAt > now) return;
  loops.dueAt = NEVER;
  for (const [ref, loop] of loops.byObject) {
    if (loop.dueAt <= now) {
      loop.dueAt = NEVER;
      const quietUntil = run(loop, ref);
      loop.dueAt = Math.min(loop.dueAt, turnFrom(loop, Math.max(now + 1, skipping ? quietUntil : now)));
    }
    loops.dueAt = Math.min(loops.dueAt, loop.dueAt);
  }
}
