import { MINUTE } from '../kube/time.ts';
import type { Context } from './context.ts';
import type { KarpenterState } from './state.ts';

type EventKind = keyof KarpenterState['muted'];
type Text = string | (() => string);

const MUTED_FOR = new Map([
  ['FailedScheduling', 5 * MINUTE],
  ['Unconsolidatable', 15 * MINUTE],
]);

/** An event is muted for a while per object and reason, whatever its text. It is not repeated while nothing changes. */
export function say(context: Context, kind: EventKind, name: string, reason: string, text: Text): void {
  if (isMuted(context, kind, name, reason)) return;
  const { cluster, state } = context;
  const { now, version } = cluster;
  let muted = state.muted[kind].get(name);
  if (!muted) state.muted[kind].set(name, (muted = new Map()));
  const last = muted.get(reason);
  const said = last?.version === version ? last.messages : [];
  const message = typeof text === 'string' ? text : text();
  if (said.includes(message)) return;
  muted.set(reason, { until: now + (MUTED_FOR.get(reason) ?? 2 * MINUTE), version, messages: [...said, message] });
  cluster.event('karpenter', reason, `${kind}/${name}`, message);
}

/** The loop that asks runs again when the mute ends. */
export function isMuted({ cluster, clock, state }: Context, kind: EventKind, name: string, reason: string): boolean {
  const until = state.muted[kind].get(name)?.get(reason)?.until ?? 0;
  if (until > cluster.now) clock.wakeAt(until);
  return until > cluster.now;
}

export function sayOfNode(context: Context, name: string, reason: string, text: Text): void {
  say(context, 'Node', name, reason, text);
  say(context, 'NodeClaim', name, reason, text);
}
