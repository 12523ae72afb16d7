import type { Cluster } from '../../cluster/cluster.ts';
import { podsOfWorkload, zoneOfPod } from '../../cluster/ownership.ts';
import { isReady, isTerminating, type Pod } from '../../cluster/pod.ts';
import { ownerRefOf } from '../../kube/meta.ts';
import { tieBreak } from '../../kube/order.ts';
import type { Workload } from '../../kube/workloads.ts';
import { restartsOf } from '../nodes/kubelet.ts';
import type { RankedPod, VictimRule } from '../state.ts';

const DELETION_COST = 'controller.kubernetes.io/pod-deletion-cost';
const NANOS_PER_MILLI = 1e6;

type Standing = Omit<RankedPod, 'rank' | 'rule'> & { readonly draw: number };

/** The first rule whose measure differs decides, and the lower measure goes first. */
const RULES: readonly (readonly [VictimRule, (pod: Standing) => number])[] = [
  ['unscheduled', ({ node }) => Number(node !== null)],
  ['notRunning', ({ running }) => Number(running)],
  ['notReady', ({ ready }) => Number(ready)],
  ['deletionCost', ({ deletionCost }) => deletionCost],
  ['crowding', ({ crowding }) => -crowding],
  ['restarts', ({ restarts }) => -restarts],
  ['age', ({ age }) => (age > 0 ? Math.floor(Math.log2(age * NANOS_PER_MILLI)) : -1)],
  ['chance', ({ draw }) => draw],
];

/** Between pods that turned Ready at different times, restarts are never looked at. */
const decidingRule = (a: Standing, b: Standing) =>
  RULES.find(([rule, measure]) => measure(a) !== measure(b) && !(rule === 'restarts' && a.ready && a.age !== b.age));

function compareStandings(a: Standing, b: Standing): number {
  const measure = decidingRule(a, b)?.[1];
  return measure ? measure(a) - measure(b) : 0;
}

function siblingsByNode(cluster: Cluster, owner: Workload): Map<string | null, number> {
  const counts = new Map<string | null, number>();
  const parent = owner.kind === 'ReplicaSet' && ownerRefOf(owner);
  for (const pod of parent ? podsOfWorkload(cluster, parent) : [])
    if (pod.node !== null && !isTerminating(pod)) counts.set(pod.node, (counts.get(pod.node) ?? 0) + 1);
  return counts;
}

/** Ranks once, however many must go: nothing is counted again as they do. The first `surplus` are the victims. */
export function rankVictims(cluster: Cluster, owner: Workload, pods: readonly Pod[], surplus: number): RankedPod[] {
  const siblings = siblingsByNode(cluster, owner);
  const standings = pods
    .map((pod): Standing => ({
      pod: pod.key,
      node: pod.node,
      zone: zoneOfPod(cluster, pod),
      running: pod.startedAt !== null,
      ready: isReady(pod),
      deletionCost: Math.trunc(Number(pod.annotations.get(DELETION_COST))) || 0,
      crowding: siblings.get(pod.node) ?? 0,
      restarts: restartsOf(pod, cluster.now),
      age: cluster.now - (pod.readySince ?? pod.createdAt),
      draw: tieBreak(cluster.settings.seed, 'victim', pod.key),
    }))
    .sort(compareStandings);
  const firstSpared = standings[surplus];
  return standings.map((standing, place) => ({
    ...standing,
    rank: place + 1,
    rule: firstSpared && place < surplus ? (decidingRule(standing, firstSpared)?.[0] ?? 'chance') : null,
  }));
}
