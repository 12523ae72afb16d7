import { quotaFacts } from '../../cluster/admission/quotas.ts';
import { podByRef, podsOfWorkload, workloadRefOf } from '../../cluster/ownership.ts';
import { isTerminating, type Pod } from '../../cluster/pod.ts';
import type { Controllers } from '../../controllers/controllers.ts';
import { admissionOf, quotaStory } from '../../controllers/explain/admission.ts';
import { delayOf, delaysOf } from '../../controllers/explain/delays.ts';
import { budgetFactsOf, drainProgress, nodeTrouble } from '../../controllers/explain/nodeTrouble.ts';
import { progressOf, refusalOf } from '../../controllers/explain/progress.ts';
import { failOverOf, quorumOf } from '../../controllers/explain/quorum.ts';
import { restartsOf } from '../../controllers/nodes/kubelet.ts';
import { evicts, toleranceOf } from '../../controllers/nodes/taintEviction.ts';
import { claimRefsOf } from '../../controllers/storage/claims.ts';
import { parseRef, refOf, type Ref } from '../../kube/meta.ts';
import { taintOf, UNREACHABLE } from '../../kube/taints.ts';
import { isCustom } from '../../kube/workloads.ts';
import type { QueryContext } from './context.ts';

function refusalStory(controllers: Controllers, ref: Ref) {
  const { cluster } = controllers;
  const refusal = refusalOf(controllers, ref);
  const rule = refusal?.charge && cluster.objects.find(refusal.by ?? '');
  return (
    refusal && { ...refusal, quota: rule?.kind === 'ResourceQuota' ? quotaFacts(cluster, rule, refusal.charge) : null }
  );
}

/** The budgets shown are those that select `pod`. */
function workloadStory(controllers: Controllers, ref: Ref, pod = podsOfWorkload(controllers.cluster, ref).at(-1)) {
  const { cluster } = controllers;
  const workload = cluster.objects.find(ref);
  const makesPods = workload && (isCustom(workload) || 'minReady' in workload || workload.kind === 'Job');
  const set = workload?.kind === 'StatefulSet' ? workload : null;
  const voters = isCustom(workload) ? workload : set;
  return {
    ref,
    refusal: refusalStory(controllers, ref),
    admission: makesPods ? admissionOf(cluster, workload) : null,
    budgets: pod ? budgetFactsOf(cluster, pod) : [],
    progress: progressOf(controllers, ref),
    scaleIn: controllers.state.scaleIns.get(ref) ?? null,
    quorum: voters && quorumOf(controllers, voters),
    failOver: set && failOverOf(controllers, set),
  };
}

/** The pods of a Pending pod's workload that were evicted from dead nodes, and which it therefore stands in for. */
function strandedSiblings(controllers: Controllers, pod: Pod, workload: Ref) {
  if (pod.node !== null || (pod.owner?.kind !== 'ReplicaSet' && pod.owner?.kind !== 'Job')) return [];
  const terminating = podsOfWorkload(controllers.cluster, workload).filter(isTerminating);
  return delaysOf(controllers, terminating, 0).filter(({ cause }) => cause === 'stuckTerminating');
}

function podStory(controllers: Controllers, pod: Pod, preempted: boolean) {
  const { cluster, state } = controllers;
  const info = cluster.node(pod.node);
  const workload = workloadRefOf(cluster, pod);
  const drain = info ? drainProgress(controllers, info.name) : null;
  const blocked = drain?.blocked.filter((eviction) => eviction.pod === pod.key) ?? [];
  const evictedAt = isTerminating(pod) ? undefined : state.evictions.get(pod.key);
  const taints = info?.node.taints.filter(evicts) ?? [];
  const stranded = strandedSiblings(controllers, pod, workload);
  return {
    type: 'pod' as const,
    delay: delayOf(controllers, pod, 0),
    trouble: info ? nodeTrouble(controllers, info) : null,
    /** How long it may stay under its node's NoExecute taints or, with none yet, the unreachable one. */
    tolerance: toleranceOf(pod, taints.length > 0 ? taints : [taintOf(UNREACHABLE, 'NoExecute')]),
    eviction: evictedAt === undefined ? null : { at: evictedAt, taints },
    drain: drain && blocked.length > 0 ? { ...drain, blocked } : null,
    preempted,
    victim: state.victims.get(pod.key) ?? null,
    stranded: { pods: stranded.length, nodes: [...new Set(stranded.flatMap(({ node }) => node ?? []))] },
    keepsSpread: pod.spec.spread.some(
      (rule) => rule.whenUnsatisfiable === 'DoNotSchedule' && rule.nodeTaintsPolicy === 'Ignore',
    ),
    unboundClaims: claimRefsOf(pod).flatMap((claim) => {
      const message = state.unbound.get(claim);
      return message === undefined ? [] : [{ claim: parseRef(claim).name, message }];
    }),
    workload: workloadStory(controllers, workload, pod),
    restarts: restartsOf(pod, cluster.now),
  };
}

export type WorkloadStory = ReturnType<typeof workloadStory>;
export type QuotaStory = ReturnType<typeof quotaStory>;
export type PodStory = ReturnType<typeof podStory>;

export const controllerQueries = {
  /** What the controllers are doing to an object, or waiting for. */
  controllerStory({ simulation: { cluster, controllers, scheduler } }: QueryContext, { ref }: { ref: Ref }) {
    const { kind, namespace, name } = parseRef(ref);
    const pod = podByRef(cluster, ref);
    if (pod)
      return podStory(
        controllers,
        pod,
        isTerminating(pod) && scheduler.state.preemptions.get(pod.key)?.serial === pod.serial,
      );
    const info = kind === 'Node' && cluster.node(name);
    if (info)
      return {
        type: 'node' as const,
        trouble: nodeTrouble(controllers, info),
        drain: drainProgress(controllers, name),
      };
    const quota = kind === 'ResourceQuota' && cluster.objects.get(kind, name, namespace);
    if (quota) return quotaStory(cluster, quota);
    const refs = kind === 'TidbCluster' ? cluster.objects.ownedBy(ref).map(refOf) : [ref];
    return { type: 'workloads' as const, workloads: refs.map((each) => workloadStory(controllers, each)) };
  },
};
