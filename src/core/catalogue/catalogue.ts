import type { InstanceType, NodePool, Offering } from '../kube/capacity.ts';
import { cloudOfMachineLabel, nodeClassOf, type NodeClass, type NodeSetup, type OwnPrice } from '../kube/cloud.ts';
import { capacityTypeOf } from '../kube/capacityType.ts';
import { dataText } from '../kube/dataText.ts';
import { INSTANCE_TYPE, NO_LABELS, REGION, type Labels } from '../kube/labels.ts';
import type { Settings } from '../kube/scenario.ts';
import { satisfies, type Expression } from '../kube/selector.ts';
import { MINUTE } from '../kube/time.ts';
import type { MachineAsNode, MachineList, MachineType } from './cloud.ts';
import { cloudNamed } from './clouds.ts';
import { teaching } from './teaching.ts';

const nodeLabelsOf = ({ arch }: MachineType, { labels }: MachineAsNode, { image }: NodeSetup) =>
  new Map([
    ['kubernetes.io/arch', arch],
    ['kubernetes.io/os', image === 'windows' ? 'windows' : 'linux'],
    ...Object.entries(labels).map(([key, value]) => [key, String(value)] as const),
  ]);

export const instanceTypeOf = (labels: Labels): string | undefined =>
  labels.get(INSTANCE_TYPE) ?? labels.get('beta.kubernetes.io/instance-type');

/** The machines of a scenario's cloud, at the scenario's prices. */
export class Catalogue {
  readonly list: MachineList;
  readonly #machines: ReadonlyMap<string, MachineType>;
  readonly #ownPrices: ReadonlyMap<string, number>;
  readonly #prices = new WeakMap<Labels, number | null>();
  readonly #types = new Map<string, readonly InstanceType[]>();

  constructor(list: MachineList, prices: readonly OwnPrice[]) {
    this.list = list;
    this.#machines = new Map(list.machines().map((machine) => [machine.name, machine]));
    this.#ownPrices = new Map(prices.map((own) => [`${own.instanceType} ${own.capacityType}`, own.pricePerHour]));
  }

  machine(name: string): MachineType | undefined {
    return this.#machines.get(name);
  }

  ownPrice(instanceType: string, capacityType: string): number | undefined {
    return this.#ownPrices.get(`${instanceType} ${capacityType}`);
  }

  /** What a node with these labels costs; null if its type has no known price. The teaching catalogue prices no real node. */
  priceOf(labels: Labels): number | null {
    let price = this.#prices.get(labels);
    if (price !== undefined) return price;
    const name = instanceTypeOf(labels) ?? '';
    const capacityType = capacityTypeOf(labels);
    const machine = this.list.priceList ? this.#machines.get(name) : undefined;
    price =
      this.ownPrice(name, capacityType) ?? (capacityType === 'spot' ? machine?.spotPrice : machine?.price) ?? null;
    this.#prices.set(labels, price);
    return price;
  }

  /** How many disks a node with these labels can attach, by driver. */
  attachLimitsOf(labels: Labels): ReadonlyMap<string, number> | undefined {
    const { diskDriver } = this.list;
    const limit = this.#machines.get(instanceTypeOf(labels) ?? '')?.maxDisks;
    return diskDriver && limit ? new Map([[diskDriver, limit]]) : undefined;
  }

  /** The same array for the same zones and setup. */
  instanceTypes(zones: readonly string[], setup: NodeSetup): readonly InstanceType[] {
    const key = dataText([zones, setup]);
    let types = this.#types.get(key);
    if (!types)
      this.#types.set(key, (types = this.list.machines().flatMap((each) => this.#typeOf(each, zones, setup))));
    return types;
  }

  #typeOf(machine: MachineType, zones: readonly string[], setup: NodeSetup): InstanceType | [] {
    const { name } = machine;
    const node = machine.asNode(setup);
    if (!node) return [];
    const nodeLabels = nodeLabelsOf(machine, node, setup);
    const [region, another] = new Set(zones.map((zone) => this.list.regionOf(zone)));
    if (region && !another) nodeLabels.set(REGION, region);
    const onDemand = this.ownPrice(name, 'on-demand') ?? machine.price;
    const spot = this.ownPrice(name, 'spot') ?? machine.spotPrice;
    return {
      kind: 'InstanceType',
      name,
      namespace: '',
      labels: NO_LABELS,
      annotations: NO_LABELS,
      owner: null,
      createdAt: 0,
      live: false,
      capacity: node.capacity,
      allocatable: node.allocatable,
      nodeLabels,
      bootTime: MINUTE,
      offerings: zones.flatMap((zone): Offering[] => [
        { zone, capacityType: 'on-demand', pricePerHour: onDemand },
        { zone, capacityType: 'spot', pricePerHour: spot },
      ]),
    };
  }
}

/** By the list of prices that each loaded scenario has of its own, so that the many runs of one question share one. */
const catalogues = new WeakMap<readonly OwnPrice[], Catalogue>();

export function catalogueOf({ cloud, prices }: Pick<Settings, 'cloud' | 'prices'>): Catalogue {
  const list = cloud ? cloudNamed(cloud) : teaching;
  let catalogue = catalogues.get(prices);
  if (catalogue?.list !== list) catalogues.set(prices, (catalogue = new Catalogue(list, prices)));
  return catalogue;
}

/** How a pool's machines are set up. EKS Auto Mode's default class is seldom written, so its pools are known by their own words. */
export function setupOf(pool: NodePool, classes: readonly NodeClass[]): NodeSetup {
  const autoMode =
    pool.nodeClassRef?.kind === 'NodeClass' ||
    pool.requirements.some(({ key }) => key.startsWith('eks.amazonaws.com/instance-'));
  return nodeClassOf(pool, classes)?.setup ?? (autoMode ? { autoMode } : {});
}

/** The requirements that need a label of a machine which none of these has a value for. */
export const unjudged = <Requirement extends Expression>(
  requirements: readonly Requirement[],
  types: readonly { readonly nodeLabels: Labels }[],
): Requirement[] =>
  requirements.filter(
    (requirement) =>
      !satisfies(requirement, undefined) &&
      cloudOfMachineLabel(requirement.key) &&
      !types.some(({ nodeLabels }) => nodeLabels.has(requirement.key)),
  );
