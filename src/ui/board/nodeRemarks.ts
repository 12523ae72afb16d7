import { Anchor, ArrowDownToLine, Fence, Hourglass, Tag, Timer, TriangleAlert, WifiOff } from 'lucide-react';
import { groupBy } from '../../core/kube/groupBy.ts';
import { withoutPrefix } from '../../core/kube/labels.ts';
import { describeTaint, type Taint } from '../../core/kube/taints.ts';
import type { NodeView, PodView } from '../../core/simulation/view/types.ts';
import { plural } from '../wording/amounts.ts';
import { shortCause } from '../wording/causes.ts';
import { keptBecause } from '../wording/scaleDown.ts';
import type { Remark } from './Remark.tsx';
import { ruleCount } from './podWords.ts';

/** The taints that other remarks already tell of. */
const TOLD_TAINTS =
  /^(node\.kubernetes\.io\/(unschedulable|not-ready|unreachable)|karpenter\.sh\/disrupted)$|ClusterAutoscaler$/;
/** True of most nodes most of the time, so not worth a line. */
const ORDINARY_REASONS = new Set(['NotUnderutilized', 'NotAutoscaled', 'NoNodeInfo']);

function healthRemark({ condition, silent }: NodeView): Remark | false {
  if (condition === 'Ready') return silent && { icon: WifiOff, tone: 'warn', text: 'Silent' };
  return { icon: WifiOff, tone: 'bad', text: condition === 'Unknown' ? 'Unreachable' : 'Not Ready' };
}

/** One remark for both, if the timer's label already says how the node is. */
function healthAndTimer(node: NodeView): (Remark | false)[] {
  const [health, { timer }] = [healthRemark(node), node];
  if (!timer) return [health];
  const wait = { text: timer.label, until: timer.until };
  if (health && timer.namesHealth) return [{ ...health, ...wait }];
  return [health, { icon: Timer, tone: 'warn', ...wait }];
}

const heldBy = (pod: string | null) => (pod === null ? '' : `, held by ${withoutPrefix(pod)}`);

function scaleDownRemark({ scaleDown }: NodeView): Remark | false {
  if (!scaleDown) return false;
  if (scaleDown.stage === 'draining')
    return { icon: ArrowDownToLine, tone: 'warn', text: `Draining${heldBy(scaleDown.pod) || ', to be removed'}` };
  if (scaleDown.stage === 'unneeded')
    return { icon: Hourglass, tone: 'accent', text: 'Unneeded', lead: 'goes in', until: scaleDown.removableAt };
  const { unremovable } = scaleDown;
  if (ORDINARY_REASONS.has(unremovable.reason)) return false;
  const text = `Kept: ${keptBecause(unremovable)}`;
  return { icon: Anchor, tone: 'plain', text, lead: 'recheck in', until: unremovable.until };
}

const DISRUPTION_LOOKS = {
  kept: { icon: Anchor, tone: 'plain', title: 'Kept', lead: 'recheck in' },
  candidate: { icon: Hourglass, tone: 'accent', title: 'Unneeded', lead: 'may go in' },
  draining: { icon: ArrowDownToLine, tone: 'warn', title: 'Draining', lead: 'time left' },
} as const;

function disruptionRemark({ disruption }: NodeView): Remark | false {
  if (!disruption) return false;
  const { title, ...look } = DISRUPTION_LOOKS[disruption.stage];
  return { ...look, text: `${title}: ${disruption.reason}${heldBy(disruption.pod)}`, until: disruption.until };
}

const taintRemark = (taint: Taint): Remark => ({ icon: Tag, tone: 'plain', text: `Taint ${describeTaint(taint)}` });

/** `verdicts` are the autoscalers' on the node, which a learner may have yet to predict. */
export function nodeRemarks(node: NodeView, verdicts = true): Remark[] {
  const { cordoned, taints } = node;
  const remarks: (Remark | false)[] = [
    ...healthAndTimer(node),
    cordoned && { icon: Fence, tone: 'warn', text: 'Cordoned' },
    verdicts && scaleDownRemark(node),
    verdicts && disruptionRemark(node),
    ...taints.filter(({ key }) => !TOLD_TAINTS.test(key)).map(taintRemark),
  ];
  return remarks.filter((remark) => !!remark);
}

/** Starting and stopping take seconds and show in the pod itself, so they earn no line. Nor does the node's own deadline. */
export function isRemarkable({ breaks, timer, phase }: PodView, node: NodeView): boolean {
  if (breaks.length > 0) return true;
  if (!timer) return false;
  return timer.until === null || timer.slow || (phase === 'Running' && timer.until !== node.timer?.until);
}

const unbroken = (text: string): string => text.replaceAll(' ', '\u00a0');
const lowerFirst = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);

function podRemark({ breaks, timer }: PodView): Remark {
  const causes = [...new Set(breaks.map((cause) => unbroken(shortCause(cause))))].join(', ');
  if (causes) return { icon: TriangleAlert, tone: 'bad', text: `breaks ${ruleCount(breaks)} (${causes})` };
  return { icon: Timer, tone: 'plain', text: lowerFirst(timer?.label ?? ''), until: timer?.until };
}

/** Pods with the same news share a line. */
export function podRemarks(pods: readonly PodView[]): Remark[] {
  const news = pods.map((pod) => ({ name: pod.name, remark: podRemark(pod) }));
  const lines = groupBy(news, ({ remark }) => `${remark.text} ${remark.until}`);
  return Array.from(lines.values(), ([{ name, remark }, ...rest]) => ({
    ...remark,
    text: `${rest.length === 0 ? name : plural(rest.length + 1, 'pod')}: ${remark.text}`,
  }));
}
