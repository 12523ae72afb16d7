import { podsOfWorkload, replicaSetsOf } from '../../cluster/ownership.ts';
import { isTerminating } from '../../cluster/pod.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import { NEVER } from '../../kube/time.ts';
import {
  isCustom,
  RUN_TIME_ANNOTATION,
  type CustomWorkload,
  type DaemonSet,
  type Deployment,
  type Job,
  type StatefulSet,
} from '../../kube/workloads.ts';
import type { ControllerContext } from '../context.ts';
import { memberPods } from '../workloads/customWorkload.ts';
import { daemonAllowance, daemonSlots } from '../workloads/daemonSet.ts';
import { setsOf } from '../workloads/deploymentSets.ts';
import { podCounts } from '../workloads/podCounts.ts';
import { rolloutNumbers } from '../workloads/rolloutNumbers.ts';
import { membersOf, planStatefulSet } from '../workloads/statefulSetPlan.ts';
import { delayOf, delaysOf, isEndless, type Delay } from './delays.ts';

const DELAYS_SHOWN = 5;

const firstDelays = (all: readonly Delay[]) => ({ delays: all.slice(0, DELAYS_SHOWN), delayed: all.length });

/** Null unless old pods are still to be replaced, or the new ones are still to come up. */
function deploymentProgress(context: ControllerContext, deployment: Deployment) {
  const { cluster, state } = context;
  const { strategy, paused, replicas, maxSurge, maxUnavailable, progressDeadline, minReady } = deployment;
  const rollout = state.rollouts.get(refOf(deployment));
  if (!rollout || (rollout.stage === 'complete' && !paused)) return null;
  const sets = setsOf(cluster, deployment);
  if (sets.old.length === 0) return null;
  const numbers = rolloutNumbers(cluster, deployment, sets);
  if (rollout.stage === 'complete' && numbers.old === 0) return null;
  const pods = podsOfWorkload(cluster, refOf(deployment));
  const clearing = strategy === 'Recreate' && numbers.oldTerminating > 0;
  const awaited = pods.filter((pod) =>
    clearing ? isTerminating(pod) : !isTerminating(pod) && pod.owner?.name === sets.current?.name,
  );
  const delays = delaysOf(context, awaited, minReady);
  const moving = delaysOf(context, pods, minReady).some((delay) => !isEndless(delay));
  return {
    type: 'rollout' as const,
    ...numbers,
    strategy,
    paused,
    replicas,
    maxSurge,
    maxUnavailable,
    clearing,
    refused: sets.current ? state.refusals.has(refOf(sets.current)) : false,
    stuck: !paused && !moving,
    timedOut: rollout.stage === 'timedOut',
    deadline: paused ? NEVER : rollout.progressAt + progressDeadline,
    ...firstDelays(delays),
  };
}

/** Null when all its pods are there, available and up to date. */
function statefulSetProgress(context: ControllerContext, set: StatefulSet) {
  const { cluster, state } = context;
  const revision = state.revisions.get(refOf(set))?.revision ?? 1;
  const { wanted, surplus } = membersOf(cluster, set);
  const { waitsFor } = planStatefulSet(cluster, set, revision);
  const missing = wanted.filter((pod) => !pod).length;
  const outdated = wanted.filter((pod) => pod && pod.revision !== revision).length;
  const delay = waitsFor ? delayOf(context, waitsFor, set.minReady) : null;
  if (!delay && outdated === 0) return null;
  const isWithdrawn =
    waitsFor?.revision !== revision && wanted.indexOf(waitsFor) >= set.partition && set.strategy === 'RollingUpdate';
  const holdsBack = missing + outdated + surplus.length > 0;
  return {
    type: 'statefulSet' as const,
    replicas: set.replicas,
    strategy: set.strategy,
    partition: set.partition,
    missing,
    outdated,
    surplus: surplus.length,
    delay,
    nextMissing: missing > 0 ? `${set.name}-${set.firstOrdinal + wanted.indexOf(undefined)}` : null,
    holdsBack,
    /** The pod that it waits for, if only its outdated template keeps that from being Ready. */
    withdrawn: delay && isWithdrawn && isEndless(delay) && !/nodeDown|Terminating/.test(delay.cause) ? delay.pod : null,
    stuck: delay !== null && isEndless(delay) && (holdsBack || delay.cause === 'stuckTerminating'),
  };
}

/** Null unless it is rolling out. */
function daemonSetProgress(context: ControllerContext, set: DaemonSet) {
  const revisions = context.state.revisions.get(refOf(set));
  if (!revisions?.outgoing) return null;
  const slots = daemonSlots(context.cluster, set, revisions.revision);
  const delays = delaysOf(context, context.cluster.podsOwnedBy(refOf(set)), set.minReady);
  return {
    type: 'daemonSet' as const,
    strategy: set.strategy,
    nodes: slots.length,
    updated: slots.filter(({ fresh }) => fresh).length,
    allowance: daemonAllowance(set, slots.length),
    stuck: set.strategy === 'RollingUpdate' && delays.length > 0 && delays.every(isEndless),
    ...firstDelays(delays),
  };
}

/** Null unless it is restarting its pods. */
function customProgress(context: ControllerContext, workload: CustomWorkload) {
  const { replicas, revision } = workload;
  const pods = memberPods(context.cluster, workload).filter((pod) => pod !== undefined);
  const updated = pods.filter((pod) => pod.revision === revision).length;
  if (updated === pods.length) return null;
  const delays = delaysOf(context, pods, 0);
  return {
    type: 'custom' as const,
    replicas,
    updated,
    stuck: delays.every(isEndless),
    ...firstDelays(delays),
  };
}

function jobProgress({ cluster, state }: ControllerContext, job: Job) {
  const run = state.jobs.get(refOf(job));
  if (!run) return null;
  const { completions, parallelism, backoffLimit, suspended } = job;
  const { succeeded, failed, outcome, retryAt } = run;
  return {
    type: 'job' as const,
    completions,
    parallelism,
    backoffLimit,
    suspended,
    succeeded,
    failed,
    outcome,
    active: podCounts(cluster, refOf(job)).active,
    retryAt: !outcome && retryAt > cluster.now ? retryAt : null,
    finishes: job.template.annotations.has(RUN_TIME_ANNOTATION),
    stuck: outcome !== null && outcome !== 'Completed',
  };
}

/** What a workload's controller is in the middle of, or null. */
export function progressOf(context: ControllerContext, ref: Ref) {
  const workload = context.cluster.objects.find(ref);
  if (isCustom(workload)) return customProgress(context, workload);
  switch (workload?.kind) {
    case 'Deployment':
      return deploymentProgress(context, workload);
    case 'StatefulSet':
      return statefulSetProgress(context, workload);
    case 'DaemonSet':
      return daemonSetProgress(context, workload);
    case 'Job':
      return jobProgress(context, workload);
    default:
      return null;
  }
}

export type WorkloadProgress = NonNullable<ReturnType<typeof progressOf>>;

/** Why the workload's pods cannot be made, or null. */
export function refusalOf({ cluster, state }: ControllerContext, ref: Ref) {
  if (state.refusals.size === 0) return null;
  const owners = [ref, ...replicaSetsOf(cluster, ref).map(refOf)];
  const owner = owners.findLast((each) => state.refusals.has(each)) ?? '';
  const refusal = state.refusals.get(owner);
  return refusal ? { ...refusal, owner } : null;
}
