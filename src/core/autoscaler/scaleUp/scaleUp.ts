import type { Pod } from '../../cluster/pod.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { compareText } from '../../kube/order.ts';
import { askCloud, type Loop } from '../context.ts';
import { podEvent, statusEvent } from '../events.ts';
import { recordFailure } from '../health.ts';
import type { LoopObserver } from '../observer.ts';
import { addNodes, roomForNodes, roomForResources, totalsWithUpcoming } from '../limits.ts';
import { startDelay } from '../scaleDown/delays.ts';
import { templateOf } from '../templates.ts';
import type { Increase } from './balance.ts';
import type { Bundle } from './bundles.ts';
import { decide, type Decision } from './decision.ts';
import { awaitsMorePods, pastScaleUpDelay, setAside } from './pendingPods.ts';
import { skipMessage, skipOf } from './skip.ts';

export interface ScaleUpObserver extends LoopObserver {
  decided?(decision: Decision): void;
}

export type ScaleUpPlan =
  | { readonly type: 'nothing' | 'awaitMorePods' }
  | { readonly type: 'atLimit'; readonly pods: readonly Pod[] }
  | { readonly type: 'decided'; readonly decision: Decision };

const NOT_TRIGGERED = "pod didn't trigger scale-up:";

export function planScaleUp(loop: Loop, needingHelp: readonly Pod[]): ScaleUpPlan {
  const pods = pastScaleUpDelay(loop, needingHelp);
  if (pods.length === 0) return { type: 'nothing' };
  const limit = loop.flags['max-nodes-total'];
  if (limit > 0 && loop.readyNodes >= limit) {
    setAside(loop, pods, { type: 'maxNodesTotal', limit });
    return { type: 'atLimit', pods };
  }
  const tooNew = awaitsMorePods(loop, pods);
  if (tooNew) {
    setAside(loop, pods, tooNew);
    return { type: 'awaitMorePods' };
  }
  const decision = decide(loop, pods);
  const observer: ScaleUpObserver | null = loop.observer;
  observer?.decided?.(decision);
  return { type: 'decided', decision };
}

/** Returns whether the cloud accepted. */
function request(loop: Loop, { group, from, to }: Increase): boolean {
  const { cloud, cluster, clock } = loop;
  const { id, memory } = group;
  const change = `${to} instead of ${from} (max: ${group.maxSize})`;
  statusEvent(loop, 'ScaledUpGroup', `Scale-up: setting group ${id} size to ${change}`);
  cluster.note({ type: 'request', group: id, count: to - from });
  memory.askedAt = clock.now;
  const refusal = askCloud(loop, () => cloud.increaseSize(id, to - from));
  if (refusal !== null) {
    statusEvent(loop, 'FailedToScaleUpGroup', `Scale-up failed for group ${id}: ${refusal}`);
    recordFailure(loop, group, { errorClass: 'Other', errorCode: 'cloudProviderError', message: refusal });
    return false;
  }
  group.target = to;
  memory.request = { count: (memory.request?.count ?? 0) + to - from, at: clock.now };
  startDelay(loop, id, 'add');
  statusEvent(loop, 'ScaledUpGroup', `Scale-up: group ${id} size set to ${change}`);
  return true;
}

function tellUnhelped(loop: Loop, { bundles, skipped, candidates }: Decision): void {
  const skips = skipped.map(({ skip }) => skipMessage(skip));
  const messageFor = (bundle: Bundle) => {
    const reasons = [...skips, ...candidates.flatMap(({ refusals }) => refusals.get(bundle)?.reasons ?? [])];
    const groups = groupBy(reasons.map(withoutTaint).sort(compareText), (reason) => reason);
    return `${NOT_TRIGGERED} ${[...groups].map(([reason, { length }]) => `${length} ${reason}`).join(', ')}`;
  };
  for (const bundle of bundles) {
    if (candidates.some(({ refusals }) => !refusals.has(bundle))) continue;
    let message: string | undefined;
    for (const pod of bundle) podEvent(loop, pod, 'NotTriggerScaleUp', () => (message ??= messageFor(bundle)));
  }
}

/** The autoscaler is built with a later scheduler, whose message no longer names the taint. */
const withoutTaint = (reason: string) =>
  reason.startsWith('node(s) had untolerated taint') ? 'node(s) had untolerated taint(s)' : reason;

/** Carries the plan out. Returns whether the cloud accepted a request. */
export function scaleUp(loop: Loop, plan: ScaleUpPlan): boolean {
  if (plan.type === 'atLimit') {
    statusEvent(loop, 'MaxNodesTotalReached', `Max total nodes in cluster reached: ${loop.flags['max-nodes-total']}`);
    for (const pod of plan.pods)
      podEvent(loop, pod, 'NotTriggerScaleUp', `${NOT_TRIGGERED} max total nodes in cluster reached`);
  }
  if (plan.type !== 'decided') return false;
  const { choice } = plan.decision;
  if (!choice) {
    tellUnhelped(loop, plan.decision);
    return false;
  }
  loop.state.scaleUps++;
  const refusedAt = choice.increases.findIndex((increase) => !request(loop, increase));
  if (refusedAt >= 0) return refusedAt > 0;
  const sizes = choice.increases.map(({ group, from, to }) => `{${group.id} ${from}->${to} (max: ${group.maxSize})}`);
  const message = `pod triggered scale-up: [${sizes.join(' ')}]`;
  for (const pod of choice.winner.pods) podEvent(loop, pod, 'TriggeredScaleUp', message);
  return true;
}

/** Returns whether the cloud accepted a request. */
export function growToMinimum(loop: Loop): boolean {
  const small = loop.groups.filter(({ target, minSize }) => target < minSize);
  if (small.length === 0) return false;
  const totals = totalsWithUpcoming(loop);
  let accepted = false;
  for (const group of small) {
    if (skipOf(loop, group, totals)) continue;
    const template = templateOf(loop, group);
    const { target: from, minSize } = group;
    const count = Math.min(minSize - from, roomForNodes(loop, totals), roomForResources(loop, totals, template));
    if (count === 0 || !request(loop, { group, from, to: from + count })) continue;
    addNodes(totals, template, count);
    accepted = true;
  }
  return accepted;
}
