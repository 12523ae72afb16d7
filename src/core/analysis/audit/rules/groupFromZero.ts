import { groupsWithDriverLabels, labelsIn } from '../../../cloud/scalingGroups.ts';
import type { Cluster } from '../../../cluster/cluster.ts';
import type { SpreadPlace } from '../../../cluster/spread.ts';
import { volumeReaches } from '../../../cluster/volumes.ts';
import type { NodeGroup } from '../../../kube/capacity.ts';
import { groupBy } from '../../../kube/groupBy.ts';
import { refOf } from '../../../kube/meta.ts';
import { groupNameOf } from '../../../kube/node.ts';
import { mayRunOn } from '../../../kube/pod.ts';
import { amountOf } from '../../../kube/resources.ts';
import { formatSpan } from '../../../kube/time.ts';
import { poolIn, stemOf } from '../../../scenario/assemble/nodeGroups.ts';
import { conditionsOf } from '../../../scenario/import/demands.ts';
import { templateMoves } from '../../fixes/growthMoves.ts';
import { obstacleOf } from '../../obstacle.ts';
import type { Placement } from '../../placement.ts';
import { counted, listed } from '../../words.ts';
import { disksOf, launchedBy } from '../places.ts';
import type { AuditContext, Hit, Rule } from '../rule.ts';

/** A group's nodes as they come up, and as its template shows them to the autoscaler while it has none. */
interface Shapes {
  readonly group: NodeGroup;
  readonly real: readonly SpreadPlace[];
  readonly template: SpreadPlace;
}

const shapesOf = (group: NodeGroup): Shapes => ({
  group,
  real: launchedBy(group),
  template: { name: '', taints: group.template.taints, labels: labelsIn(group, group.zones[0]) },
});

/** What the template lacks for a pod of this workload that needs the group. Null if it lacks nothing. */
function lackOf(cluster: Cluster, { spec, pods }: Placement, own: Shapes, all: readonly Shapes[]): string | null {
  for (const disks of [[], ...pods.map((pod) => disksOf(cluster, pod)).filter(({ length }) => length > 0)]) {
    const takes = (place: SpreadPlace) => mayRunOn(spec, place) && disks.every((disk) => volumeReaches(disk, place));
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

/**
 * A dump shows nothing of a group with no nodes but its name and bounds. It tells that the group does not grow only
 * through pods that ask for it by name, and have waited longer than a node may take.
 */
function unseenHits({ simulation, cluster, placements, skip }: AuditContext): Hit[] {
  const provisionTime = cluster.settings.clusterAutoscaler['max-node-provision-time'];
  const waiting = placements.flatMap((workload) => {
    const pods = workload.pods.filter(({ node, createdAt }) => node === null && createdAt < -provisionTime);
    return pods.length > 0 ? { workload, pods } : [];
  });
  return simulation.scenario.unseenGroups.flatMap(({ name: written, minSize, maxSize }) => {
    const name = stemOf(written);
    const ref = `NodeGroup/${name}`;
    const hits = (minSize === 0 && maxSize > 0 ? waiting : []).flatMap(({ workload, pods }): Hit | [] => {
      const [label] = conditionsOf(workload.spec).flatMap(({ key, operator, values }) => {
        const pool = poolIn(name, values) ?? '';
        const isAsked = operator === 'In' && values.includes(pool);
        return isAsked && !cluster.nodes.some(({ node }) => node.labels.get(key) === pool) ? { key, pool } : [];
      });
      if (!label || obstacleOf(simulation, workload.ref)?.type !== 'noNode') return [];
      const title = `The node group ${label.pool} does not grow from zero`;
      const waited = formatSpan(-Math.max(...pods.map(({ createdAt }) => createdAt)));
      return {
        workload,
        objects: [ref],
        cause: name,
        severity: 'high',
        trigger: 'now',
        title: `${title} for ${workload.name}`,
        titleOfMany: (count) => `${title} for ${count} workloads`,
        why: `${name} has no nodes and may have ${maxSize}, yet ${workload.name} has had ${counted(pods.length, 'pod')} Pending for ${waited}, for want of ${label.key}=${label.pool}.`,
        background: 'A dump does not show the group’s template, nor whether its launches fail.',
        fix: 'Tag the group so that its template shows the labels and resources that its nodes get. Or keep a minimum of 1.',
        nodes: [],
      };
    });
    if (hits.length === 0)
      skip(
        ref,
        'No node shows what it launches, so whether it can grow from zero was not judged. Write a NodeGroup for it.',
      );
    return hits;
  });
}

export const groupCannotGrowFromZero: Rule = {
  name: 'group-cannot-grow-from-zero',
  summary: 'A node group may shrink to 0, and its template lacks what a workload needs, so it never grows again.',
  find(context) {
    const { cluster, placements } = context;
    const all = groupsWithDriverLabels(cluster)
      .filter(({ maxSize }) => maxSize > 0)
      .map(shapesOf);
    const members = groupBy(cluster.nodes, ({ node }) => groupNameOf(node));
    const shrinking = all.filter(({ group }) => group.minSize === 0);
    const lacking = placements.flatMap((workload) => {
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
    return [...lacking, ...unseenHits(context)];
  },
};
