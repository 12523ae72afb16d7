import type { Millis } from '../../kube/time.ts';
import type { Simulation } from '../simulation.ts';

/** What a query has to work with. It returns plain data, and leaves the simulation as it found it. */
export interface QueryContext {
  /** The run at the playhead. */
  readonly simulation: Simulation;
  /** A fresh copy of the run that has played everything before `time`: attach an observer, then `runUntil(time)`. */
  justBefore(time: Millis): Simulation;
}
