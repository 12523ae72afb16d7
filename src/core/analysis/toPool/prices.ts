import { firstOfEach, groupBy } from '../../kube/groupBy.ts';
import { writtenLabels, writtenQuantities } from '../../scenario/import/write.ts';
import { formatDuration } from '../../kube/time.ts';
import type { InstanceType } from '../../kube/capacity.ts';
import type { Written } from '../../kube/written.ts';
import type { Slice } from './slices.ts';

/** One price, for some groups on one side and for the offerings that stand for them on the other. */
export interface PriceRow {
  readonly instanceType: string;
  readonly capacityType: string;
  readonly groups: readonly string[];
  /** As the groups have it; null if they have none. */
  readonly pricePerHour: number | null;
}

/** An offering has one price, so groups keep different prices only if they share no zone. */
export function priceRows(slices: readonly Slice[]): PriceRow[] {
  const machines = groupBy(slices, ({ instanceType, capacityType }) => `${instanceType} ${capacityType}`);
  return [...machines.values()].flatMap((alike) => {
    const clash = [...groupBy(alike, ({ zone }) => zone).values()].some((inZone) =>
      inZone.some(({ group }) => group.pricePerHour !== inZone[0].group.pricePerHour),
    );
    return [...groupBy(alike, ({ group }) => (clash ? '' : String(group.pricePerHour))).values()].map((own) => ({
      instanceType: own[0].instanceType,
      capacityType: own[0].capacityType,
      groups: [...new Set(own.map(({ group }) => group.name))],
      pricePerHour: Math.max(...own.map(({ group }) => group.pricePerHour)) || null,
    }));
  });
}

type Machine = Pick<InstanceType, 'name' | 'allocatable' | 'capacity' | 'nodeLabels' | 'bootTime'>;

export const writtenType = (machine: Machine, offerings: readonly object[]): Written => ({
  apiVersion: 'skewlab/v1',
  kind: 'InstanceType',
  metadata: { name: machine.name },
  spec: {
    allocatable: writtenQuantities(machine.allocatable),
    capacity: writtenQuantities(machine.capacity),
    labels: writtenLabels(machine.nodeLabels),
    bootTime: formatDuration(machine.bootTime),
    offerings,
  },
});

/** The groups' machines, on offer where the groups launched them and nowhere else. */
export function instanceTypesOf(slices: readonly Slice[], prices: ReadonlyMap<string, number>): Written[] {
  return [...groupBy(slices, ({ instanceType }) => instanceType)].map(([name, own]) => {
    const [{ group, typeLabels }] = own;
    const offerings = firstOfEach(own, ({ zone, capacityType }) => `${zone} ${capacityType}`).map(
      ({ zone, capacityType, group: seller }) => ({ zone, capacityType, pricePerHour: prices.get(seller.name) ?? 0 }),
    );
    return writtenType({ ...group.template, name, nodeLabels: typeLabels, bootTime: group.bootTime }, offerings);
  });
}
