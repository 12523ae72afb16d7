import { changedPod, countsAsDaemon, isMirror, isTerminating, type Pod } from '../../cluster/pod.ts';
import { NO_RESOURCES } from '../../kube/resources.ts';
import { parseDuration, SECOND } from '../../kube/time.ts';
import type { Loop } from '../context.ts';
import { gpuIn } from '../marks.ts';
import type { PodOutcome } from '../observer.ts';
import { isExpendable, NodeSearch, type LoopSnapshot } from '../snapshot.ts';
import { bundlesOf, largestFirst } from './bundles.ts';

const SCALE_UP_DELAY = 'cluster-autoscaler.kubernetes.io/pod-scale-up-delay';
const BATCH_TIME = 2 * SECOND;
const GPU_BATCH_TIME = 30 * SECOND;

export function setAside({ observer }: Loop, pods: readonly Pod[], outcome: PodOutcome): void {
  if (observer) for (const pod of pods) observer.podSetAside?.(pod, outcome);
}

/** The pods that the scheduler gave up on. Read them before the snapshot lifts any others off their nodes. */
export const unschedulablePods = ({ cluster }: Loop): Pod[] =>
  cluster.pendingPods().filter(({ unschedulable }) => unschedulable !== null);

/** Stand-ins for the replacements of the pods that a drain has yet to evict. */
function addDrainCopies({ cluster, state }: Loop): Pod[] {
  const leaving = [...state.deletions]
    .flatMap(([node, { drain }]) => (drain && cluster.node(node)?.pods) || [])
    .filter((pod) => pod.owner && !isTerminating(pod) && !countsAsDaemon(pod) && !isMirror(pod));
  return leaving.map((pod) =>
    cluster.addPod(
      changedPod(pod, { key: `${pod.key}/copy`, serial: cluster.nextSerial(), node: null, readySince: null }),
    ),
  );
}

function reasonToIgnore(loop: Loop, pod: Pod): PodOutcome | null {
  if (isExpendable(loop, pod))
    return { type: 'expendable', priority: pod.spec.priority, cutoff: loop.flags['expendable-pods-priority-cutoff'] };
  const nominated = loop.cluster.node(pod.nominatedNode);
  if (nominated) return { type: 'nominated', node: nominated.name };
  return countsAsDaemon(pod) ? { type: 'daemon' } : null;
}

const fitsOn = ({ flags }: Loop, { expendable }: LoopSnapshot, node: string): PodOutcome => ({
  type: 'fits',
  node,
  expendable: expendable.get(node) ?? [],
  cutoff: flags['expendable-pods-priority-cutoff'],
});

/** Puts each waiting pod on any node of the snapshot that fits, and returns the rest. */
export function podsNeedingHelp(loop: Loop, snapshot: LoopSnapshot, unschedulable: readonly Pod[]): Pod[] {
  const { cluster } = loop;
  const waiting = [...unschedulable, ...addDrainCopies(loop)].filter((pod) => {
    const outcome = reasonToIgnore(loop, pod);
    if (outcome?.type === 'nominated') cluster.shift(pod, null, cluster.node(outcome.node) ?? null);
    if (outcome) setAside(loop, [pod], outcome);
    return !outcome;
  });
  if (waiting.length === 0) return [];

  const nodes = [...snapshot.real, ...snapshot.upcoming.keys()];
  // Within a priority the real order is chance. The estimate's order lets pods find the room that was bought for them.
  const bundles = largestFirst(bundlesOf(waiting), nodes.at(-1)?.node.allocatable ?? NO_RESOURCES);
  bundles.sort(([a], [b]) => b.spec.priority - a.spec.priority);
  return bundles.flatMap((bundle) => {
    const search = new NodeSearch(cluster, nodes, 'pack');
    for (const [index, pod] of bundle.entries()) {
      const info = search.find(pod);
      if (!info) return bundle.slice(index);
      cluster.shift(pod, null, info);
      const group = snapshot.upcoming.get(info);
      setAside(loop, [pod], group === undefined ? fitsOn(loop, snapshot, info.name) : { type: 'upcoming', group });
    }
    return [];
  });
}

export function pastScaleUpDelay(loop: Loop, pods: readonly Pod[]): Pod[] {
  return pods.filter((pod) => {
    // A pod can ask for a longer wait than the flag's, but not for a shorter one.
    const own = pod.annotations.get(SCALE_UP_DELAY);
    const delay = Math.max(loop.flags['new-pod-scale-up-delay'], (own && parseDuration(own)) || 0);
    const until = pod.createdAt + delay;
    if (delay === 0 || loop.clock.isAfter(until)) return true;
    setAside(loop, [pod], { type: 'tooNew', rule: 'delay', until });
    return false;
  });
}

/** While even the oldest pod is very young, more are probably on their way. */
export function awaitsMorePods({ clock }: Loop, pods: readonly Pod[]): PodOutcome | null {
  const oldest = (some: readonly Pod[]) => some.reduce((time, pod) => Math.min(time, pod.createdAt), Infinity);
  const until = oldest(pods) + BATCH_TIME;
  const gpuPods = pods.filter(({ spec }) => gpuIn(spec.requests));
  const gpuUntil = oldest(gpuPods) + GPU_BATCH_TIME;
  if (gpuPods.length > 0 && !clock.hasReached(gpuUntil)) return { type: 'tooNew', rule: 'gpu', until: gpuUntil };
  return clock.hasReached(until) ? null : { type: 'tooNew', rule: 'batch', until };
}
