import type { Action } from '../../kube/scenario.ts';
import type { Millis } from '../../kube/time.ts';

/** A gesture, as a change to the text. */
export type Edit =
  /** Something done at the playhead: an event, or at time 0 a change to the written-out object where there is one. */
  | { readonly type: 'act'; readonly action: Exclude<Action, { type: 'apply' }> }
  | { readonly type: 'moveEvent'; readonly index: number; readonly at: Millis }
  | { readonly type: 'removeEvent'; readonly index: number };
