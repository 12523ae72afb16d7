import { podRef, type Pod } from '../../cluster/pod.ts';
import { ownerRefOf } from '../../kube/meta.ts';
import { isOutOfService, isSilent } from '../../kube/node.ts';
import { crashes, STARTUP_ANNOTATION, type PodTiming } from '../../kube/pod.ts';
import { MINUTE, NEVER, parseDuration, SECOND, type Millis } from '../../kube/time.ts';
import { isDue, type ControllerContext } from '../context.ts';
import { attachedSince } from '../storage/attachments.ts';

const COLLECTOR_PERIOD = 20 * SECOND;
const QUARANTINE = 40 * SECOND;
const FIRST_BACKOFF = 10 * SECOND;
const LONGEST_BACKOFF = 5 * MINUTE;

/** The pod garbage collector notices a missing node on its next run, and waits out a quarantine before it deletes. */
const collectedAt = (missingSince: Millis) =>
  (Math.floor(missingSince / COLLECTOR_PERIOD) + 1) * COLLECTOR_PERIOD + QUARANTINE;

/** A pod that crashes is restarted after a wait that doubles, up to five minutes. */
export function restartsOf(pod: Pod, now: Millis): number {
  let { restarts } = pod;
  let left = crashes(pod) && pod.startedAt !== null ? now - Math.max(0, pod.startedAt) : 0;
  for (let wait = FIRST_BACKOFF; wait < LONGEST_BACKOFF; wait *= 2, restarts++) if ((left -= wait) < 0) return restarts;
  return restarts + Math.floor(left / LONGEST_BACKOFF);
}

function timingOf({ cluster: { settings, objects } }: ControllerContext, pod: Pod): PodTiming | null {
  if (settings.podTiming === 'fixed') return null;
  const owner = pod.written ? objects.find(ownerRefOf(pod) ?? '') : undefined;
  return (
    pod.spec.timing ?? (owner && 'template' in owner && 'spec' in owner.template ? owner.template.spec.timing : null)
  );
}

function startupOf({ cluster }: ControllerContext, { annotations }: Pod): Millis {
  const written = annotations.get(STARTUP_ANNOTATION);
  if (written === undefined) return cluster.settings.podStartup;
  return written === 'never' ? NEVER : (parseDuration(written) ?? cluster.settings.podStartup);
}

/** What next happens to a pod that has a node, if nothing else changes. `at` is `NEVER` when it is stuck. */
export function kubeletStep(
  context: ControllerContext,
  pod: Pod,
): { step: 'start' | 'stop' | 'collect'; at: Millis } | null {
  const { cluster, state } = context;
  if (pod.node === null) return null;
  const node = cluster.node(pod.node)?.node;
  if (!node)
    return { step: 'collect', at: collectedAt(Math.max(state.deletedNodes.get(pod.node) ?? 0, pod.boundAt ?? 0)) };
  const workingSince = isSilent(node) ? NEVER : (state.backAt.get(node.name) ?? 0);
  if (pod.deletedAt !== null) {
    if (isOutOfService(node)) return { step: 'stop', at: cluster.now };
    const shutdown = Math.min(
      cluster.settings.podShutdown + (timingOf(context, pod)?.preStop ?? 0),
      pod.spec.gracePeriod,
    );
    // With no grace period the API server does not wait for the kubelet.
    return {
      step: 'stop',
      at: pod.spec.gracePeriod === 0 ? pod.deletedAt : Math.max(pod.deletedAt, workingSince) + shutdown,
    };
  }
  if (pod.startedAt !== null) return null;
  const from =
    node.condition === 'Ready' ? Math.max(pod.boundAt ?? 0, workingSince, attachedSince(context, pod)) : NEVER;
  return { step: 'start', at: from + startupOf(context, pod) + (timingOf(context, pod)?.probes ?? 0) };
}

export function syncKubelet(context: ControllerContext, key: string): void {
  const { cluster } = context;
  const pod = cluster.pods.get(key);
  const next = pod && kubeletStep(context, pod);
  if (!next || !isDue(context, next.at, 'kubelet', key)) return;
  if (next.step === 'collect')
    cluster.event('skewlab', 'Collected', podRef(pod), `Removed, because its node ${pod.node} does not exist`);
  if (next.step === 'start')
    cluster.updatePod(key, { startedAt: cluster.now, readySince: crashes(pod) ? null : cluster.now });
  else cluster.removePod(key);
}
