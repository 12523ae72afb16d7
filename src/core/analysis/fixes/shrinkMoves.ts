import { gpuIn, SCALE_DOWN_DISABLED, thresholdFlagOf } from '../../autoscaler/marks.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { DO_NOT_DISRUPT } from '../../karpenter/pods.ts';
import type { NodeGroup, NodePool } from '../../kube/capacity.ts';
import { withOptions } from '../../kube/flags.ts';
import { NODE_GROUP, NODE_POOL } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import type { Node } from '../../kube/node.ts';
import { MINUTE } from '../../kube/time.ts';
import { SETTINGS } from '../../scenario/edits/events.ts';
import { flagMove, groupFlagMove } from './flagMoves.ts';
import { patch, when, type Move } from './move.ts';

const KEEPING_ANNOTATIONS = [SCALE_DOWN_DISABLED, DO_NOT_DISRUPT];

function groupMoves({ settings }: Cluster, group: NodeGroup, node: Node): Move[] {
  const flags = withOptions(settings.clusterAutoscaler, group.options);
  const threshold = thresholdFlagOf(node);
  const reach = `every ${gpuIn(node.allocatable) ? 'GPU ' : ''}node${threshold in group.options ? ' of the group' : ''}`;
  return [
    ...when(group.minSize > 0, () => ({
      title: `Lower ${group.name}’s minSize to ${group.minSize - 1}`,
      edit: patch(refOf(group), [['spec', 'minSize'], group.minSize - 1]),
    })),
    ...when(!flags['scale-down-enabled'], () => flagMove('scale-down-enabled', true)),
    ...[0.65, 0.8, 0.95]
      .filter((share) => share > flags[threshold])
      .map((share) =>
        groupFlagMove([group], threshold, share, {
          family: threshold,
          caution: `Pods on ${reach} will be moved more often.`,
        }),
      ),
    ...(['skip-nodes-with-local-storage', 'skip-nodes-with-system-pods'] as const)
      .filter((name) => flags[name])
      .map((name) => flagMove(name, false, { caution: 'It lifts this check for every pod in the cluster.' })),
  ];
}

const poolMoves = (pool: NodePool): Move[] => [
  ...when(pool.consolidationPolicy === 'WhenEmpty' || pool.consolidateAfter > MINUTE, () => ({
    title: `Let the pool ${pool.name} consolidate underused nodes after 1m`,
    caution: 'Its pods will be moved more often.',
    edit: patch(
      refOf(pool),
      [['spec', 'disruption', 'consolidationPolicy'], 'WhenEmptyOrUnderutilized'],
      [['spec', 'disruption', 'consolidateAfter'], '1m'],
    ),
  })),
  {
    title: `Give the pool ${pool.name} the default disruption budget`,
    edit: patch(refOf(pool), [['spec', 'disruption', 'budgets'], undefined]),
  },
  {
    title: 'Set Karpenter’s preference-policy to Ignore',
    caution: 'No node is then launched or kept for any workload’s soft rules.',
    edit: patch(SETTINGS, [['spec', 'karpenter', 'preference-policy'], 'Ignore']),
  },
];

/** Changes to what lets an autoscaler remove this node. */
export function shrinkMoves(cluster: Cluster, node: Node): Move[] {
  const group = cluster.objects.get('NodeGroup', node.labels.get(NODE_GROUP) ?? '');
  const pool = cluster.objects.get('NodePool', node.labels.get(NODE_POOL) ?? '');
  return [
    ...KEEPING_ANNOTATIONS.filter((key) => node.annotations.has(key)).map((key) => ({
      title: `Remove the annotation ${key} from ${node.name}`,
      edit: patch(refOf(node), [['metadata', 'annotations', key], undefined]),
    })),
    ...(group ? groupMoves(cluster, group, node) : []),
    ...(pool ? poolMoves(pool) : []),
  ];
}
