import { SCALE_DOWN_DISABLED, thresholdFlagOf } from '../../../autoscaler/marks.ts';
import { podsToMove, RemainingBudgets, type Rules } from '../../../autoscaler/scaleDown/blockingPods.ts';
import { utilizationOf } from '../../../autoscaler/scaleDown/eligibility.ts';
import type { BlockingReason } from '../../../autoscaler/scaleDown/verdict.ts';
import type { Cluster } from '../../../cluster/cluster.ts';
import type { NodeInfo } from '../../../cluster/nodeInfo.ts';
import { workloadRefOf } from '../../../cluster/ownership.ts';
import { LoopClock } from '../../../cluster/skipping.ts';
import { candidatesOf } from '../../../karpenter/disruption/candidates.ts';
import { exemptionOf } from '../../../karpenter/disruption/standing.ts';
import { withOptions } from '../../../kube/flags.ts';
import { groupBy } from '../../../kube/groupBy.ts';
import { NODE_GROUP } from '../../../kube/labels.ts';
import { refOf, type Ref } from '../../../kube/meta.ts';
import { claimNamesOf } from '../../../kube/pod.ts';
import { MINUTE, NEVER } from '../../../kube/time.ts';
import { hasGuessedBounds } from '../../../scenario/assemble/nodeGroups.ts';
import { isStarterGroup } from '../../../scenario/import/starterGroups.ts';
import { firstFit } from '../../../scheduler/fit.ts';
import { evictionMoves } from '../../fixes/disruptionMoves.ts';
import { shrinkMoves } from '../../fixes/shrinkMoves.ts';
import { ownPods } from '../../fixes/trouble.ts';
import { counted } from '../../words.ts';
import type { AuditContext, Hit, Rule } from '../rule.ts';

const HOURS_A_MONTH = 730;

/** What keeps a node: a pod, or else another object. */
interface Hold {
  readonly because: string;
  readonly fix: string;
  readonly pod?: string;
  readonly object?: Ref;
}

const SAFE = 'Annotate its pods cluster-autoscaler.kubernetes.io/safe-to-evict: "true", if they can be moved.';
const BY_BUDGET = { because: 'a budget allows no eviction', fix: 'Let the budget allow one disruption.' };
const BLOCKS: Record<BlockingReason, Hold> = {
  ControllerNotFound: { because: 'a pod’s controller is gone', fix: 'Delete the pod.' },
  MinReplicasReached: { because: 'a pod has fewer replicas than min-replica-count', fix: 'Add a replica.' },
  NotReplicated: { because: 'a pod has no controller that the autoscaler knows', fix: SAFE },
  UnmovableKubeSystemPod: { because: 'a pod of kube-system has no budget', fix: 'Give it a disruption budget.' },
  NotSafeToEvictAnnotation: {
    because: 'a pod is marked not safe to evict',
    fix: 'Remove the annotation, if the pod can be moved.',
  },
  LocalStorageRequested: { because: 'a pod has local storage', fix: SAFE },
  NotEnoughPdb: BY_BUDGET,
};

function autoscalerHold(rules: Rules, info: NodeInfo): Hold | null {
  if (info.node.annotations.get(SCALE_DOWN_DISABLED) === 'true')
    return { because: 'scale-down is disabled by an annotation', fix: `Remove ${SCALE_DOWN_DISABLED} from the nodes.` };
  const { block } = podsToMove(rules, info.pods, new RemainingBudgets(rules.cluster));
  return block && block.lapsesAt === undefined ? { ...BLOCKS[block.reason], pod: block.pod } : null;
}

function karpenterHolds({ simulation }: AuditContext): Map<string, Hold | null> {
  const context = simulation.actors.karpenter;
  const marked = {
    because: 'do-not-disrupt is set',
    fix: 'Remove karpenter.sh/do-not-disrupt, or give it a duration.',
  };
  return new Map(
    (context ? candidatesOf(context) : []).map((candidate): [string, Hold | null] => {
      const [{ name, blocker, pool }, exemption] = [candidate, exemptionOf(candidate)];
      if (blocker?.type === 'budget') return [name, { ...BY_BUDGET, pod: blocker.pod }];
      if (blocker?.type === 'pod' && blocker.until === NEVER) return [name, { ...marked, pod: blocker.pod }];
      if (blocker?.type === 'annotation') return [name, marked];
      const fix = 'Set consolidationPolicy: WhenEmptyOrUnderutilized, with a consolidateAfter.';
      const isOff = exemption === 'never' || exemption === 'whenEmpty';
      return [name, isOff ? { because: `the pool ${pool.name} does not consolidate`, fix, object: refOf(pool) } : null];
    }),
  );
}

/** A budget that allows nothing is a finding of its own, and an operator's member with a disk is best left where it is. */
function isWaste(cluster: Cluster, { because, pod: key = '' }: Hold): boolean {
  const pod = cluster.pods.get(key);
  const isMember =
    pod && because === BLOCKS.NotReplicated.because && pod.owner !== null && claimNamesOf(pod).length > 0;
  return because !== BY_BUDGET.because && !isMember;
}

/** Inside a trial: moves the node's pods to others and removes it, if they all fit. */
function vacate(cluster: Cluster, info: NodeInfo): boolean {
  const [nodes, pods] = [cluster.nodes, ownPods(info)];
  const start = nodes.indexOf(info);
  const fits = pods.every(({ key }) => {
    const place = firstFit(cluster, cluster.updatePod(key, { node: null }), nodes, start, (other) => other !== info);
    return place >= 0 && cluster.updatePod(key, { node: nodes[place]?.name ?? null });
  });
  if (fits) cluster.removeNode(info.name);
  else for (const { key } of pods) cluster.updatePod(key, { node: info.name });
  return fits;
}

/** The underused nodes that are held, though their pods would fit elsewhere even once every free node has gone. */
function heldNodes(context: AuditContext): { info: NodeInfo; use: number; hold: Hold }[] {
  const { cluster } = context;
  const rules = { cluster, flags: cluster.settings.clusterAutoscaler, clock: new LoopClock(cluster) };
  const ofPools = karpenterHolds(context);
  const members = groupBy(cluster.nodes, ({ node }) => node.labels.get(NODE_GROUP) ?? null);
  const sizes = new Map(Array.from(members, ([name, { length }]) => [name, length]));
  const underused = cluster.nodes.flatMap((info) => {
    const group = cluster.objects.get('NodeGroup', info.node.labels.get(NODE_GROUP) ?? '');
    const isJudged = group ? !hasGuessedBounds(group) && !isStarterGroup(group) : ofPools.has(info.name);
    const flags = withOptions(rules.flags, group?.options);
    const use = utilizationOf(rules, flags, info).share;
    if (!isJudged || use > flags[thresholdFlagOf(info.node)] || info.node.condition !== 'Ready') return [];
    const hold = group ? autoscalerHold(rules, info) : (ofPools.get(info.name) ?? null);
    return { info, use, group, hold, isEmpty: ownPods(info).length === 0 };
  });
  if (!underused.some(({ hold, isEmpty }) => hold ?? isEmpty)) return [];
  underused.sort((a, b) => Number(a.hold !== null) - Number(b.hold !== null) || a.use - b.use);
  return cluster.trial(() =>
    underused.flatMap(({ info, use, group, hold, isEmpty }) => {
      const size = sizes.get(group?.name ?? '') ?? 0;
      if (group && size <= group.minSize) {
        // One spare node in each zone is a choice, and keeps the zone a domain.
        const isSurplus = isEmpty && size > Math.max(1, group.zones.length) && sizes.set(group.name, size - 1);
        const because = 'a group’s minimum is above what it needs';
        return isSurplus
          ? { info, use, hold: { because, fix: 'Lower the group’s minimum.', object: refOf(group) } }
          : [];
      }
      if (!vacate(cluster, info)) return [];
      if (group) sizes.set(group.name, size - 1);
      return hold && isWaste(cluster, hold) ? { info, use, hold } : [];
    }),
  );
}

function nameOf({ objects }: Cluster, ref: Ref): string {
  const group = objects.find(ref);
  return group?.kind === 'NodeGroup' ? `The group ${group.name}, with a minimum of ${group.minSize},` : ref;
}

export const idleNodes: Rule = {
  name: 'idle-nodes',
  summary: 'Nodes are underused and their pods would fit elsewhere, yet no autoscaler may remove them.',
  find(context) {
    const { cluster, placements, simulation } = context;
    const byRef = new Map(placements.map((placement) => [placement.ref, placement]));
    const costOf = (nodes: readonly { info: NodeInfo }[]) => {
      const prices = nodes.flatMap(({ info }) => simulation.cloud.launcher.pricePerHour(info.name) || []);
      const monthly = Math.round(prices.reduce((sum, price) => sum + price, 0) * HOURS_A_MONTH);
      return prices.length === 0
        ? 'The cost is not known.'
        : `That is ${prices.length < nodes.length ? 'at least ' : ''}$${monthly} a month.`;
    };
    const subjectOf = ({ info, hold }: { info: NodeInfo; hold: Hold }) => {
      const pod = cluster.pods.get(hold.pod ?? '');
      return pod ? workloadRefOf(cluster, pod) : (hold.object ?? refOf(info.node));
    };
    return [...groupBy(heldNodes(context), ({ hold }) => hold.because)].flatMap(([because, all]) =>
      Array.from(groupBy(all, subjectOf), ([subject, own]): Hit => {
        const workload = byRef.get(subject) ?? null;
        const title = `${counted(all.length, 'node')} ${all.length === 1 ? 'is' : 'are'} kept for nothing: ${because}`;
        const use = Math.round(100 * Math.max(...own.map((each) => each.use)));
        return {
          workload,
          objects: [...(workload ? [] : [subject]), ...own.map(({ info }) => refOf(info.node))],
          cause: because,
          severity: 'low',
          trigger: all.length > 2 ? 'now' : 'none',
          title,
          titleOfMany: () => title,
          why: `${workload?.name ?? nameOf(cluster, subject)} keeps ${counted(own.length, 'node')} at a utilization of ${use}% or less, whose pods would fit on others.`,
          background: `${own.length < all.length ? `${all.length} nodes are kept so in all. ` : ''}${costOf(all)}`,
          fix: own[0].hold.fix,
          nodes: own.map(({ info }) => info.name),
          shownBy: { actions: [], after: 30 * MINUTE },
          moves: (subjects) => [...subjects.flatMap(evictionMoves), ...shrinkMoves(cluster, own[0].info.node)],
        };
      }),
    );
  },
};
