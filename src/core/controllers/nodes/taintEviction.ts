import { isMirror, podRef, type Pod } from '../../cluster/pod.ts';
import { deletePod } from '../../cluster/podOperations.ts';
import { toleratesTaint, type Taint } from '../../kube/taints.ts';
import { NEVER, type Millis } from '../../kube/time.ts';
import { isDue, type ControllerContext } from '../context.ts';

export const evicts = ({ effect }: Taint): boolean => effect === 'NoExecute';

/** How long a pod may stay under these taints. For each, the first toleration that matches decides. */
export function toleranceOf({ spec }: Pod, taints: readonly Taint[]): Millis {
  let shortest = NEVER;
  for (const taint of taints.filter(evicts)) {
    const toleration = spec.tolerations.find((candidate) => toleratesTaint(candidate, taint));
    shortest = Math.min(shortest, toleration ? (toleration.lasts ?? NEVER) : 0);
  }
  return Math.max(0, shortest);
}

/** A countdown that has begun goes on when the taints change, unless the pod may now stay for ever or not at all. */
export function syncTaintEviction(context: ControllerContext, key: string): void {
  const { cluster, state } = context;
  const pod = cluster.pods.get(key);
  const node = pod && cluster.node(pod.node)?.node;
  if (!pod || !node || pod.deletedAt !== null || isMirror(pod)) return;
  const tell = (message: string) =>
    cluster.event('taint-eviction-controller', 'TaintManagerEviction', podRef(pod), message);
  const tolerance = toleranceOf(pod, node.taints);
  if (tolerance === NEVER) {
    if (state.evictions.delete(key)) tell(`Cancelling deletion of Pod ${key}`);
    return;
  }
  const at = tolerance === 0 ? cluster.now : (state.evictions.get(key) ?? cluster.now + tolerance);
  state.evictions.set(key, at);
  if (!isDue(context, at, 'taints', key)) return;
  tell(`Marking for deletion Pod ${key}`);
  deletePod(cluster, key);
}
