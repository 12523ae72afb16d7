import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { addTaint, removeTaint, setCordon } from '../../cluster/nodeOperations.ts';
import { podRef } from '../../cluster/pod.ts';
import { zoneOf } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import { isSilent, type Node } from '../../kube/node.ts';
import { NOT_READY, PRESSURE_TAINTS, taintOf, UNREACHABLE } from '../../kube/taints.ts';
import { SECOND, type Millis } from '../../kube/time.ts';
import { isDue, touch, wakeAt, type ControllerContext } from '../context.ts';
import type { Outage } from '../state.ts';

const MONITOR_PERIOD = 5 * SECOND;

/** The first check at which the last heartbeat, taken to be at the moment of failure, is too old. */
export function unreachableAt({ cluster }: ControllerContext, silentSince: Millis): Millis {
  const grace = (cluster.settings.behaviours.longerNodeGracePeriod ? 50 : 40) * SECOND;
  return Math.ceil((silentSince + grace) / MONITOR_PERIOD) * MONITOR_PERIOD;
}

export const conditionTaintKey = ({ condition }: Node): string => (condition === 'Unknown' ? UNREACHABLE : NOT_READY);

export const activeOutages = ({ cluster, state }: ControllerContext): Outage[] =>
  state.outages.filter(({ until }) => until > cluster.now);

export const affects = ({ zone, node }: Outage, { name, labels }: Node): boolean =>
  zone === null ? node === name : zone === zoneOf(labels);

export function startOutage(context: ControllerContext, outage: Outage): void {
  context.state.outages = [...activeOutages(context), outage];
  for (const info of context.cluster.nodes) if (affects(outage, info.node)) followOutages(context, info);
}

/** A node that joins a dead zone, or is moved there, falls silent too; one that was silent in the text stays so. */
function followOutages(context: ControllerContext, { node, name }: NodeInfo): void {
  const { cluster, state } = context;
  const outages = activeOutages(context).filter((outage) => affects(outage, node));
  for (const { until } of outages) wakeAt(context, until, 'node', name);
  if (outages.length > 0 && !isSilent(node)) {
    state.silenced.add(name);
    cluster.updateNode(name, { silentSince: cluster.now });
    cluster.event('skewlab', 'Silent', refOf(node), `Node ${name} stops reporting`);
  } else if (outages.length === 0 && state.silenced.delete(name)) {
    const recovery = node.condition === 'Unknown' ? { condition: 'Ready' as const, conditionSince: cluster.now } : {};
    cluster.updateNode(name, { silentSince: null, ...recovery });
    if (node.condition !== 'Unknown') cluster.event('skewlab', 'Reporting', refOf(node), `Node ${name} reports again`);
  }
}

function markDown(context: ControllerContext, info: NodeInfo): void {
  const { cluster, state } = context;
  const { name, node } = info;
  const key = conditionTaintKey(node);
  const otherKey = key === UNREACHABLE ? NOT_READY : UNREACHABLE;
  if (node.taints.some((taint) => taint.key === otherKey && taint.effect === 'NoExecute'))
    addTaint(cluster, name, taintOf(key, 'NoExecute'));
  removeTaint(cluster, name, otherKey);
  addTaint(cluster, name, taintOf(key, 'NoSchedule'));
  if (state.down.has(name)) return;
  state.down.add(name);
  touch(context, 'zones', '');
  cluster.event('node-controller', 'NodeNotReady', refOf(node), `Node ${name} status is now: NodeNotReady`);
  for (const pod of info.pods.filter(({ readySince }) => readySince !== null)) {
    state.unreadied.add(pod.key);
    cluster.updatePod(pod.key, { readySince: null });
    cluster.event('node-controller', 'NodeNotReady', podRef(pod), 'Node is not ready');
  }
}

function markUp(context: ControllerContext, { name, node, pods }: NodeInfo): void {
  const { cluster, state } = context;
  if (!state.down.delete(name)) return;
  touch(context, 'zones', '');
  cluster.event('kubelet', 'NodeReady', refOf(node), `Node ${name} status is now: NodeReady`);
  removeTaint(cluster, name, UNREACHABLE);
  removeTaint(cluster, name, NOT_READY);
  for (const { key, deletedAt } of pods.slice())
    if (state.unreadied.delete(key) && deletedAt === null) cluster.updatePod(key, { readySince: cluster.now });
}

export function syncNode(context: ControllerContext, name: string): void {
  const { cluster, state } = context;
  const info = cluster.node(name);
  if (!info) return;
  if (state.outages.length > 0) followOutages(context, info);
  const { silentSince, condition, unschedulable } = info.node;
  if (unschedulable) setCordon(cluster, name, true);
  for (const [pressure, key] of PRESSURE_TAINTS) {
    const holds = info.node.pressures[pressure];
    if (holds) addTaint(cluster, name, taintOf(key, 'NoSchedule'));
    else if (holds === false) removeTaint(cluster, name, key, 'NoSchedule');
  }
  if (
    silentSince !== null &&
    condition !== 'Unknown' &&
    isDue(context, unreachableAt(context, silentSince), 'node', name)
  )
    cluster.updateNode(name, { condition: 'Unknown', conditionSince: cluster.now });
  if (info.node.condition === 'Ready') markUp(context, info);
  else markDown(context, info);
}
