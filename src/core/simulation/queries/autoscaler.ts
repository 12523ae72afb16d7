import { backoffEnd, nextDuration, resetAt } from '../../autoscaler/backoff.ts';
import { NoPlaceAccount } from '../../autoscaler/explain/noPlaceAccount.ts';
import { ScaleUpAccount, type DecisionAccount } from '../../autoscaler/explain/scaleUpAccount.ts';
import { groupComparer } from '../../autoscaler/explain/similarity.ts';
import { lastDelay } from '../../autoscaler/scaleDown/delays.ts';
import { thresholdFlagOf } from '../../autoscaler/marks.ts';
import { isKarpenters } from '../../autoscaler/scaleDown/lanes.ts';
import type { Verdict } from '../../autoscaler/scaleDown/verdict.ts';
import { withOptions } from '../../kube/flags.ts';
import type { Millis } from '../../kube/time.ts';
import { faultFor, traitsOf } from '../../cloud/faults.ts';
import type { FaultKind } from '../../kube/scenario.ts';
import type { QueryContext } from './context.ts';
import { replay } from './replay.ts';

const replayScaleUp = (context: QueryContext, time: Millis, pod: string | null) =>
  replay(
    context,
    { program: 'autoscaler', at: time, about: `Pod/${pod}` },
    (cluster) => new ScaleUpAccount(cluster, pod),
    ({ last, decisions }) => ({ last, decisions }),
  );

/** The last decision that grew a group; with `pod`, only if it was made for that pod. */
function lastDecision(context: QueryContext, group: string, pod: string | null): DecisionAccount | null {
  const time = context.simulation.actors.autoscaler?.state.groups.get(group)?.askedAt ?? null;
  if (time === null) return null;
  const grew = ({ choice }: DecisionAccount) => choice?.increases.some((increase) => increase.group === group);
  return replayScaleUp(context, time, pod).decisions.findLast(grew) ?? null;
}

/** Null unless the pod is unschedulable and the Cluster Autoscaler runs. */
function whyNoScaleUp(context: QueryContext, { pod: key }: { pod: string }) {
  const { cluster, cloud } = context.simulation;
  const { autoscaler } = context.simulation.actors;
  if (!autoscaler) return null;
  const { lastLoopAt, halted } = autoscaler.state;
  if (!cluster.pods.get(key)?.unschedulable || lastLoopAt === null) return null;
  const outcome = replayScaleUp(context, lastLoopAt, key).last;
  const group = outcome?.type === 'upcoming' ? outcome.group : null;
  const boots = cloud.pendingInstances().filter((instance) => instance.group === group && instance.fault === null);
  return {
    halted,
    outcome,
    nextLoopAt: autoscaler.loopFrom(outcome?.type === 'tooNew' ? outcome.until : cluster.now + 1),
    /** When the first node on its way is due; null if none will come. */
    readyAt: boots.length > 0 ? boots.reduce((first, { readyAt }) => Math.min(first, readyAt), Infinity) : null,
    decision:
      outcome?.type === 'decided' ? outcome.decision : group === null ? null : lastDecision(context, group, key),
  };
}

function refusalsBehind(context: QueryContext, node: string, checkedAt: Millis) {
  return replay(
    context,
    { program: 'autoscaler', at: checkedAt, about: `Node/${node}` },
    (cluster) => new NoPlaceAccount(cluster, node),
    ({ refusals }) => refusals,
  );
}

/** Null unless the Cluster Autoscaler runs and the node is not Karpenter's. */
function whyNodeStays(context: QueryContext, { node: name }: { node: string }) {
  const { cluster, cloud } = context.simulation;
  const { autoscaler } = context.simulation.actors;
  if (!autoscaler) return null;
  const { state } = autoscaler;
  const node = cluster.node(name)?.node;
  if (!node || isKarpenters(node) || state.lastLoopAt === null) return null;
  const bounds = cloud.provider.nodeGroupForNode(node);
  const flags = withOptions(cluster.settings.clusterAutoscaler, bounds && cloud.provider.options(bounds.id));
  const verdict: Verdict | null = state.verdicts.get(name) ?? null;
  const checkedAt = verdict?.until === undefined ? null : verdict.until - flags['unremovable-node-recheck-timeout'];
  const culprit = verdict?.block?.pod ?? verdict?.pod;
  const delay = bounds && lastDelay({ flags, state }, bounds.id);
  const deletion = state.deletions.get(name);
  return {
    enabled: flags['scale-down-enabled'],
    halted: state.halted,
    ready: node.condition === 'Ready',
    group: bounds && { name: bounds.id, minSize: bounds.minSize, target: cloud.provider.targetSize(bounds.id) },
    verdict,
    checkedAt,
    threshold: verdict?.utilization ? flags[thresholdFlagOf(node)] : null,
    culpritHasLeft: culprit !== undefined && cluster.pods.get(culprit)?.node !== name,
    refusals:
      verdict?.reason === 'NoPlaceToMovePods' && checkedAt !== null ? refusalsBehind(context, name, checkedAt) : null,
    status: autoscaler.scaleDownStatus(name),
    wait: state.unneeded.get(name)?.wait ?? null,
    delay: delay && delay.until > cluster.now ? delay : null,
    deletion: deletion ? { phase: deletion.phase } : null,
  };
}

/** The fault that a launch would meet now, in whichever of the group's zones. */
function faultAhead({ simulation: { cluster, cloud } }: QueryContext, name: string): FaultKind | null {
  const group = cluster.objects.get('NodeGroup', name);
  if (!group) return null;
  const traits = traitsOf(name, group.template.labels);
  const zones = group.zones.length > 0 ? group.zones : [traits.zone];
  const faults = zones.map((zone) => faultFor(cloud.activeFaults(), { ...traits, zone }));
  return faults.includes(null) ? null : (faults[0] ?? null);
}

function groupAccount(context: QueryContext, { group }: { group: string }) {
  const { cluster, cloud } = context.simulation;
  const { autoscaler } = context.simulation.actors;
  if (!autoscaler) return null;
  const { settings } = cluster;
  const flags = settings.clusterAutoscaler;
  const bounds = cloud.provider.nodeGroups().find(({ id }) => id === group);
  if (!bounds) return null;
  const record = autoscaler.state.groups.get(group)?.backoff;
  return {
    minSize: bounds.minSize,
    maxSize: bounds.maxSize,
    target: cloud.provider.targetSize(group),
    onTheirWay: cloud.provider.instances(group).filter(({ state }) => state === 'creating').length,
    fault: faultAhead(context, group),
    rule: settings.backoffRule,
    initial: flags['initial-node-group-backoff-duration'],
    cap: flags['max-node-group-backoff-duration'],
    backoff: record
      ? {
          ...record,
          running: autoscaler.backoffOf(group) !== null,
          until: backoffEnd(record),
          next: nextDuration(settings, record, backoffEnd(record) + 1),
          resetAt: resetAt(settings, record),
        }
      : null,
    decision: lastDecision(context, group, null),
    comparisons: flags['balance-similar-node-groups']
      ? groupComparer(cluster, cloud.provider, autoscaler.state)(group)
      : [],
  };
}

export type ScaleUpAnswer = NonNullable<ReturnType<typeof whyNoScaleUp>>;
export type ScaleDownAnswer = NonNullable<ReturnType<typeof whyNodeStays>>;
export type GroupAnswer = NonNullable<ReturnType<typeof groupAccount>>;

export const autoscalerQueries = { whyNoScaleUp, whyNodeStays, groupAccount };
