import { group, rollup } from 'd3-array';
import { counted } from '../core/analysis/words.ts';
import { shownCauses, shownShare, shownTime, WAIT_CAUSES } from '../core/kube/shortfall.ts';
import { BETA_ZONE, ZONE } from '../core/kube/labels.ts';
import { compareNames } from '../core/kube/order.ts';
import { formatClock, formatDuration, SECOND } from '../core/kube/time.ts';
import type { RunReport } from '../core/simulation/report.ts';
import { table } from './layout.ts';
import { replacementTables } from './replacementTables.ts';

export interface RunDetail {
  readonly pods?: boolean;
  readonly events?: boolean;
}

type NodeRow = RunReport['nodes'][number];
type PodRow = RunReport['pods'][number];

const clock = (seconds: number): string => formatClock(seconds * SECOND);
const span = (seconds: number): string => formatDuration(Math.round(seconds * SECOND));
const zoneOfRow = ({ labels }: NodeRow): string | undefined => labels[ZONE] ?? labels[BETA_ZONE];
const workloadOf = ({ namespace, owner, name }: PodRow): string =>
  (owner ?? `Pod/${name}`).replace('/', namespace === 'default' ? '/' : `/${namespace}/`);

function headline({ time, seed, nodes, pods, costPerHour, unpricedNodes }: RunReport): string {
  const pending = pods.filter(({ phase }) => phase === 'Pending').length;
  const unknown = unpricedNodes > 0 ? `, without ${counted(unpricedNodes, 'node')} of unknown price` : '';
  const cost = costPerHour > 0 ? `, costing ${costPerHour} an hour${unknown}` : '';
  return `After ${span(time)} with seed ${seed}: ${counted(pods.length, 'pod')} (${pending} Pending) and ${counted(nodes.length, 'node')}${cost}.`;
}

function workloadTable({ nodes, pods, replicas }: RunReport): string[] {
  const zoneByNode = new Map(nodes.map((node) => [node.name, zoneOfRow(node)]));
  const zones = [...new Set(zoneByNode.values())].filter((zone) => zone !== undefined).sort(compareNames);
  const live = pods.filter(({ phase }) => phase !== 'Terminating');
  const wanted = new Map(Object.entries(replicas).map(([ref, count]) => [ref.replace('/default/', '/'), count]));
  const byWorkload = group(live, workloadOf);
  for (const [workload, count] of wanted) if (count > 0 && !byWorkload.has(workload)) byWorkload.set(workload, []);
  const rows = Array.from(byWorkload, ([workload, own]) => [
    workload,
    `${own.filter(({ ready }) => ready).length}/${Math.max(own.length, wanted.get(workload) ?? 0)}`,
    own.filter(({ node }) => node === null).length,
    ...zones.map((zone) => own.filter(({ node }) => node !== null && zoneByNode.get(node) === zone).length),
  ]);
  return table(['WORKLOAD', 'READY', 'PENDING', ...zones], rows);
}

function whyKept({ unremovable, disruption }: NodeRow): string | null {
  if (disruption) {
    const { stage, reason, blockingPod, until } = disruption;
    const deadline = until === null ? '' : `, until ${clock(until)}`;
    return `${stage === 'draining' ? 'draining: ' : ''}${reason}${blockingPod ? `, held by ${blockingPod}` : ''}${deadline}`;
  }
  if (!unremovable) return null;
  const { reason, blockingPod, blockingReason, until } = unremovable;
  const blocker = blockingPod ? ` (${blockingPod}: ${blockingReason})` : '';
  return `${reason}${blocker}${until === undefined ? '' : `, recheck at ${clock(until)}`}`;
}

function nodeTable({ nodes, pods }: RunReport): string[] {
  const podsByNode = group(pods, ({ node }) => node);
  const rows = nodes.map((node) => [
    node.name,
    zoneOfRow(node),
    node.group,
    `${node.ready ? 'Ready' : 'NotReady'}${node.cordoned ? ',SchedulingDisabled' : ''}`,
    podsByNode.get(node.name)?.length ?? 0,
    whyKept(node),
  ]);
  return table(['NODE', 'ZONE', 'GROUP', 'STATUS', 'PODS', 'KEPT BECAUSE'], rows);
}

function groupTable({ nodeGroups }: RunReport): string[] {
  const rows = nodeGroups.map(({ name, targetSize, backoffs }) => [
    name,
    targetSize,
    backoffs.map(({ from, until, errorCode }) => `${span(until - from)} at ${clock(from)} (${errorCode})`).join(', ') ||
      null,
  ]);
  return table(['NODE GROUP', 'TARGET', 'BACKOFFS'], rows);
}

function pendingTable({ pods }: RunReport): string[] {
  const pending = pods.filter(({ phase }) => phase === 'Pending');
  const counts = rollup(
    pending,
    ({ length }) => length,
    workloadOf,
    ({ message }) => message,
  );
  const rows = [...counts].flatMap(([workload, byMessage]) =>
    Array.from(byMessage, ([message, count]) => [workload, count, message]),
  );
  return table(['PENDING', 'PODS', 'WHY'], rows);
}

/** What an autoscaler last said of each workload's Pending pods, if it was that it adds no node. */
function noNodeTable({ pods, events }: RunReport): string[] {
  const said = events.filter(({ source }) => source === 'cluster-autoscaler' || source === 'karpenter');
  const lastWord = new Map(said.map((event) => [event.object, event]));
  const rows = pods.flatMap((pod) => {
    const event = pod.phase === 'Pending' ? lastWord.get(`Pod/${pod.namespace}/${pod.name}`) : undefined;
    return event && /^(NotTriggerScaleUp|FailedScheduling)$/.test(event.reason)
      ? [[workloadOf(pod), event.message] as const]
      : [];
  });
  return table(['NO NEW NODE FOR', 'WHY'], [...new Map(rows)]);
}

function loadTable({ load = [] }: RunReport): string[] {
  const rows = load.map(({ workload, metric, perPod, shortSeconds, worstShortfall, causes }) => [
    workload,
    metric,
    perPod ?? 'unknown: write perPod',
    shortSeconds === null ? null : formatDuration(shownTime(shortSeconds * SECOND)),
    worstShortfall === null ? null : shownShare(worstShortfall / 100),
    shownCauses(Object.fromEntries(Object.entries(causes).map(([cause, seconds]) => [cause, seconds * SECOND])))
      .sort(([, a], [, b]) => b - a)
      .map(([cause, time]) => `${WAIT_CAUSES[cause]} ${formatDuration(time)}`)
      .join(', ') || null,
  ]);
  return table(['LOAD ON', 'METRIC', 'A POD SERVES', 'SHORT FOR', 'WORST', 'BECAUSE OF'], rows);
}

const podTable = ({ pods }: RunReport): string[] =>
  table(
    ['POD', 'PHASE', 'NODE'],
    pods.map(({ namespace, name, phase, node }) => [`${namespace}/${name}`, phase, node]),
  );

const eventTable = (events: RunReport['events']): string[] =>
  table(
    ['TIME', 'SOURCE', 'REASON', 'OBJECT', 'MESSAGE'],
    events.map(({ time, source, reason, object, message }) => [clock(time), source, reason, object, message]),
  );

/** A written event that was skipped is always listed, since the run is then not the one that was asked for. */
export const describeRun = (report: RunReport, detail: RunDetail): string[] => [
  headline(report),
  ...workloadTable(report),
  ...nodeTable(report),
  ...groupTable(report),
  ...replacementTables(report.replacements),
  ...pendingTable(report),
  ...noNodeTable(report),
  ...report.explanations.flatMap(({ object, message }) => ['', `${object}: ${message}`]),
  ...loadTable(report),
  ...(detail.pods ? podTable(report) : []),
  ...eventTable(report.events.filter(({ reason }) => detail.events || reason === 'Skipped')),
];
