import type { Watcher } from '../cluster/cluster.ts';
import { isDaemon, type Pod } from '../cluster/pod.ts';
import { isNodeClass } from '../kube/cloud.ts';
import { NODE_POOL } from '../kube/labels.ts';
import { SECOND } from '../kube/time.ts';
import { markUnconsolidated, type Context } from './context.ts';
import { isProvisionable } from './pods.ts';
import { trigger } from './provisioning/batching.ts';

const POD_EVENT_INTERVAL = 10 * SECOND;

/** A pod that is bound, ends or begins to terminate restarts its node's `consolidateAfter`, at most once in 10 s. */
function notePodEvent({ cluster, state }: Context, before: Pod | undefined, after: Pod | undefined): void {
  const liveOn = (pod: Pod | undefined) => (pod && pod.deletedAt === null && !isDaemon(pod) ? pod.node : null);
  if (liveOn(before) === liveOn(after)) return;
  for (const name of [liveOn(before), liveOn(after)]) {
    const claim = name !== null && state.claims.get(name);
    if (!claim || cluster.now < claim.nextPodEventFrom) continue;
    claim.lastPodEvent = cluster.now;
    claim.nextPodEventFrom = cluster.now + POD_EVENT_INTERVAL;
  }
}

export function watcherOf(context: Context): Watcher {
  const { cluster, state } = context;
  const idle = () => state.claims.size === 0 && cluster.objects.count('NodePool') === 0;
  return {
    pod(before, after) {
      if (before && !after) {
        state.solveOfPod.delete(before.key);
        state.muted.Pod.delete(before.key);
      }
      if (idle()) return;
      if (after && isProvisionable(after)) trigger(context, after.key);
      if (!after || (before?.node ?? null) !== after.node) markUnconsolidated(context);
      notePodEvent(context, before, after);
    },
    node(before, after) {
      const node = after ?? before;
      if (!node || idle()) return;
      if (!before || !after || before.labels !== after.labels) markUnconsolidated(context);
      if (node.labels.has(NODE_POOL) || state.claims.has(node.name)) state.changedNodes.add(node.name);
    },
    object(before, after) {
      const { kind = '' } = after ?? before ?? {};
      const ofPool = kind === 'NodePool' || isNodeClass({ kind });
      if (ofPool) state.poolsChanged = true;
      if (ofPool || kind === 'InstanceType') markUnconsolidated(context);
    },
  };
}
