import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { countsAsDaemon } from '../../cluster/pod.ts';
import type { AutoscalerFlags } from '../../kube/flags.ts';
import type { Node } from '../../kube/node.ts';
import { amountOf } from '../../kube/resources.ts';
import { TO_BE_DELETED } from '../../kube/taints.ts';
import { MINUTE, SECOND } from '../../kube/time.ts';
import type { Loop } from '../context.ts';
import { countsAsReady, gpuIn, SCALE_DOWN_DISABLED, thresholdFlagOf } from '../marks.ts';
import { isStuckTerminating, type Rules } from './blockingPods.ts';
import type { Utilization, Verdict } from './verdict.ts';

const DELETION_TIME = 5 * MINUTE;

function usageOf(rules: Rules, flags: AutoscalerFlags, info: NodeInfo, resource: string) {
  const withoutDaemons = flags['ignore-daemonsets-utilization'];
  let requested = info.requested(resource);
  let allocatable = amountOf(info.node.allocatable, resource);
  for (const pod of withoutDaemons || info.terminating > 0 ? info.pods : []) {
    const ignored = withoutDaemons && countsAsDaemon(pod);
    if (ignored) allocatable -= amountOf(pod.spec.requests, resource);
    if (ignored || isStuckTerminating(rules, pod)) requested -= amountOf(pod.spec.requests, resource);
  }
  return { requested, allocatable, share: allocatable > 0 ? requested / allocatable : 0 };
}

/** `flags` are those of the node's group. */
export function utilizationOf(rules: Rules, flags: AutoscalerFlags, info: NodeInfo): Utilization {
  const gpu = gpuIn(info.node.allocatable);
  if (gpu) {
    const { requested, allocatable, share } = usageOf(rules, flags, info, gpu);
    return { cpu: 0, memory: 0, gpu: share, resource: gpu, requested, allocatable, share };
  }
  const cpu = usageOf(rules, flags, info, 'cpu');
  const memory = usageOf(rules, flags, info, 'memory');
  const resource = cpu.share > memory.share ? 'cpu' : 'memory';
  const { requested, allocatable, share } = resource === 'cpu' ? cpu : memory;
  return { cpu: cpu.share, memory: memory.share, gpu: 0, resource, requested, allocatable, share };
}

/** The taint's value is the date on which it was set, in seconds. */
function isBeingDeleted({ cluster, clock, state }: Loop, node: Node): boolean {
  if (state.deletions.has(node.name)) return true;
  const date = Number(node.taints.find(({ key }) => key === TO_BE_DELETED)?.value);
  return date >= 0 && !clock.hasReached(date * SECOND - cluster.settings.startTime + DELETION_TIME);
}

/** The candidate and eligibility stages. A node with no reason goes on to the simulation. */
export function screen(loop: Loop, info: NodeInfo): Verdict {
  const { node } = info;
  const group = loop.groupOf.get(node.name);
  if (!group) return { reason: 'NotAutoscaled' };
  if (group.target <= group.minSize) return { reason: 'NodeGroupMinSizeReached' };
  const remembered = loop.state.remembered.get(node.name);
  if (remembered) return remembered;
  if (isBeingDeleted(loop, node)) return { reason: 'CurrentlyBeingDeleted' };
  if (node.annotations.get(SCALE_DOWN_DISABLED) === 'true') return { reason: 'ScaleDownDisabledAnnotation' };
  if (!countsAsReady(node) && !loop.flags['scale-down-unready-enabled']) return { reason: 'ScaleDownUnreadyDisabled' };
  const utilization = utilizationOf(loop, group.flags, info);
  return {
    reason: utilization.share > group.flags[thresholdFlagOf(node)] ? 'NotUnderutilized' : null,
    utilization,
  };
}
