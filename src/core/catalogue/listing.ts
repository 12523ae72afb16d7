import type { NodeSetup } from '../kube/cloud.ts';
import { amountOf } from '../kube/resources.ts';
import type { Catalogue } from './catalogue.ts';
import type { PriceList } from './cloud.ts';

export interface ListedPrice {
  readonly pricePerHour: number;
  readonly source: 'list' | 'estimate' | 'own';
}

export interface ListedMachine {
  readonly name: string;
  readonly arch: string;
  readonly cpus: number;
  readonly memoryBytes: number;
  readonly gpus: number;
  /** As a node with the default setup has it. Null for a machine that the service makes no node of. */
  readonly allocatable: { readonly millicores: number; readonly memoryBytes: number; readonly pods: number } | null;
  readonly maxDisks: number | null;
  readonly onDemand: ListedPrice;
  readonly spot: ListedPrice;
  readonly labels: Readonly<Record<string, string>>;
}

export interface Listing {
  readonly title: string;
  readonly priceList: PriceList | null;
  readonly machines: readonly ListedMachine[];
}

const DEFAULT_SETUP: NodeSetup = {};

/** The machines whose name or architecture holds each word of `search`. */
export function listingOf(catalogue: Catalogue, search = ''): Listing {
  const { title, priceList, machines } = catalogue.list;
  const words = search.toLowerCase().split(/\s+/);
  const found = machines().filter(({ name, arch }) =>
    words.every((word) => `${name} ${arch}`.toLowerCase().includes(word)),
  );
  return {
    title,
    priceList,
    machines: found.map((machine) => {
      const { name, arch, cpus, mebibytes, gpus, maxDisks } = machine;
      const node = machine.asNode(DEFAULT_SETUP);
      const priced = (capacityType: string, listed: number, isSourced: boolean): ListedPrice => {
        const own = catalogue.ownPrice(name, capacityType);
        return { pricePerHour: own ?? listed, source: own !== undefined ? 'own' : isSourced ? 'list' : 'estimate' };
      };
      return {
        name,
        arch,
        cpus,
        memoryBytes: mebibytes * 2 ** 20,
        gpus,
        allocatable: node && {
          millicores: amountOf(node.allocatable, 'cpu'),
          memoryBytes: amountOf(node.allocatable, 'memory'),
          pods: amountOf(node.allocatable, 'pods'),
        },
        maxDisks,
        onDemand: priced('on-demand', machine.price, priceList !== null && !machine.isPriceEstimated),
        spot: priced('spot', machine.spotPrice, priceList?.estimatedSpotShare === null),
        labels: Object.fromEntries(Object.entries(node?.labels ?? {}).map(([key, value]) => [key, String(value)])),
      };
    }),
  };
}
