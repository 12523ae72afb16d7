import { evictionRefusal } from '../../cluster/budgets.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { addTaint, removeTaint, setCordon } from '../../cluster/nodeOperations.ts';
import { isTerminating, type Pod } from '../../cluster/pod.ts';
import { deletePod } from '../../cluster/podOperations.ts';
import { taintOf, TO_BE_DELETED } from '../../kube/taints.ts';
import { SECOND } from '../../kube/time.ts';
import { askCloud, type AutoscalingContext } from '../context.ts';
import { nodeEvent, podEvent, statusEvent } from '../events.ts';
import { isExpendable } from '../snapshot.ts';
import type { Deletion } from '../state.ts';
import { podsToMove, RemainingBudgets } from './blockingPods.ts';
import { startDelay } from './delays.ts';
import type { PodMove, Utilization } from './verdict.ts';

const EVICTION_RETRY = 10 * SECOND;
const LOOK_AGAIN = 5 * SECOND;
const SHUTDOWN_HEADROOM = 30 * SECOND;

export const taintDate = ({ cluster }: AutoscalingContext): string =>
  String(Math.floor((cluster.settings.startTime + cluster.now) / SECOND));

/** As Go prints a float. */
const goFloat = (value: number) =>
  value > 0 && value < 1e-4 ? value.toExponential().replace(/e-(\d)$/, 'e-0$1') : String(value);

const describe = ({ cpu, memory, gpu, resource, share }: Utilization) =>
  `{${goFloat(cpu)} ${goFloat(memory)} ${goFloat(gpu)} 0 ${resource} ${goFloat(share)}}`;

export function beginDeletion(
  context: AutoscalingContext,
  name: string,
  { group, moves, utilization }: { group: string; moves: readonly PodMove[]; utilization: Utilization },
): void {
  const { cluster, flags, state } = context;
  const { now } = cluster;
  const drain = moves.length > 0;
  if (flags['cordon-node-before-terminating']) setCordon(cluster, name, true);
  addTaint(cluster, name, taintOf(TO_BE_DELETED, 'NoSchedule', taintDate(context)));
  nodeEvent(context, name, 'ScaleDown', 'marked the node as toBeDeleted/unschedulable');
  if (drain) {
    const pods = moves.map(({ pod }) => pod.split('/')[1]).join(',');
    const text = `Scale-down: removing node ${name}, utilization: ${describe(utilization)}, pods to reschedule: ${pods}`;
    statusEvent(context, 'ScaleDown', text);
  } else statusEvent(context, 'ScaleDownEmpty', `Scale-down: removing empty node "${name}"`);
  const nextStepAt = now + flags['node-delete-delay-after-taint'];
  state.deletions.set(name, { group, drain, since: now, phase: 'tainted', phaseSince: now, nextStepAt, pods: [] });
  startDelay(context, group, 'delete');
}

function abort(context: AutoscalingContext, name: string, { group, drain }: Deletion, error: string): void {
  const { cluster, flags, state } = context;
  const failed = drain ? 'failed to drain and delete node' : 'failed to delete empty node';
  nodeEvent(context, name, 'ScaleDownFailed', `${failed}: ${error}`);
  removeTaint(cluster, name, TO_BE_DELETED);
  if (flags['cordon-node-before-terminating']) setCordon(cluster, name, false);
  state.deletions.delete(name);
  startDelay(context, group, 'failure');
}

function enter({ cluster }: AutoscalingContext, deletion: Deletion, phase: Deletion['phase']): null {
  deletion.phase = phase;
  deletion.phaseSince = cluster.now;
  return null;
}

function podsLeft({ cluster }: AutoscalingContext, { name }: NodeInfo, { pods }: Deletion): Pod[] {
  return pods.flatMap(({ key, serial }) => {
    const pod = cluster.pods.get(key);
    return pod?.serial === serial && pod.node === name ? [pod] : [];
  });
}

/** A phase of a deletion. It returns the error that ends the deletion, or null. */
type Step = (context: AutoscalingContext, info: NodeInfo, deletion: Deletion) => string | null;

const checkPodsAgain: Step = (context, { name, pods }, deletion) => {
  const counted = pods.filter((pod) => !isExpendable(context, pod));
  const { block, moving } = podsToMove(context, counted, new RemainingBudgets(context.cluster));
  if (block) return `pod ${block.pod} blocks the drain: ${block.reason}`;
  if (!deletion.drain && moving.length > 0) return `failed to delete empty node "${name}", new pods scheduled`;
  deletion.pods = moving.map(({ key, serial }) => ({ key, serial }));
  for (const pod of moving) podEvent(context, pod, 'ScaleDown', 'deleting pod for node scale down');
  return enter(context, deletion, 'evicting');
};

function evict({ cluster, flags }: AutoscalingContext, pod: Pod): boolean {
  if (evictionRefusal(cluster, pod)) return false;
  const gracePeriod = flags['max-graceful-termination-sec'] * SECOND;
  if (gracePeriod < pod.spec.gracePeriod) cluster.updatePod(pod.key, { spec: { ...pod.spec, gracePeriod } });
  deletePod(cluster, pod.key);
  return true;
}

const evictPods: Step = (context, info, deletion) => {
  const { cluster, flags } = context;
  const staying = podsLeft(context, info, deletion).filter((pod) => !isTerminating(pod));
  const late = cluster.now > deletion.phaseSince && cluster.now >= deletion.phaseSince + flags['max-pod-eviction-time'];
  const refused = late ? staying : staying.filter((pod) => !evict(context, pod));
  if (refused.length === 0) return enter(context, deletion, 'waiting');
  deletion.nextStepAt = cluster.now + EVICTION_RETRY;
  if (!late) return null;
  for (const pod of refused) podEvent(context, pod, 'ScaleDownFailed', 'failed to delete pod for ScaleDown');
  const errors = refused.map(({ key }) => `failed to evict pod ${key} within allowed timeout`);
  return `Failed to drain node /${info.name}, due to following errors: [${errors.join(' ')}]`;
};

const awaitPods: Step = (context, info, deletion) => {
  const { cluster, cloud, flags, state } = context;
  const { name, node } = info;
  if (podsLeft(context, info, deletion).length > 0) {
    const patience = flags['max-graceful-termination-sec'] * SECOND + SHUTDOWN_HEADROOM;
    deletion.nextStepAt = cluster.now + LOOK_AGAIN;
    const late = cluster.now >= deletion.phaseSince + patience;
    return late ? `Failed to drain node /${name}: pods remaining after timeout` : null;
  }
  const refusal = askCloud(context, () => cloud.deleteNodes(deletion.group, [node]));
  if (refusal !== null) return refusal;
  state.deletions.delete(name);
  if (deletion.drain) statusEvent(context, 'ScaleDown', `Scale-down: node ${name} removed with drain`);
  else statusEvent(context, 'ScaleDownEmpty', `Scale-down: empty node ${name} removed`);
  return null;
};

const STEPS = { tainted: checkPodsAgain, evicting: evictPods, waiting: awaitPods };

/** Deletions run beside the loops, on their own timers. */
export function advanceDeletions(context: AutoscalingContext): void {
  const { cluster, state } = context;
  for (const [name, deletion] of state.deletions) {
    const info = cluster.node(name);
    if (!info) state.deletions.delete(name);
    while (info && state.deletions.has(name) && deletion.nextStepAt <= cluster.now) {
      const error = STEPS[deletion.phase](context, info, deletion);
      if (error !== null) abort(context, name, deletion, error);
    }
  }
}
