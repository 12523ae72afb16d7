import { evictPod } from '../../cluster/budgets.ts';
import { isDaemon, isMirror, podRef, type Pod } from '../../cluster/pod.ts';
import { nextTick } from '../../cluster/skipping.ts';
import { SECOND, type Millis } from '../../kube/time.ts';
import { isDue, type ControllerContext } from '../context.ts';
import type { Drain, EvictionFailure } from '../state.ts';

const RETRY = 5 * SECOND;

/** Retries fall every 5 s from the start of the drain. One that could only be refused again is skipped. */
function nextAttempt({ since, triedAt }: Drain, now: Millis): Millis {
  const tick = nextTick(since, RETRY, now);
  return tick === triedAt ? tick + RETRY : tick;
}

/** As `kubectl drain --ignore-daemonsets --delete-emptydir-data --force`, on nodes that are already cordoned. */
export function startDrain(context: ControllerContext, [name, ...later]: readonly string[]): void {
  if (name === undefined) return;
  const info = context.cluster.node(name);
  if (!info?.node.unschedulable) return startDrain(context, later);
  const { pods } = info;
  const leaving = pods.filter((pod) => !isDaemon(pod) && !isMirror(pod));
  context.state.drains.set(name, {
    since: context.cluster.now,
    triedAt: null,
    failed: false,
    later,
    pods: new Map(leaving.map(({ key, serial }) => [key, { serial, refusal: null }])),
  });
  syncDrain(context, name);
}

const errorOf = ({ name, namespace }: Pod, { message, final }: EvictionFailure) =>
  `error when evicting pods/"${name}" -n "${namespace}"${final ? '' : ' (will retry after 5s)'}: ${message}`;

/** Returns the refusal, if any. The words are those that kubectl prints. */
function attemptEviction(
  { cluster }: ControllerContext,
  pod: Pod,
  last: EvictionFailure | null,
): EvictionFailure | null {
  const refusal = evictPod(cluster, pod);
  if (refusal === null) cluster.event('kubectl', 'Evicted', podRef(pod), `evicting pod ${pod.key}`);
  else if (refusal.message !== last?.message)
    cluster.event('kubectl', 'EvictionRefused', podRef(pod), errorOf(pod, refusal));
  return refusal && { message: refusal.message, final: refusal.final };
}

/** kubectl waits for every other pod, reports those that it gave up on, and goes on to the next node. */
function finishDrain(context: ControllerContext, node: string, drain: Drain): void {
  const { cluster, state } = context;
  const errors = [...drain.pods].flatMap(([key, { refusal }]) =>
    refusal?.final ? errorOf(cluster.pods.get(key) as Pod, refusal) : [],
  );
  if (errors.length < drain.pods.size) return;
  if (errors.length === 0) state.drains.delete(node);
  if (drain.failed) return;
  drain.failed = errors.length > 0;
  const error = errors.length > 1 ? `[${errors.join(', ')}]` : errors[0];
  const [reason, message] = error
    ? ['DrainFailed', `unable to drain node "${node}" due to error: ${error}`]
    : ['Drained', `node/${node} drained`];
  if (cluster.node(node)) cluster.event('kubectl', reason, `Node/${node}`, message);
  startDrain(context, drain.later);
}

export function syncDrain(context: ControllerContext, node: string): void {
  const { cluster, state } = context;
  const drain = state.drains.get(node);
  if (!drain) return;
  if (!cluster.node(node)) drain.pods.clear();
  let attempts: boolean | undefined;
  for (const [key, entry] of drain.pods) {
    const pod = cluster.pods.get(key);
    if (pod?.serial !== entry.serial || pod.node !== node) drain.pods.delete(key);
    else if (entry.refusal?.final) continue;
    else if (pod.deletedAt !== null) entry.refusal = null;
    else if ((attempts ??= isDue(context, nextAttempt(drain, cluster.now), 'drain', node)))
      entry.refusal = attemptEviction(context, pod, entry.refusal);
  }
  if (attempts) drain.triedAt = cluster.now;
  finishDrain(context, node, drain);
}
