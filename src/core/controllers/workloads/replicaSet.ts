import type { Pod } from '../../cluster/pod.ts';
import { ownerRefOf, refOf, type Ref } from '../../kube/meta.ts';
import type { ReplicaSet } from '../../kube/workloads.ts';
import { touchController, wakeAt, type Plane } from '../plane.ts';
import { createPods, dismissPod } from './createPods.ts';
import { activePods, nextAvailable, podCounts } from './podCounts.ts';
import { rankVictims } from './victims.ts';

/** How much of a ranking is kept to explain it, on each side of the cut. */
const ROWS_KEPT = 8;

function scaleIn(plane: Plane, set: ReplicaSet): void {
  const { cluster, state } = plane;
  const pods = activePods(cluster, refOf(set));
  const surplus = pods.length - set.replicas;
  const ranking = rankVictims(cluster, set, pods, surplus);
  const record = {
    at: cluster.now,
    replicaSet: set.name,
    from: pods.length,
    to: set.replicas,
    ranking: ranking.slice(Math.max(0, surplus - ROWS_KEPT), surplus + ROWS_KEPT),
  };
  state.scaleIns.set(ownerRefOf(set) ?? refOf(set), record);
  for (const row of ranking.slice(0, surplus)) {
    state.victims.set(row.pod, { scaleIn: record, row });
    dismissPod(plane, set, cluster.pods.get(row.pod) as Pod);
  }
}

export function syncReplicaSet(plane: Plane, ref: Ref): void {
  const { cluster, state } = plane;
  const set = cluster.objects.find(ref);
  if (set?.kind !== 'ReplicaSet') return;
  const missing = set.replicas - podCounts(cluster, ref).active;
  if (missing > 0) createPods(plane, set, { ...set.template, revision: set.revision }, missing);
  else state.refusals.delete(ref);
  if (missing < 0) scaleIn(plane, set);
  if (set.minReady > 0)
    wakeAt(plane, nextAvailable(cluster.podsOwnedBy(ref), set.minReady, cluster.now), 'ReplicaSet', ref);
  touchController(plane, ownerRefOf(set));
}
