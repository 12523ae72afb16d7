import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeGroup, NodePool } from '../../kube/capacity.ts';
import { HOSTNAME, NODE_GROUP, NODE_POOL, zoneOf } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import { groupNameOf, type Node } from '../../kube/node.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { formatQuantity } from '../../kube/resources.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import { SETTINGS } from '../../scenario/edits/events.ts';
import { patch, when, type Move } from './move.ts';

const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';

const batch = (edits: readonly Edit[]): Edit => ({ type: 'batch', edits });
const flag = (name: string, value: unknown, family?: string): Move => ({
  title: `Set the autoscaler’s ${name} to ${String(value)}`,
  edit: patch(SETTINGS, [['spec', 'clusterAutoscaler', name], value]),
  family,
});

function twinOf(cluster: Cluster, node: Node): Move {
  let name = 'added-node';
  for (let number = 2; cluster.node(name); number++) name = `added-node-${number}`;
  const labels = Object.fromEntries(
    [...node.labels, [HOSTNAME, name]].filter(([key]) => key !== NODE_GROUP && key !== NODE_POOL),
  );
  const allocatable = Object.fromEntries(
    Array.from(node.allocatable, ([resource, amount]) => [resource, formatQuantity(resource, amount)]),
  );
  const zone = zoneOf(node.labels);
  return {
    title: `Add a node like ${node.name}${zone ? ` to ${zone}` : ''}`,
    family: 'node',
    edit: {
      type: 'add',
      object: { apiVersion: 'v1', kind: 'Node', metadata: { name, labels }, status: { allocatable } },
    },
  };
}

function groupGrowth(groups: readonly NodeGroup[], specs: readonly PodSpec[]): Move[] {
  const wanted = new Map(
    specs
      .flatMap(({ nodeSelector }) => [...nodeSelector])
      .filter(([key]) => groups.every(({ template }) => !template.labels.has(key))),
  );
  const empty = groups.filter(({ minSize, size, maxSize }) => minSize === 0 && size === 0 && maxSize > 0);
  return [
    ...Array.from(wanted, ([key, value]) => ({
      title: `Label every group’s nodes ${key}=${value}`,
      edit: batch(groups.map((group) => patch(refOf(group), [['spec', 'template', 'metadata', 'labels', key], value]))),
    })),
    ...groups.flatMap((group) =>
      [1, 2, 5, 20].map((more) => ({
        title: `Raise ${group.name}’s maxSize to ${group.maxSize + more}`,
        family: `${group.name} maxSize`,
        edit: patch(refOf(group), [['spec', 'maxSize'], group.maxSize + more]),
      })),
    ),
    ...when(groups.length > 1, () => ({
      title: 'Double every group’s maxSize',
      family: 'all maxSize',
      edit: batch(groups.map((group) => patch(refOf(group), [['spec', 'maxSize'], 2 * Math.max(1, group.maxSize)]))),
    })),
    ...when(empty.length > 0, () => ({
      title: `Keep one node in ${empty.map(({ name }) => name).join(' and ')}`,
      edit: batch(empty.map((group) => patch(refOf(group), [['spec', 'minSize'], 1], [['spec', 'size'], 1]))),
    })),
  ];
}

function poolGrowth(pool: NodePool): Move[] {
  const doubled = Object.fromEntries(
    Array.from(pool.limits, ([resource, amount]) => [resource, formatQuantity(resource, 2 * amount)]),
  );
  return [
    ...when(pool.limits.size > 0, () => ({
      title: `Double the limits of the pool ${pool.name}`,
      edit: patch(refOf(pool), [['spec', 'limits'], doubled]),
    })),
    ...pool.requirements.map(({ key }, index) => ({
      title: `Drop the pool ${pool.name}’s requirement on ${key}`,
      edit: patch(refOf(pool), [['spec', 'template', 'spec', 'requirements', index], undefined]),
    })),
  ];
}

/** Changes that give pods with these specs more places to go. */
export function growthMoves(cluster: Cluster, specs: readonly PodSpec[]): Move[] {
  const nodes = cluster.nodes.map(({ node }) => node);
  const groups = cluster.objects.all('NodeGroup');
  const dead = nodes.filter(({ condition }) => condition === 'Unknown');
  // A node that an autoscaler makes cannot be added by hand in a real cluster.
  const models = new Map(
    nodes
      .filter((node) => groupNameOf(node) === null && node.taints.length === 0)
      .map((node) => [zoneOf(node.labels), node]),
  );
  return [
    ...(groups.length > 0 ? groupGrowth(groups, specs) : []),
    ...when(cluster.settings.clusterAutoscaler['max-nodes-total'] > 0, () =>
      flag('max-nodes-total', 2 * cluster.settings.clusterAutoscaler['max-nodes-total']),
    ),
    ...cluster.objects.all('NodePool').flatMap(poolGrowth),
    ...Array.from(models.values(), (node) => twinOf(cluster, node)),
    ...when(dead.length > 0, () => ({
      title: `Delete the unreachable ${dead.length === 1 ? `node ${dead[0]?.name}` : 'nodes'} now`,
      edit: batch(dead.map((node) => ({ type: 'act', action: { type: 'delete', object: refOf(node) } }))),
    })),
  ];
}

/** Changes to what lets an autoscaler remove this node. */
export function shrinkMoves(cluster: Cluster, node: Node): Move[] {
  const group = cluster.objects.get('NodeGroup', node.labels.get(NODE_GROUP) ?? '');
  const pool = cluster.objects.get('NodePool', node.labels.get(NODE_POOL) ?? '');
  const flags = cluster.settings.clusterAutoscaler;
  const marks = [SCALE_DOWN_DISABLED, DO_NOT_DISRUPT].filter((key) => node.annotations.has(key));
  const ofGroup = !group
    ? []
    : [
        ...when(group.minSize > 0, () => ({
          title: `Lower ${group.name}’s minSize to ${group.minSize - 1}`,
          edit: patch(refOf(group), [['spec', 'minSize'], group.minSize - 1]),
        })),
        ...[0.65, 0.8, 0.95]
          .filter((share) => share > flags['scale-down-utilization-threshold'])
          .map((share) => flag('scale-down-utilization-threshold', share, 'threshold')),
        ...(['skip-nodes-with-local-storage', 'skip-nodes-with-system-pods'] as const)
          .filter((name) => flags[name])
          .map((name) => flag(name, false)),
      ];
  const ofPool = !pool
    ? []
    : [
        {
          title: `Let the pool ${pool.name} consolidate whenever it can`,
          edit: patch(
            refOf(pool),
            [['spec', 'disruption', 'consolidationPolicy'], 'WhenEmptyOrUnderutilized'],
            [['spec', 'disruption', 'consolidateAfter'], '0s'],
          ),
        },
        {
          title: `Give the pool ${pool.name} the default disruption budget`,
          edit: patch(refOf(pool), [['spec', 'disruption', 'budgets'], undefined]),
        },
        {
          title: 'Let Karpenter ignore preferences',
          edit: patch(SETTINGS, [['spec', 'karpenter', 'preference-policy'], 'Ignore']),
        },
      ];
  return [
    ...marks.map((key) => ({
      title: `Remove the annotation ${key} from ${node.name}`,
      edit: patch(refOf(node), [['metadata', 'annotations', key], undefined]),
    })),
    ...ofGroup,
    ...ofPool,
  ];
}
