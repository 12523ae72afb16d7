import { NEVER, type Millis } from '../kube/time.ts';

/**
 * A loop asks every question about time here, and the clock keeps the first moment at which an answer would change.
 * Until then, in an unchanged cluster, further loops would repeat this one and can be skipped.
 */
export class LoopClock {
  readonly now: Millis;
  quietUntil: Millis = NEVER;

  constructor(now: Millis) {
    this.now = now;
  }

  hasReached(time: Millis): boolean {
    if (this.now >= time) return true;
    this.wakeAt(time);
    return false;
  }

  isAfter(time: Millis): boolean {
    return this.hasReached(time + 1);
  }

  wakeAt(time: Millis): void {
    this.quietUntil = Math.min(this.quietUntil, time);
  }

  /** This loop changed something that the next one reads. */
  needNextLoop(): void {
    this.wakeAt(this.now);
  }
}
