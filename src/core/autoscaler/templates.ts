import type { Cluster } from '../cluster/cluster.ts';
import { daemonPodsFor } from '../cluster/daemons.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { changedPod, countsAsDaemon, isDaemon, isMirror, isTerminating, type Pod } from '../cluster/pod.ts';
import { HOSTNAME, labelsId, withLabels } from '../kube/labels.ts';
import { memoized } from '../kube/memoized.ts';
import { nodeFrom, type Node } from '../kube/node.ts';
import { tieBreak } from '../kube/order.ts';
import { DELETION_CANDIDATE, TO_BE_DELETED } from '../kube/taints.ts';
import { MINUTE } from '../kube/time.ts';
import type { AutoscalingContext, Group } from './context.ts';
import { countsAsReady, hasTaint } from './marks.ts';

const CONDITION_TAINT =
  /^node\.kubernetes\.io\/(not-ready|unreachable|unschedulable|network-unavailable|\w+-pressure)$/;

const lastingTaints = ({ taints }: Node) =>
  taints.filter(({ key }) => key !== TO_BE_DELETED && key !== DELETION_CANDIDATE && !CONDITION_TAINT.test(key));

const isSettled = ({ clock }: AutoscalingContext, node: Node) =>
  countsAsReady(node) &&
  !node.unschedulable &&
  !hasTaint(node, TO_BE_DELETED) &&
  clock.isAfter(node.conditionSince + MINUTE);

/** Equal for nodes whose copies would be alike. */
const shapeOf = memoized((node: Node) => {
  const labels = labelsId(withLabels(node.labels, [[HOSTNAME, '']]));
  return JSON.stringify([labels, lastingTaints(node), [...node.allocatable], [...node.capacity]]);
});

export function rememberTemplate(context: AutoscalingContext, group: Group): void {
  group.memory.template = group.nodes.find((node) => isSettled(context, node)) ?? group.memory.template;
}

/** This loop's template, then one node of each other shape that a later loop might draw. */
export function possibleTemplates(context: AutoscalingContext, group: Group): readonly [Node, ...Node[]] {
  if (group.templates) return group.templates;
  const { cluster, cloud, clock } = context;
  const settled = group.nodes.filter((node) => isSettled(context, node));
  const drawn =
    settled[tieBreak(cluster.settings.seed, group.id, String(clock.now)) % settled.length] ??
    group.memory.template ??
    cloud.templateNode(group.id);
  const others = new Map(settled.map((node) => [shapeOf(node), node]));
  others.delete(shapeOf(drawn));
  return (group.templates = [drawn, ...others.values()]);
}

/** The real program takes whichever settled node it lists first, so in a mixed group each loop can differ. */
export function templateOf(context: AutoscalingContext, group: Group): Node {
  const templates = possibleTemplates(context, group);
  if (templates.length > 1) context.clock.needNextLoop();
  return templates[0];
}

/** What the autoscaler expects on `copy`: DaemonSet pods, and the static and would-be DaemonSet pods of the template's own node. */
export function templatePods(cluster: Cluster, template: Node, copy = template): Pod[] {
  const copied = (cluster.node(template.name)?.pods ?? [])
    .filter((pod) => (isMirror(pod) || countsAsDaemon(pod)) && !isDaemon(pod) && !isTerminating(pod))
    .map((pod) =>
      changedPod(pod, { key: `${pod.key}/on-${copy.name}`, serial: cluster.nextSerial(), node: copy.name }),
    );
  return [...daemonPodsFor(cluster, copy), ...copied];
}

/** Adds a fresh node like `template`, with its DaemonSet pods. For use inside a trial. */
export function addCopyOf(cluster: Cluster, group: string, template: Node): NodeInfo {
  let name;
  do name = `template-node-for-${group}-${cluster.nextSerial()}`;
  while (cluster.node(name));
  const labels = withLabels(template.labels, [[HOSTNAME, name]]);
  const info = cluster.addNode(nodeFrom({ ...template, labels, taints: lastingTaints(template) }, name, cluster.now));
  for (const pod of templatePods(cluster, template, info.node)) cluster.shift(pod, null, info);
  return info;
}
