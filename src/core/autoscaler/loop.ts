import { deleteInstances, deleteOverdue, mendTarget, updateClusterState } from './clusterState.ts';
import type { AutoscalingContext, Loop } from './context.ts';
import { forgetOldEvents, statusEvent } from './events.ts';
import { tooManyUnready } from './health.ts';
import { removeUnneeded, updateSoftTaints } from './scaleDown/removal.ts';
import { findUnneeded } from './scaleDown/unneeded.ts';
import { podsNeedingHelp, unschedulablePods } from './scaleUp/pendingPods.ts';
import { growToMinimum, planScaleUp, scaleUp, type ScaleUpPlan } from './scaleUp/scaleUp.ts';
import { takeSnapshot } from './snapshot.ts';
import { startLoop } from './readiness.ts';
import { rememberTemplate } from './templates.ts';

function haltsAsUnhealthy(loop: Loop): boolean {
  const { state, flags, unreadyNodes: unready, nodes } = loop;
  state.halted = tooManyUnready(flags, unready, nodes.length) ? { unready, total: nodes.length } : null;
  if (!state.halted) return false;
  for (const name of state.unneeded.keys()) state.verdicts.delete(name);
  state.unneeded.clear();
  statusEvent(loop, 'ClusterUnhealthy', 'Cluster is unhealthy');
  return true;
}

/** Plans the scale-up and finds the unneeded nodes, on a snapshot that is then thrown away. */
function planOnSnapshot(loop: Loop): ScaleUpPlan {
  const unschedulable = unschedulablePods(loop);
  return loop.cluster.trial(() => {
    const snapshot = takeSnapshot(loop);
    const plan = planScaleUp(loop, podsNeedingHelp(loop, snapshot, unschedulable));
    if (loop.flags['scale-down-enabled']) findUnneeded(loop, snapshot);
    return plan;
  });
}

/** One loop. Returns whether it had a request accepted or began a deletion. */
export function runLoop(context: AutoscalingContext): boolean {
  context.observer?.loopBegan?.();
  forgetOldEvents(context);
  const loop = startLoop(context);
  const { groups, flags } = loop;
  for (const group of groups) rememberTemplate(loop, group);
  for (const group of groups) updateClusterState(loop, group);
  for (const group of groups) deleteOverdue(loop, group);
  if (haltsAsUnhealthy(loop)) return false;
  for (const group of groups) deleteInstances(loop, group, group.failed);
  if (groups.filter((group) => mendTarget(loop, group)).length > 0) return false;

  const plan = planOnSnapshot(loop);
  const grew = scaleUp(loop, plan);
  const shrank = plan.type !== 'awaitMorePods' && removeUnneeded(loop);
  if (!shrank) updateSoftTaints(loop);
  const grewToMinimum = flags['enforce-node-group-min-size'] && growToMinimum(loop);
  return grew || shrank || grewToMinimum;
}
