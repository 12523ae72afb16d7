import type { InstanceType, Offering } from '../../kube/capacity.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE, NODE_POOL, REGION, ZONE } from '../../kube/labels.ts';
import { memoized } from '../../kube/memoized.ts';
import { compareText } from '../../kube/order.ts';
import { splitResources } from '../../kube/resources.ts';
import { allows, ANY, oneOf } from '../requirements/requirement.ts';
import { ARCH, currentKey, labelRequirements, OS, type Requirements } from '../requirements/requirements.ts';
import type { NodeLoad } from './load.ts';

/** An instance type as the solver sees it. */
export interface Machine {
  readonly name: string;
  readonly type: InstanceType;
  readonly requirements: Requirements;
  readonly room: NodeLoad;
  /** Those that are available, cheapest first. */
  readonly offerings: readonly Offering[];
  /** Where those are. Most types share one list, which then needs one test. */
  readonly markets: readonly Market[];
}

interface Market {
  readonly zone: string;
  readonly capacityType: string;
}

export interface MachineCatalogue {
  readonly machines: readonly Machine[];
  /** The keys that a new claim may leave undefined. */
  readonly wellKnown: ReadonlySet<string>;
}

const STANDARD_KEYS = [ZONE, REGION, INSTANCE_TYPE, ARCH, OS, CAPACITY_TYPE, NODE_POOL];

/** All that does not depend on what is available. */
const listingOf = memoized((types: readonly InstanceType[]) => {
  const carried = new Set(types.flatMap(({ nodeLabels }) => [...nodeLabels.keys()].map(currentKey)));
  // A provider declares each of its labels on every type, as DoesNotExist where it does not apply.
  const absent = [...carried].filter((key) => !STANDARD_KEYS.includes(key)).map((key) => [key, oneOf([])] as const);
  const listed = types.map((type) => ({
    type,
    requirements: new Map([
      ...absent,
      ...labelRequirements(type.nodeLabels),
      [INSTANCE_TYPE, oneOf([type.name])],
      [ZONE, oneOf(type.offerings.map(({ zone }) => zone))],
      [CAPACITY_TYPE, oneOf(type.offerings.map(({ capacityType }) => capacityType))],
    ]),
    room: splitResources(type.allocatable),
  }));
  return { listed, wellKnown: new Set([...STANDARD_KEYS, ...carried]) };
});

export function catalogueOf(
  types: readonly InstanceType[],
  isAvailable: (type: InstanceType, offering: Offering) => boolean,
): MachineCatalogue {
  const { listed, wellKnown } = listingOf(types);
  const shared = new Map<string, readonly Market[]>();
  const machines = listed.map(({ type, requirements, room }) => {
    const available = type.offerings.filter((each) => isAvailable(type, each));
    const id = available.map(({ zone, capacityType }) => `${zone} ${capacityType}`).join();
    const markets = shared.get(id) ?? available;
    shared.set(id, markets);
    const offerings = available.toSorted((a, b) => a.pricePerHour - b.pricePerHour);
    return { name: type.name, type, requirements, room, offerings, markets };
  });
  return { machines, wellKnown };
}

export function offeringTest(requirements: Requirements): (offering: Market) => boolean {
  const zones = requirements.get(ZONE) ?? ANY;
  const capacityTypes = requirements.get(CAPACITY_TYPE) ?? ANY;
  return ({ zone, capacityType }) => allows(zones, zone) && allows(capacityTypes, capacityType);
}

export const cheapestPrice = ({ offerings }: Machine, requirements: Requirements): number =>
  offerings.find(offeringTest(requirements))?.pricePerHour ?? Infinity;

export function cheapestFirst(machines: readonly Machine[], requirements: Requirements): Machine[] {
  const allowed = offeringTest(requirements);
  return machines
    .map((machine) => ({ machine, price: machine.offerings.find(allowed)?.pricePerHour ?? Infinity }))
    .sort((a, b) => a.price - b.price || compareText(a.machine.name, b.machine.name))
    .map(({ machine }) => machine);
}

const varietyOf = (machines: readonly Machine[], key: string) =>
  new Set(machines.flatMap(({ requirements }) => [...(requirements.get(key)?.values ?? [])])).size;

/** The first key whose `minValues` these types do not reach. */
export function keyBelowMinValues(machines: readonly Machine[], requirements: Requirements): string | undefined {
  for (const [key, { minValues }] of requirements)
    if (minValues > 0 && varietyOf(machines, key) < minValues) return key;
  return undefined;
}

export function withReachableMinValues(requirements: Requirements, machines: readonly Machine[]): Requirements {
  return new Map(
    [...requirements].map(([key, held]) => [
      key,
      { ...held, minValues: held.minValues && Math.min(held.minValues, varietyOf(machines, key)) },
    ]),
  );
}
