import { groupsWithDriverLabels, labelsIn } from '../../../cloud/scalingGroups.ts';
import type { Cluster } from '../../../cluster/cluster.ts';
import type { Place } from '../../../cluster/spread.ts';
import { volumeReaches } from '../../../cluster/volumes.ts';
import type { NodeGroup } from '../../../kube/capacity.ts';
import { groupBy } from '../../../kube/groupBy.ts';
import { refOf } from '../../../kube/meta.ts';
import { groupNameOf } from '../../../kube/node.ts';
import { amountOf } from '../../../kube/resources.ts';
import { templateMoves } from '../../fixes/growthMoves.ts';
import type { Placement } from '../../placement.ts';
import { counted, listed } from '../../words.ts';
import { disksOf, launchedBy, suits } from '../places.ts';
import type { Hit, Rule } from '../rule.ts';

/** A group's nodes as they come up, and as its template shows them to the autoscaler while it has none. */
interface Shapes {
  readonly group: NodeGroup;
  readonly real: readonly Place[];
  readonly template: Place;
}

const shapesOf = (group: NodeGroup): Shapes => ({
  group,
  real: launchedBy(group),
  template: { name: '', taints: group.template.taints, labels: labelsIn(group, group.zones[0]) },
});

/** What the template lacks for a pod of this workload that needs the group. Null if it lacks nothing. */
function lackOf(cluster: Cluster, { spec, pods }: Placement, own: Shapes, all: readonly Shapes[]): string | null {
  for (const disks of [[], ...pods.map((pod) => disksOf(cluster, pod)).filter(({ length }) => length > 0)]) {
    const takes = (place: Place) => suits(spec, place) && disks.every((disk) => volumeReaches(disk, place));
    const unlisted = ({ group }: Shapes) =>
      [...spec.requests].filter(([name, amount]) => amount > 0 && amountOf(group.template.allocatable, name) === 0);
    const grows = (shapes: Shapes) =>
      unlisted(shapes).length === 0 && (shapes.group.minSize > 0 ? shapes.real.some(takes) : takes(shapes.template));
    const real = own.real.find(takes);
    if (!real || all.some(grows)) continue;
    if (takes(own.template)) {
      // A group that any pod may use is not thereby meant for one that wants a GPU.
      const isChosen =
        spec.nodeSelector.size > 0 || spec.requiredNodeAffinity !== null || own.template.taints.length > 0;
      if (isChosen) return `the resource ${listed(unlisted(own).map(([name]) => name))}`;
      continue;
    }
    const labels = [...real.labels].filter(([key, value]) => own.template.labels.get(key) !== value);
    return `${listed(labels.map(([key, value]) => `${key}=${value}`))}, which its ${disks.length > 0 ? 'disk needs' : 'pods need'}`;
  }
  return null;
}

export const groupCannotGrowFromZero: Rule = {
  name: 'group-cannot-grow-from-zero',
  summary: 'A node group may shrink to 0, and its template lacks what a workload needs, so it never grows again.',
  find({ cluster, placements }) {
    const all = groupsWithDriverLabels(cluster)
      .filter(({ maxSize }) => maxSize > 0)
      .map(shapesOf);
    const members = groupBy(cluster.nodes, ({ node }) => groupNameOf(node));
    const shrinking = all.filter(({ group }) => group.minSize === 0);
    return placements.flatMap((workload) => {
      const hits = (workload.kind === 'DaemonSet' ? [] : shrinking).flatMap((shapes): Hit | [] => {
        const lack = lackOf(cluster, workload, shapes, all);
        if (!lack) return [];
        const [{ group }, nodes = []] = [shapes, members.get(shapes.group.name)];
        const title = `The node group ${group.name} cannot grow from zero`;
        return {
          workload,
          objects: [refOf(group)],
          cause: group.name,
          severity: nodes.length === 0 ? 'high' : 'medium',
          trigger: nodes.length === 0 ? 'now' : 'routine',
          title: `${title} for ${workload.name}`,
          titleOfMany: (count) => `${title} for ${count} workloads`,
          why: `${group.name} has ${counted(nodes.length, 'node')} and a minimum of 0. With none to copy, the autoscaler goes by a template that does not suit ${workload.name}: it lacks ${lack}.`,
          background: group.live
            ? 'A dump does not show the group’s tags, so check whether they give this.'
            : undefined,
          fix: 'Tag the group so that its template shows what its nodes get, with one group for each zone. Or keep a minimum of 1.',
          nodes: nodes.map(({ name }) => name),
          moves: (_, text) => templateMoves(text, group),
        };
      });
      return hits.slice(0, 1);
    });
  },
};
