import { groupsWithDriverLabels } from '../../../cloud/scalingGroups.ts';
import type { SpreadPlace } from '../../../cluster/spread.ts';
import { volumeReaches } from '../../../cluster/volumes.ts';
import { groupBy } from '../../../kube/groupBy.ts';
import { NODE_GROUP } from '../../../kube/labels.ts';
import { refOf } from '../../../kube/meta.ts';
import { mayRunOn } from '../../../kube/pod.ts';
import { MINUTE } from '../../../kube/time.ts';
import { isCustom } from '../../../kube/workloads.ts';
import { placementMoves } from '../../fixes/podMoves.ts';
import { nodesOf } from '../../placement.ts';
import { counted, possessive } from '../../words.ts';
import { disksOf, launchedBy } from '../places.ts';
import type { Hit, Rule } from '../rule.ts';

/** Time enough for a node to be launched, and an old one drained. */
const TURN = 6 * MINUTE;

const TIES = {
  disk: {
    why: 'No new node can reach the old one’s disk, so the data is lost and the claim must be deleted.',
    many: 'their disks are on the old ones',
    fix: 'Rebuild one member at a time as its node is replaced, or move the data to network disks.',
  },
  label: {
    why: 'It asks for a name or label that the new nodes do not get.',
    many: 'they ask for what only the old ones have',
    fix: 'Select nodes by a label that the group gives, or add the label to the group.',
  },
};

export const upgradeStrandsPods: Rule = {
  name: 'upgrade-strands-pods',
  summary: 'A pod is tied to a group’s present nodes, so it has no place once they are replaced.',
  find({ cluster, services }) {
    const groups = new Map(groupsWithDriverLabels(cluster).map((group) => [group.name, group]));
    const groupOf = (place?: SpreadPlace) => groups.get(place?.labels.get(NODE_GROUP) ?? '');
    const members = groupBy(cluster.nodes, ({ node }) => groupOf(node)?.name ?? '');
    const lasting = [...[...groups.values()].flatMap(launchedBy), ...(members.get('') ?? []).map(({ node }) => node)];
    return services.flatMap((workload): Hit | [] => {
      const { ref, name, spec, ready, wanted, hasDisks } = workload;
      // An operator's pod for one node is meant to go with it.
      if (isCustom(cluster.objects.find(ref)) && !hasDisks) return [];
      const suitable = lasting.filter((place) => mayRunOn(spec, place));
      const tied = ready.filter((pod) => {
        const disks = disksOf(cluster, pod);
        const hasPlace = suitable.some((place) => disks.every((disk) => volumeReaches(disk, place)));
        return !hasPlace && groupOf(cluster.node(pod.node)?.node);
      });
      const group = groupOf(cluster.node(tied[0]?.node ?? null)?.node);
      if (!group) return [];
      const tie = suitable.length > 0 ? 'disk' : 'label';
      return {
        workload,
        objects: [refOf(group)],
        cause: tie,
        severity: tie === 'label' ? 'high' : 'medium',
        takesDown: tie === 'label',
        trigger: 'routine',
        title: `Replacing the nodes of ${group.name} strands ${name}`,
        titleOfMany: (count) => `Replacing nodes strands ${count} workloads: ${TIES[tie].many}`,
        why: `An upgrade of ${group.name} replaces its nodes, and leaves ${tied.length} of ${possessive(name)} ${counted(wanted, 'pod')} Pending. ${TIES[tie].why}`,
        fix: TIES[tie].fix,
        nodes: nodesOf(tied),
        shownBy: {
          actions: [{ type: 'replaceNodes', nodeGroup: group.name }],
          after: TURN * (members.get(group.name)?.length ?? 1),
        },
        moves: (subjects) => (tie === 'label' ? subjects.flatMap(placementMoves) : []),
      };
    });
  },
};
