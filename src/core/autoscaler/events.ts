import type { Ref } from '../kube/meta.ts';
import { MINUTE } from '../kube/time.ts';
import type { AutoscalingContext } from './context.ts';

const STATUS = 'ConfigMap/kube-system/cluster-autoscaler-status';
const REPEAT_AFTER = 5 * MINUTE;

/** A function is called only for an event that is not held back as a repeat. */
type Text = string | (() => string);

function send(
  { cluster, state, clock }: AutoscalingContext,
  key: string,
  reason: string,
  object: Ref,
  message: Text,
): void {
  const last = state.sent.get(key);
  if (last !== undefined && !clock.hasReached(last + REPEAT_AFTER)) return;
  state.sent.delete(key);
  state.sent.set(key, clock.now);
  clock.wakeAt(clock.now + REPEAT_AFTER);
  cluster.event('cluster-autoscaler', reason, object, typeof message === 'string' ? message : message());
}

export function statusEvent(context: AutoscalingContext, reason: string, message: string): void {
  send(context, `${reason} ${message}`, reason, STATUS, message);
}

export function nodeEvent(context: AutoscalingContext, node: string, reason: string, message: string): void {
  send(context, `${reason} Node/${node}`, reason, `Node/${node}`, message);
}

/** By namespace and name, which a pod shares with its copy in the snapshot. */
export function podEvent(
  context: AutoscalingContext,
  { namespace, name }: { namespace: string; name: string },
  reason: string,
  message: Text,
): void {
  const object = `Pod/${namespace}/${name}`;
  send(context, `${reason} ${object}`, reason, object, message);
}

export function forgetOldEvents({ state, clock }: AutoscalingContext): void {
  for (const [key, time] of state.sent) {
    if (time + REPEAT_AFTER > clock.now) return;
    state.sent.delete(key);
  }
}
