import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeGroup } from '../../kube/capacity.ts';
import { withOptions, type GroupOptions } from '../../kube/flags.ts';
import { refOf } from '../../kube/meta.ts';
import { formatDuration, MINUTE } from '../../kube/time.ts';
import { SETTINGS } from '../../scenario/edits/events.ts';
import { listed, possessive } from '../words.ts';
import { batch, patch, when, type Move } from './move.ts';

export const flagMove = (name: string, value: string | number | boolean, more?: Partial<Move>): Move => ({
  title: `Set the autoscaler’s ${name} to ${value}`,
  edit: patch(SETTINGS, [['spec', 'clusterAutoscaler', name], value]),
  ...more,
});

/** Sets a flag where these groups read it: in the options of those that have their own, and cluster-wide for the rest. */
export function groupFlagMove(
  groups: readonly NodeGroup[],
  name: keyof GroupOptions,
  value: string | number,
  more?: Partial<Move>,
): Move {
  const own = groups.filter(({ options }) => name in options);
  const changes = [
    ...(own.length < groups.length ? [{ owner: 'the autoscaler', edit: flagMove(name, value).edit }] : []),
    ...own.map((group) => ({ owner: group.name, edit: patch(refOf(group), [['spec', 'options', name], value]) })),
  ];
  return {
    title: `Set ${listed(changes.map(({ owner }) => possessive(owner)))} ${name} to ${value}`,
    edit: batch(changes.map(({ edit }) => edit)),
    ...more,
  };
}

/** Changes to how the Cluster Autoscaler meets its own limit, and a group that fails. */
export function scaleUpFlagMoves({ settings, objects }: Cluster): Move[] {
  const flags = settings.clusterAutoscaler;
  const groups = objects.all('NodeGroup');
  const patienceOf = ({ options }: NodeGroup) => withOptions(flags, options)['max-node-provision-time'];
  const [patience, shortWait] = [Math.max(...groups.map(patienceOf)), 4 * MINUTE];
  const slow = groups.filter((group) => patienceOf(group) > shortWait);
  return [
    ...when(groups.length > 0 && flags['max-nodes-total'] > 0, () =>
      flagMove('max-nodes-total', 2 * flags['max-nodes-total']),
    ),
    ...when(
      groups.length > 0 && flags['max-node-group-backoff-duration'] > flags['initial-node-group-backoff-duration'],
      () =>
        flagMove('max-node-group-backoff-duration', formatDuration(flags['initial-node-group-backoff-duration']), {
          caution: 'A failing group is asked more often.',
        }),
    ),
    ...when(groups.length > 1 && flags['initial-node-group-backoff-duration'] <= patience, () =>
      flagMove('initial-node-group-backoff-duration', formatDuration(patience + 5 * MINUTE), {
        caution: 'One passing failure then puts a group out for as long.',
      }),
    ),
    ...when(groups.length > 1 && slow.length > 0, () =>
      groupFlagMove(slow, 'max-node-provision-time', formatDuration(shortWait), {
        caution: 'A healthy node that takes longer to join is deleted.',
      }),
    ),
    ...when(groups.length > 1 && flags['frequent-loops-enabled'], () => flagMove('frequent-loops-enabled', false)),
  ];
}
