import type { Ref } from '../kube/meta.ts';
import { MINUTE, NEVER, type Millis } from '../kube/time.ts';
import type { Context } from './context.ts';

const MUTED_FOR = new Map([
  ['FailedScheduling', 5 * MINUTE],
  ['Unconsolidatable', 15 * MINUTE],
]);

export const nodeRef = (name: string): Ref => `Node/${name}`;
export const claimRef = (name: string): Ref => `NodeClaim/${name}`;

/** An event is muted for a while per object and reason, whatever its text. */
export function say(context: Context, object: Ref, reason: string, text: string | (() => string)): void {
  if (isMuted(context, object, reason)) return;
  const { cluster, state } = context;
  let muted = state.muted.get(object);
  if (!muted) state.muted.set(object, (muted = new Map()));
  const message = typeof text === 'string' ? text : text();
  muted.set(reason, { until: cluster.now + (MUTED_FOR.get(reason) ?? 2 * MINUTE), message });
  cluster.event('karpenter', reason, object, message);
}

export const isMuted = ({ cluster, state }: Context, object: Ref, reason: string): boolean =>
  (state.muted.get(object)?.get(reason)?.until ?? -1) > cluster.now;

export function sayOfNode(context: Context, name: string, reason: string, text: string | (() => string)): void {
  say(context, nodeRef(name), reason, text);
  say(context, claimRef(name), reason, text);
}

/** When a message that an earlier one hides can be said; `NEVER` if it was the last one said. */
export function audibleAt({ state }: Context, object: Ref, reason: string, message: string): Millis {
  const last = state.muted.get(object)?.get(reason);
  return last && last.message !== message ? last.until : NEVER;
}
