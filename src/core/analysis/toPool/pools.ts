import { withOptions, type AutoscalerFlags } from '../../kube/flags.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE, labelsId, ZONE } from '../../kube/labels.ts';
import { freeName } from '../../kube/names.ts';
import { compareText } from '../../kube/order.ts';
import { amountOf, formatQuantity } from '../../kube/resources.ts';
import { describeTaint } from '../../kube/taints.ts';
import { formatDuration } from '../../kube/time.ts';
import type { Written } from '../../kube/written.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { writtenLabels } from '../../scenario/import/write.ts';
import type { Slice } from './slices.ts';

export interface Pool {
  readonly name: string;
  readonly slices: readonly [Slice, ...Slice[]];
}

export const distinct = <Value>(values: readonly Value[]): Value[] => [...new Set(values)];
export const groupNamesOf = ({ slices }: Pool): string[] => distinct(slices.map(({ group }) => group.name));

/** `general` for `general-a` and `general-b`. */
function commonName(pool: Pool): string {
  const [first = [], ...others] = groupNamesOf(pool).map((name) => name.split('-'));
  const differs = first.findIndex((word, index) => others.some((words) => words[index] !== word));
  return (
    first
      .slice(0, differs < 0 ? undefined : differs)
      .join('-')
      .slice(0, 55)
      .replace(/[-.]+$/, '') || 'default'
  );
}

/** One pool for each set of taints and labels. */
export function poolsOf(slices: readonly Slice[], takenNames: readonly string[]): Pool[] {
  const taken = new Set(takenNames);
  const keyOf = ({ poolLabels, group }: Slice) =>
    `${labelsId(poolLabels)} ${group.template.taints.map(describeTaint).sort(compareText).join()}`;
  return [...groupBy(slices, keyOf).values()].map((own) => {
    const name = freeName(commonName({ name: '', slices: own }), taken);
    taken.add(name);
    return { name, slices: own };
  });
}

/** The CPU of its groups at their largest. A group that is shared between pools is shared by its zones. */
export function cpuLimitOf({ slices }: Pool): number {
  return [...groupBy(slices, ({ group }) => group.name).values()].reduce((sum, own) => {
    const { maxSize, zones, template } = own[0].group;
    return sum + Math.ceil((maxSize * own.length) / (zones.length || 1)) * amountOf(template.capacity, 'cpu');
  }, 0);
}

export function writtenPool(pool: Pool, flags: AutoscalerFlags): Written {
  const { name, slices } = pool;
  const [{ poolLabels, group }] = slices;
  const oneOf = (key: string, valueOf: (slice: Slice) => string) => ({
    key,
    operator: 'In',
    values: distinct(slices.map(valueOf)),
  });
  const unneeded = withOptions(flags, group.options)['scale-down-unneeded-time'];
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata: { name },
    spec: {
      limits: { cpu: formatQuantity('cpu', cpuLimitOf(pool)) },
      template: {
        metadata: poolLabels.size > 0 ? { labels: writtenLabels(poolLabels) } : undefined,
        spec: {
          requirements: [
            oneOf(ZONE, ({ zone }) => zone),
            oneOf(INSTANCE_TYPE, ({ instanceType }) => instanceType),
            oneOf(CAPACITY_TYPE, ({ capacityType }) => capacityType),
          ],
          taints: group.template.taints.length > 0 ? group.template.taints : undefined,
          // A group's nodes never expire.
          expireAfter: 'Never',
        },
      },
      disruption: {
        consolidationPolicy: 'WhenEmptyOrUnderutilized',
        consolidateAfter: flags['scale-down-enabled'] ? formatDuration(unneeded) : 'Never',
      },
    },
  };
}
