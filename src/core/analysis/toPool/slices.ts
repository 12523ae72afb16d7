import { launchLabels } from '../../cloud/scalingGroups.ts';
import { ARCH, currentKey, OS, withCurrentKeys } from '../../karpenter/requirements/requirements.ts';
import type { NodeGroup } from '../../kube/capacity.ts';
import { capacityTypeOf, isInterruptible } from '../../kube/capacityType.ts';
import { CAPACITY_TYPE, HOSTNAME, INSTANCE_TYPE, NODE_GROUP, NODE_POOL, ZONE, zoneOf } from '../../kube/labels.ts';
import type { Labels } from '../../kube/labels.ts';
import { freeName } from '../../kube/names.ts';
import { amountOf, formatQuantity } from '../../kube/resources.ts';
import { POOL_LABELS } from '../../scenario/assemble/nodeGroups.ts';

/** What one group launches in one zone. */
export interface Slice {
  readonly group: NodeGroup;
  readonly zone: string;
  readonly instanceType: string;
  readonly capacityType: string;
  /** Those that its pool must give its nodes. */
  readonly poolLabels: Labels;
  readonly typeLabels: Labels;
  /** Those that its nodes had, and a pool's will not. */
  readonly lostLabels: Labels;
}

/** Karpenter launches only into a zone, so a group without one is given this. */
export const NO_ZONE = 'no-zone';

/** A cloud puts these on the nodes of its managed groups alone. */
export const isGroupLabel = (key: string): boolean =>
  key === NODE_GROUP || POOL_LABELS.includes(key) || key.startsWith('eks.amazonaws.com/');

const SET_AT_LAUNCH = [ZONE, HOSTNAME, INSTANCE_TYPE, CAPACITY_TYPE, NODE_POOL];

/** Groups with one instance type's label, or else with the same machine, share an InstanceType. */
function typeNamer(taken: ReadonlySet<string>) {
  const names = new Map<string, string>();
  return ({ template: { allocatable, capacity } }: NodeGroup, labels: Labels): string => {
    const labelled = labels.get(INSTANCE_TYPE);
    const machine = labelled ?? JSON.stringify([[...allocatable], [...capacity], labels.get(ARCH), labels.get(OS)]);
    const size = `${formatQuantity('cpu', amountOf(capacity, 'cpu'))}cpu-${Math.round(amountOf(capacity, 'memory') / 2 ** 30)}gi`;
    const name = names.get(machine) ?? freeName(labelled ?? size, [...taken, ...names.values()]);
    names.set(machine, name);
    return name;
  };
}

/** `usedKeys` are the node labels that anything in the scenario depends on. */
export function slicesOf(
  groups: readonly NodeGroup[],
  usedKeys: ReadonlySet<string>,
  takenTypes: ReadonlySet<string>,
  interrupted: ReadonlySet<string>,
): Slice[] {
  const nameType = typeNamer(takenTypes);
  return groups.flatMap((group) =>
    (group.zones.length > 0 ? group.zones : [undefined]).map((listed) => {
      const labels = launchLabels(group, listed);
      const zone = zoneOf(labels) ?? NO_ZONE;
      const instanceType = nameType(group, withCurrentKeys(labels));
      const placeOf = (key: string, value: string) => {
        if (currentKey(key) === INSTANCE_TYPE && value !== instanceType) return 'lost';
        if (SET_AT_LAUNCH.includes(key)) return 'launch';
        if ([ARCH, OS, INSTANCE_TYPE].includes(currentKey(key))) return 'type';
        // A label that repeats the zone would make a pool for each zone, which is worth it only if it is used.
        return isGroupLabel(key) || (value === zone && !usedKeys.has(key)) ? 'lost' : 'pool';
      };
      const labelsFor = (place: string) => new Map([...labels].filter(([key, value]) => placeOf(key, value) === place));
      return {
        group,
        zone,
        instanceType,
        capacityType: interrupted.has(group.name) && isInterruptible(labels) ? 'spot' : capacityTypeOf(labels),
        poolLabels: labelsFor('pool'),
        typeLabels: labelsFor('type'),
        lostLabels: labelsFor('lost'),
      };
    }),
  );
}
