import type { Millis } from '../kube/time.ts';

/**
 * A program in the cluster. It is built from the cluster and, when a run resumes from a checkpoint, from a
 * structured clone of its earlier `state`; the resumed run must then go on exactly as the original did.
 * Its constructor changes nothing in the cluster. The objects of time 0 arrive later, through its watchers.
 */
export interface Actor<State = unknown> {
  /** All that it remembers, timers included, as plain data that names pods and nodes by key. */
  readonly state: State;
  /** The first step of an instant. */
  fireTimers?(): void;
  /** Does what is due now. It is called again and again until the cluster stops changing, so it must be cheap when idle. */
  reconcile(): void;
  /** When it next has work even if nothing else changes; `NEVER` if it has none. Returning now asks for another turn in this instant. */
  nextWake(): Millis;
}
