import type { Cluster } from '../../cluster/cluster.ts';
import { formatDuration, MINUTE } from '../../kube/time.ts';
import { SETTINGS } from '../../scenario/edits/events.ts';
import { patch, when, type Move } from './move.ts';

export const flagMove = (name: string, value: string | number | boolean, more?: Partial<Move>): Move => ({
  title: `Set the autoscaler’s ${name} to ${value}`,
  edit: patch(SETTINGS, [['spec', 'clusterAutoscaler', name], value]),
  ...more,
});

/** Changes to how the Cluster Autoscaler meets its own limit, and a group that fails. */
export function scaleUpFlagMoves({ settings, objects }: Cluster): Move[] {
  const flags = settings.clusterAutoscaler;
  const groups = objects.count('NodeGroup');
  const [patience, shortWait] = [flags['max-node-provision-time'], 4 * MINUTE];
  return [
    ...when(groups > 0 && flags['max-nodes-total'] > 0, () =>
      flagMove('max-nodes-total', 2 * flags['max-nodes-total']),
    ),
    ...when(groups > 0 && flags['max-node-group-backoff-duration'] > flags['initial-node-group-backoff-duration'], () =>
      flagMove('max-node-group-backoff-duration', formatDuration(flags['initial-node-group-backoff-duration']), {
        caution: 'A failing group is asked more often.',
      }),
    ),
    ...when(groups > 1 && flags['initial-node-group-backoff-duration'] <= patience, () =>
      flagMove('initial-node-group-backoff-duration', formatDuration(patience + 5 * MINUTE), {
        caution: 'One passing failure then puts a group out for as long.',
      }),
    ),
    ...when(groups > 1 && patience > shortWait, () =>
      flagMove('max-node-provision-time', formatDuration(shortWait), {
        caution: 'A healthy node that takes longer to join is deleted.',
      }),
    ),
    ...when(groups > 1 && flags['frequent-loops-enabled'], () => flagMove('frequent-loops-enabled', false)),
  ];
}
