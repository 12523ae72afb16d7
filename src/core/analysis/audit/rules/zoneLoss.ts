import { addTaint } from '../../../cluster/nodeOperations.ts';
import { workloadRefOf, zoneOfPod } from '../../../cluster/ownership.ts';
import type { Pod } from '../../../cluster/pod.ts';
import { firstOfEach, groupBy } from '../../../kube/groupBy.ts';
import { zoneOf } from '../../../kube/labels.ts';
import { memoized } from '../../../kube/memoized.ts';
import { refOf } from '../../../kube/meta.ts';
import { groupNameOf } from '../../../kube/node.ts';
import { mayRunOn } from '../../../kube/pod.ts';
import { amountOf, sumResources } from '../../../kube/resources.ts';
import { taintOf, UNREACHABLE } from '../../../kube/taints.ts';
import { MINUTE, SECOND } from '../../../kube/time.ts';
import { hasGuessedBounds } from '../../../scenario/assemble/nodeGroups.ts';
import { growthMoves } from '../../fixes/growthMoves.ts';
import { batch, patch } from '../../fixes/move.ts';
import { looseningMoves } from '../../fixes/spreadMoves.ts';
import { obstacleOf, type Obstacle } from '../../obstacle.ts';
import { nodesOf, type Placement } from '../../placement.ts';
import { settle } from '../../settle.ts';
import { counted, listed, possessive } from '../../words.ts';
import { priorityOf } from '../../dependence.ts';
import { lossOf, type AuditContext, type Hit, type Rule } from '../rule.ts';

const EVICTED_AFTER = 6 * MINUTE;
const JUDGED_AFTER = 15 * MINUTE;
const TAINT_PACE = 10 * SECOND;

/** A workload's pods that are still Pending once the cluster has done all that it can about a lost zone. */
interface Stranded {
  readonly workload: Placement;
  readonly zone: string;
  readonly pods: readonly Pod[];
  readonly obstacle: Obstacle;
}

const nodesIn = ({ cluster }: AuditContext, zone: string) =>
  cluster.nodes.filter(({ node }) => zoneOf(node.labels) === zone);

function strandedBy(context: AuditContext, zone: string): Stranded[] {
  const run = context.fork(lossOf({ zone }).actions);
  const { cluster } = run;
  const start = cluster.now;
  run.runUntil(start + MINUTE);
  // The node controller taints one node every ten seconds. All at once ends the same way, in far fewer steps.
  for (const { name } of nodesIn(context, zone)) addTaint(cluster, name, taintOf(UNREACHABLE, 'NoExecute'));
  settle(run.runUntil(start + EVICTED_AFTER), JUDGED_AFTER - EVICTED_AFTER);
  // A launch into the lost zone fails, and the autoscaler needs a while to try elsewhere.
  if (cluster.pendingPods().length > 0) run.runUntil(start + JUDGED_AFTER);
  const pending = groupBy(cluster.pendingPods(), (pod) => workloadRefOf(cluster, pod));
  return context.services.flatMap((workload) => {
    const pods = pending.get(workload.ref);
    const isJudged = pods && workload.ready.length >= workload.wanted && priorityOf(workload) >= 0;
    const obstacle = isJudged && obstacleOf(run, workload.ref);
    return pods && obstacle ? { workload, zone, pods, obstacle } : [];
  });
}

const strandedInAnyZone = memoized((context: AuditContext) =>
  (context.zones.length > 1 ? context.zones : []).flatMap((zone) => strandedBy(context, zone)),
);

/** Each workload's worst zone. */
const worstOf = (stranded: readonly Stranded[]): Stranded[] =>
  firstOfEach(
    stranded.toSorted((a, b) => b.pods.length - a.pods.length),
    ({ workload }) => workload.ref,
  );

const common = (context: AuditContext, { workload, zone, pods, obstacle }: Stranded) =>
  ({
    workload,
    severity: 'medium',
    trigger: 'zoneLoss',
    why: `With ${zone} lost, ${pods.length} of ${possessive(workload.name)} ${counted(workload.wanted, 'pod')} ${pods.length === 1 ? 'stays' : 'stay'} Pending, because ${obstacle.because}.`,
    nodes: nodesOf(workload.ready.filter((pod) => zoneOfPod(context.cluster, pod) === zone)),
    shownBy: lossOf({ zone }, JUDGED_AFTER + TAINT_PACE * nodesIn(context, zone).length),
  }) as const;

export const spreadStrandsPods: Rule = {
  name: 'spread-strands-pods',
  summary: 'A hard spread rule still counts a lost zone, so the pods that were there stay Pending.',
  find: (context) =>
    worstOf(strandedInAnyZone(context).filter(({ obstacle }) => obstacle.type === 'spread')).map((stranded): Hit => ({
      ...common(context, stranded),
      title: `${possessive(stranded.workload.name)} spread rule strands pods when a zone is lost`,
      titleOfMany: (count) => `Spread rules of ${count} workloads strand pods when a zone is lost`,
      background: 'A lost zone counts as an empty one for as long as its Nodes exist.',
      fix: 'Set nodeTaintsPolicy: Honor on the rule, and keep minDomains below the number of zones. Or use ScheduleAnyway.',
      moves: (subjects) => subjects.flatMap(looseningMoves),
    })),
};

/** The groups and pools whose nodes a workload may use. Nodes in neither count as one, with no name. */
function groupsFor({ cluster }: AuditContext, { spec }: Placement): string[] {
  const names = new Set<string>();
  for (const { node } of cluster.nodes) {
    const name = groupNameOf(node) ?? '';
    if (!names.has(name) && mayRunOn(spec, node)) names.add(name);
  }
  return [...names].filter(Boolean).sort();
}

function shortfallOf(alike: readonly Stranded[]): string {
  const [worst = []] = [...groupBy(alike, ({ zone }) => zone).values()]
    .map((inZone) => inZone.flatMap(({ pods }) => pods))
    .sort((a, b) => b.length - a.length);
  const total = sumResources(worst.map(({ spec }) => spec.requests));
  const [cpu, memory] = [amountOf(total, 'cpu') / 1000, amountOf(total, 'memory') / 2 ** 30].map((amount) =>
    Number(amount.toFixed(1)),
  );
  return `The worst zone’s loss leaves ${counted(worst.length, 'pod')} without room, asking for ${cpu} CPU and ${memory} GiB.`;
}

export const noRoomToLoseZone: Rule = {
  name: 'no-room-to-lose-zone',
  summary: 'The other zones cannot take a lost zone’s pods, even after the autoscaler has done what it can.',
  find(context) {
    const { cluster, simulation } = context;
    const roomless = strandedInAnyZone(context).filter(({ obstacle }) => obstacle.lacksNode);
    return [...groupBy(roomless, ({ workload }) => groupsFor(context, workload).join())].flatMap(([cause, alike]) => {
      const names = cause.split(',').filter(Boolean);
      const owners = names.flatMap(
        (name) => cluster.objects.get('NodeGroup', name) ?? cluster.objects.get('NodePool', name) ?? [],
      );
      const groups = owners.filter((owner) => owner.kind === 'NodeGroup');
      const guess = groups.some(hasGuessedBounds)
        ? ' The groups’ bounds are not known, so they were held at their size.'
        : '';
      const where = names.length > 0 ? ` in ${listed(names)}` : '';
      const background = shortfallOf(alike) + guess;
      const growth = [1.5, 2, 3].map((factor) => ({
        title: `Raise the maxSize of ${listed(names)} to ${listed(groups.map(({ maxSize }) => String(Math.ceil(maxSize * factor))))}`,
        edit: batch(
          groups.map((group) => patch(refOf(group), [['spec', 'maxSize'], Math.ceil(group.maxSize * factor)])),
        ),
      }));
      return worstOf(alike).map((stranded): Hit => ({
        ...common(context, stranded),
        objects: owners.map(refOf),
        cause,
        title: `There is too little room${where} for ${stranded.workload.name} to lose a zone`,
        titleOfMany: (count) => `There is too little room${where} to lose a zone, for ${count} workloads`,
        background,
        fix:
          owners.length > 0
            ? 'Raise the maximum or limits, so that the other zones can grow by a zone’s worth.'
            : 'Add nodes, or an autoscaler.',
        moves: (_, text) => [
          ...(groups.length > 0 ? growth : []),
          ...growthMoves(text, simulation, [stranded.workload.spec]),
        ],
      }));
    });
  },
};
