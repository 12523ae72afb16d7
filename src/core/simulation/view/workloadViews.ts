import type { Cluster } from '../../cluster/cluster.ts';
import { topWorkloads, workloadRefOf } from '../../cluster/ownership.ts';
import { isReady, isTerminating, type Pod } from '../../cluster/pod.ts';
import { ownerRefOf, parseRef, refOf, type Owner, type Ref } from '../../kube/meta.ts';
import { namerOf } from '../../kube/names.ts';
import { allTerms, type AffinityRules, type PodSpec } from '../../kube/pod.ts';
import { NEVER } from '../../kube/time.ts';
import type { Simulation } from '../simulation.ts';
import type { CronJobView, WorkloadView } from './types.ts';

/** `workloadRefOf` for many pods at one moment: those of one controller share their owner object. */
export function workloadFinder(cluster: Cluster): (pod: Pod) => Ref {
  const known = new Map<Owner, Ref>();
  return (pod) => {
    const ref = (pod.owner && known.get(pod.owner)) ?? workloadRefOf(cluster, pod);
    if (pod.owner) known.set(pod.owner, ref);
    return ref;
  };
}

interface PodCounts {
  spec: PodSpec;
  replicas: number | null;
  parent: Ref | null;
  pods: number;
  ready: number;
  pending: number;
  newestRevision: number;
}

const emptyTally = (spec: PodSpec): PodCounts => ({
  spec,
  replicas: null,
  parent: null,
  pods: 0,
  ready: 0,
  pending: 0,
  newestRevision: 0,
});

export function tallyWorkloads(cluster: Cluster, workloadOf: (pod: Pod) => Ref): Map<Ref, PodCounts> {
  const tallies = new Map<Ref, PodCounts>();
  for (const workload of topWorkloads(cluster)) {
    tallies.set(refOf(workload), {
      ...emptyTally(workload.template.spec),
      replicas: 'replicas' in workload ? workload.replicas : null,
      parent: ownerRefOf(workload),
    });
  }
  for (const pod of cluster.pods.values()) {
    const ref = workloadOf(pod);
    let tally = tallies.get(ref);
    if (!tally) tallies.set(ref, (tally = emptyTally(pod.spec)));
    tally.newestRevision = Math.max(tally.newestRevision, pod.revision);
    if (isTerminating(pod)) continue;
    tally.pods++;
    if (isReady(pod)) tally.ready++;
    if (pod.node === null) tally.pending++;
  }
  return tallies;
}

const keysOf = (rules: AffinityRules): string[] => allTerms(rules).map(({ topologyKey }) => topologyKey);

/** `looks` grows as workloads appear, so that each keeps its colour while others come and go. */
export function workloadViews(
  simulation: Simulation,
  tallies: ReadonlyMap<Ref, PodCounts>,
  looks: Map<Ref, number>,
): WorkloadView[] {
  const { objects } = simulation.cluster;
  const scalers = new Map(
    [...objects.all('HorizontalPodAutoscaler'), ...objects.all('ScaledObject')].map((scaler) => [
      scaler.target,
      `${scaler.kind === 'ScaledObject' ? 'KEDA' : 'HPA'} ${scaler.minReplicas} to ${scaler.maxReplicas}`,
    ]),
  );
  const labelOf = namerOf(tallies.keys());
  return Array.from(tallies, ([ref, { spec, replicas, parent, pods, ready, pending }]) => {
    if (!looks.has(ref)) looks.set(ref, looks.size);
    const spread = spec.spread.map(({ topologyKey, maxSkew, whenUnsatisfiable }) => ({
      topologyKey,
      maxSkew,
      hard: whenUnsatisfiable === 'DoNotSchedule',
    }));
    return {
      ref,
      ...parseRef(ref),
      label: labelOf(ref),
      parent,
      look: looks.get(ref) ?? 0,
      replicas,
      pods,
      ready,
      pending,
      spread,
      affinity: keysOf(spec.affinity),
      antiAffinity: keysOf(spec.antiAffinity),
      scaledBy: scalers.get(ref) ?? null,
      status: simulation.controllers.workloadStatus(ref),
    };
  });
}

export const cronJobViews = ({ cluster, actors }: Simulation): CronJobView[] =>
  cluster.objects.all('CronJob').map((cronJob) => {
    const [ref, { namespace, name, schedule, suspended }] = [refOf(cronJob), cronJob];
    return {
      ref,
      namespace,
      name,
      schedule,
      nextAt: suspended ? null : (actors.cronJob?.state.get(ref)?.nextAt ?? NEVER),
    };
  });
