import type { Cluster } from '../../../cluster/cluster.ts';
import type { SpreadPlace } from '../../../cluster/spread.ts';
import { isSpot } from '../../../kube/capacityType.ts';
import { CAPACITY_TYPE, NO_LABELS, NODE_POOL, withLabels } from '../../../kube/labels.ts';
import { mayRunOn } from '../../../kube/pod.ts';
import { satisfies } from '../../../kube/selector.ts';
import { MINUTE } from '../../../kube/time.ts';
import { bothOf, patch, type Move } from '../../fixes/move.ts';
import { unpinningMoves } from '../../fixes/podMoves.ts';
import { specPath, type Subject } from '../../fixes/subject.ts';
import { nodesOf } from '../../placement.ts';
import { allOf, counted } from '../../words.ts';
import { placesOf } from '../places.ts';
import { priorityOf } from '../../dependence.ts';
import type { Hit, Rule } from '../rule.ts';

/** The place, if it is on-demand. For a NodePool's, its on-demand counterpart, if the pool allows that capacity type. */
function onDemandAt(cluster: Cluster, place: SpreadPlace): SpreadPlace | [] {
  const pool = cluster.objects.get('NodePool', place.labels.get(NODE_POOL) ?? '');
  if (!pool) return isSpot(place.labels) ? [] : place;
  const mayFallBack = pool.requirements.every((each) => each.key !== CAPACITY_TYPE || satisfies(each, 'on-demand'));
  return mayFallBack ? { ...place, labels: withLabels(place.labels, [[CAPACITY_TYPE, 'on-demand']]) } : [];
}

/** Selects on-demand nodes by whichever capacity type label this cluster's nodes carry. */
function onDemandMoves(subject: Subject, places: readonly SpreadPlace[]): Move[] {
  const label = places.flatMap(({ labels }) => [...labels]).find(([, value]) => /^on.demand$/i.test(value));
  if (!label) return [];
  const [key, value] = label;
  const pin = {
    title: `Run ${subject.name} on on-demand nodes`,
    caution: 'They cost more. To keep some replicas on spot, split it into two workloads.',
    edit: patch(subject.ref, [specPath(subject, 'nodeSelector', key), value]),
  };
  return [pin, ...unpinningMoves(subject).map((move) => bothOf(move, pin))];
}

export const spotOnly: Rule = {
  name: 'spot-only',
  summary: 'Every replica of a workload is on spot nodes, which the cloud can take back together.',
  find(context) {
    const { cluster, services } = context;
    const onDemand = placesOf(context).flatMap((place) => onDemandAt(cluster, place));
    return services.flatMap((workload): Hit | [] => {
      const { name, ready, spec, wanted } = workload;
      const nodes = nodesOf(ready);
      const isAllSpot = nodes.length > 0 && nodes.every((node) => isSpot(cluster.node(node)?.node.labels ?? NO_LABELS));
      if (!isAllSpot || priorityOf(workload) < 0) return [];
      const isPinned = !onDemand.some((place) => mayRunOn(spec, place));
      if (wanted === 1 && !isPinned) return [];
      const replicas = ready.length === 1 ? 'its one replica' : `${allOf(ready.length)} of its replicas`;
      return {
        workload,
        cause: isPinned ? 'pinned' : 'chance',
        severity: isPinned ? 'high' : 'medium',
        takesDown: true,
        trigger: 'routine',
        title: `${name} runs on spot nodes alone`,
        titleOfMany: (count) =>
          `${count} workloads run on spot nodes alone${isPinned ? ', and may use no others' : ''}`,
        why: `${name} has ${replicas} on ${counted(nodes.length, 'spot node')}, which the cloud can take back at two minutes’ notice, and ${isPinned ? 'it may use no other node' : 'nothing keeps one on an on-demand node'}.`,
        fix: 'Keep some replicas on on-demand nodes, with a spread by capacity type or a second workload.',
        nodes,
        shownBy: { actions: nodes.map((node) => ({ type: 'interrupt', node })), after: 2 * MINUTE },
        moves: (subjects) => subjects.flatMap((subject) => onDemandMoves(subject, onDemand)),
      };
    });
  },
};
