import type { Cluster } from '../../../cluster/cluster.ts';
import { attachesToOneNode } from '../../../cluster/volumes.ts';
import { zoneOf } from '../../../kube/labels.ts';
import { refOf } from '../../../kube/meta.ts';
import { mayRunOn } from '../../../kube/pod.ts';
import { bothOf } from '../../fixes/move.ts';
import { unpinningMoves } from '../../fixes/podMoves.ts';
import { nodeShares, nodesOf, zoneShares, type Placement } from '../../placement.ts';
import { allOf, capitalised, counted, possessive } from '../../words.ts';
import { rebuildMove, spreadMove, widestKey } from '../moves.ts';
import { disksOf, isTiedByDisks, placesOf } from '../places.ts';
import { lossOf, type AuditContext, type Hit, type Rule } from '../rule.ts';

const several = ({ services }: AuditContext) => services.filter(({ ready }) => ready.length > 1);

function sharesDisk(cluster: Cluster, { ready }: Placement): boolean {
  const [first = [], second = []] = ready.slice(0, 2).map((pod) => disksOf(cluster, pod));
  return first.some((disk) => second.includes(disk) && (disk.local || attachesToOneNode(cluster, disk)));
}

export const replicasOnOneNode: Rule = {
  name: 'replicas-on-one-node',
  summary: 'Every replica of a workload is on one node.',
  find: (context) =>
    several(context).flatMap((workload): Hit | [] => {
      const [{ name, ready, hasDisks }, [share, second]] = [workload, nodeShares(workload)];
      if (!share || second || context.cluster.nodes.length === 1) return [];
      const isTied = sharesDisk(context.cluster, workload);
      return {
        workload,
        cause: isTied ? 'disk' : '',
        severity: hasDisks ? 'critical' : 'high',
        takesDown: true,
        trigger: 'nodeLoss',
        title: `Losing one node takes ${name} down`,
        titleOfMany: (count) => `${count} workloads each have every replica on one node`,
        why: `${capitalised(allOf(ready.length))} of ${possessive(name)} replicas are on ${share.domain}${isTied ? ', and must be, since they share a disk that fits one node' : ''}.`,
        fix: isTied
          ? 'Give each replica a disk of its own, as a StatefulSet does, or use a ReadWriteMany volume.'
          : 'Add a topology spread constraint with DoNotSchedule, and roll it out.',
        nodes: [share.domain],
        shownBy: lossOf({ node: share.domain }),
        moves: (subjects) => (isTied ? [] : subjects).map((subject) => spreadMove(subject, widestKey(context))),
      };
    }),
};

const TIES = {
  disks: {
    why: ', and so are their disks, so it stays down for as long as the zone does',
    many: ', with their disks',
    fix: 'Spread it by zone, and rebuild its members on new disks one at a time: a disk cannot change zone.',
  },
  rules: {
    why: ', and no other zone has a node that it may use, so it stays down for as long as the zone does',
    many: ', and may run in no other',
    fix: 'Give it nodes in another zone, or widen its node selector and affinity. Then spread it by zone.',
  },
  chance: {
    why: ', so that zone’s loss takes it down for six minutes or more, until its pods are evicted and made again',
    many: '',
    fix: 'Add a topology spread constraint by zone with DoNotSchedule, and roll it out.',
  },
};

function tieOf(context: AuditContext, { spec, ready }: Placement, zone: string): keyof typeof TIES {
  const elsewhere = placesOf(context).filter(({ labels }) => zoneOf(labels) !== zone);
  if (ready.every((pod) => isTiedByDisks(context.cluster, pod, elsewhere))) return 'disks';
  return elsewhere.some((place) => mayRunOn(spec, place)) ? 'chance' : 'rules';
}

/** With every node in one zone, that is one finding about the cluster, and none about each workload. */
function wholeCluster({ cluster: { nodes }, services }: AuditContext, zone: string): Hit[] {
  const title = nodes.length === 1 ? 'The cluster has one node' : `Every node is in ${zone}`;
  const hit: Hit = {
    workload: null,
    objects: nodes.map(({ node }) => refOf(node)),
    cause: 'cluster',
    severity: 'medium',
    trigger: 'zoneLoss',
    title,
    titleOfMany: () => title,
    why: `The loss of ${zone} takes the cluster’s ${counted(nodes.length, 'node')} and ${counted(services.length, 'workload')} down.`,
    fix: 'Add nodes in two more zones, or accept the risk.',
    nodes: nodes.map(({ name }) => name),
    shownBy: lossOf({ zone }),
  };
  return services.length > 0 ? [hit] : [];
}

export const replicasInOneZone: Rule = {
  name: 'replicas-in-one-zone',
  summary: 'Every replica of a workload is in one zone.',
  find(context) {
    const { cluster, zones } = context;
    if (zones.length < 2) return zones.flatMap((zone) => wholeCluster(context, zone));
    return several(context).flatMap((workload): Hit | [] => {
      const [{ name, ready }, [share]] = [workload, zoneShares(cluster, workload)];
      if (share?.pods.length !== ready.length || nodesOf(ready).length === 1) return [];
      const tie = tieOf(context, workload, share.domain);
      return {
        workload,
        cause: tie,
        severity: tie === 'disks' ? 'critical' : tie === 'rules' || ready.length > 2 ? 'high' : 'medium',
        takesDown: true,
        trigger: 'zoneLoss',
        title: `Losing ${share.domain} takes ${name} down`,
        titleOfMany: (count) => `${count} workloads each have every replica in one zone${TIES[tie].many}`,
        why: `${capitalised(allOf(ready.length))} of ${possessive(name)} replicas are in ${share.domain}${TIES[tie].why}.`,
        fix: TIES[tie].fix,
        nodes: nodesOf(ready),
        shownBy: lossOf({ zone: share.domain }),
        moves: (subjects) =>
          subjects.flatMap((subject) => {
            const [key, last] = [widestKey(context), ready.at(-1)];
            if (tie === 'disks') return last && workload.kind === 'StatefulSet' ? rebuildMove(subject, key, last) : [];
            const spread = spreadMove(subject, key);
            return tie === 'rules' ? unpinningMoves(subject).map((move) => bothOf(move, spread)) : spread;
          }),
      };
    });
  },
};
