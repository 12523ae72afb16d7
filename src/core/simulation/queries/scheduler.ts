import type { Cluster } from '../../cluster/cluster.ts';
import { livePods } from '../../cluster/ownership.ts';
import type { Pod } from '../../cluster/pod.ts';
import type { Ref } from '../../kube/meta.ts';
import type { Millis } from '../../kube/time.ts';
import { reportOn, type AttemptReport } from '../../scheduler/explain/attemptReport.ts';
import { preemptionReport, type PreemptionReport } from '../../scheduler/explain/preemptionReport.ts';
import { spreadTablesOf, type SpreadTable } from '../../scheduler/explain/spreadTables.ts';
import { findingsOf } from '../../scheduler/fit.ts';
import { planPreemption, type PreemptionPlan } from '../../scheduler/preemption.ts';
import { whyUnqueued } from '../../scheduler/profiles.ts';
import type { DecisionObserver } from '../../scheduler/scheduler.ts';
import { searchNodes } from '../../scheduler/search.ts';
import { causesOf, type Cause } from '../../scheduler/verdict.ts';
import { withPodLifted } from '../moves.ts';
import type { QueryContext } from './context.ts';
import { replay } from './replay.ts';

/** Why a pod is where it is. `broken` holds what would keep it off its own node if it were scheduled now. */
export type Whereabouts =
  | { readonly type: 'gated'; readonly gates: readonly string[] }
  | { readonly type: 'noScheduler'; readonly scheduler: string }
  | { readonly type: 'nodeMissing'; readonly node: string }
  | {
      readonly type: 'pending';
      readonly attempt: AttemptReport;
      readonly preemption: PreemptionPlan['type'] | null;
      readonly nominatedNode: string | null;
      /** The last FailedScheduling text, which lags until the pod is tried again. */
      readonly lastMessage: string | null;
    }
  | {
      readonly type: 'scheduled';
      readonly node: string;
      readonly at: Millis;
      readonly attempt: AttemptReport;
      readonly broken: readonly Cause[];
    }
  | {
      readonly type: 'drag' | 'text';
      readonly node: string;
      readonly broken: readonly Cause[];
      readonly spread: readonly SpreadTable[];
    };

export interface PodPlacement {
  /** Null for a pod that is gone. */
  readonly placement: Whereabouts | null;
  readonly preemption: PreemptionReport | null;
}

function bindingOf(context: QueryContext, { serial, boundAt, placedBy }: Pod): AttemptReport | null {
  if (placedBy !== 'scheduler' || boundAt === null) return null;
  let report: AttemptReport | null = null;
  const observe = (cluster: Cluster): DecisionObserver => ({
    follows: (pod) => pod.serial === serial,
    binding: (pod, search) => pod.serial === serial && (report = reportOn(cluster, pod, search)),
  });
  return replay(context, { program: 'scheduler', at: boundAt, about: `binding ${serial}` }, observe, () => report);
}

function preemptionOf(context: QueryContext, key: string): PreemptionReport | null {
  const { scheduler, cluster } = context.simulation;
  const record = scheduler.state.preemptions.get(key);
  if (!record || record.serial !== (cluster.pods.get(key) ?? record).serial) return null;
  const isOurs = ({ serial }: Pod) => serial === record.serial;
  let report: PreemptionReport | null = null;
  const observe = (): DecisionObserver => ({
    preempting(pod, candidates) {
      const evicts = candidates[0]?.victims.some((victim) => isOurs(victim) && victim.deletedAt === null);
      if (isOurs(pod) || evicts) report = preemptionReport(record.at, pod, candidates);
    },
  });
  return replay(
    context,
    { program: 'scheduler', at: record.at, about: `preemption ${record.serial}` },
    observe,
    () => report,
  );
}

function whyPending(cluster: Cluster, pod: Pod): Whereabouts {
  const unqueued = whyUnqueued(cluster, pod);
  if (unqueued === 'gated') return { type: unqueued, gates: pod.spec.schedulingGates };
  if (unqueued === 'noScheduler') return { type: unqueued, scheduler: pod.spec.schedulerName };
  const search = searchNodes(cluster, pod, null);
  return {
    type: 'pending',
    attempt: reportOn(cluster, pod, search),
    preemption: search.failure && !search.extender ? planPreemption(cluster, pod).type : null,
    nominatedNode: pod.nominatedNode,
    lastMessage: pod.unschedulable?.message ?? null,
  };
}

function placementOf(context: QueryContext, pod: Pod): Whereabouts {
  const { cluster } = context.simulation;
  const { node, boundAt } = pod;
  if (node === null) return whyPending(cluster, pod);
  const info = cluster.node(node);
  if (!info) return { type: 'nodeMissing', node };
  const attempt = bindingOf(context, pod);
  return withPodLifted(cluster, pod, (lifted): Whereabouts => {
    const broken = causesOf(findingsOf(cluster, lifted)(info));
    if (attempt) return { type: 'scheduled', node, at: boundAt ?? 0, attempt, broken };
    const spread = spreadTablesOf(cluster, lifted, node).filter(({ origin }) => origin !== 'system');
    return { type: pod.placedBy === 'drag' ? 'drag' : 'text', node, broken, spread };
  });
}

export const schedulerQueries = {
  podPlacement(context: QueryContext, { pod: key }: { pod: string }): PodPlacement {
    const pod = context.simulation.cluster.pods.get(key);
    return { placement: pod ? placementOf(context, pod) : null, preemption: preemptionOf(context, key) };
  },

  /** Why a workload's first Pending pod waits, and the counts under its newest pod's own spread rules. */
  workloadPlacement({ simulation: { cluster } }: QueryContext, { workload }: { workload: Ref }) {
    const pods = livePods(cluster, workload);
    const [waiting, newest] = [pods.find(({ node }) => node === null), pods.at(-1)];
    const tables = newest ? spreadTablesOf(cluster, newest, null) : [];
    return {
      waiting: waiting ? { pod: waiting.key, placement: whyPending(cluster, waiting) } : null,
      spread: tables.filter(({ origin, domainCount }) => origin !== 'system' && domainCount > 0),
    };
  },
};
