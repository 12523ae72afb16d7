import type { NodeSetup } from '../kube/cloud.ts';
import type { AutoscalerFlags } from '../kube/flags.ts';
import type { Resources } from '../kube/resources.ts';
import type { StorageClass } from '../kube/storage.ts';
import type { Millis } from '../kube/time.ts';

/** A machine as its cloud sells it. */
export interface MachineType {
  readonly name: string;
  readonly cpus: number;
  readonly mebibytes: number;
  readonly arch: 'amd64' | 'arm64';
  readonly gpus: number;
  /** How many volumes its disk driver lets pods attach; null if that is not known. */
  readonly maxDisks: number | null;
  /** Dollars an hour, on demand. */
  readonly price: number;
  /** The source has no usable price for this size, so it is its family's rate. */
  readonly isPriceEstimated?: boolean;
  readonly spotPrice: number;
  /** The node that it makes; null if it cannot be set up so. */
  asNode(setup: NodeSetup): MachineAsNode | null;
}

export interface Room {
  readonly capacity: Resources;
  readonly allocatable: Resources;
}

export interface MachineAsNode extends Room {
  /** The provider's own, without the architecture and operating system. */
  readonly labels: Readonly<Record<string, string | number | boolean>>;
}

export interface PriceList {
  readonly region: string;
  readonly date: string;
  readonly source: string;
  /** The share of the on-demand price that spot is taken to cost, where no spot price could be sourced. */
  readonly estimatedSpotShare: number | null;
}

/** What can be launched, and at what price. */
export interface MachineList {
  readonly title: string;
  /** Null when every price is an estimate. */
  readonly priceList: PriceList | null;
  /** Made when first asked for: the command loads every cloud, and most scenarios use none. */
  readonly machines: () => readonly MachineType[];
  /** The CSI driver that `maxDisks` limits. */
  readonly diskDriver?: string;
  /** The region of a zone that has the cloud's own kind of name. */
  regionOf(zone: string): string | undefined;
}

/** How a managed service replaces a group's nodes when it is told nothing else. */
export interface UpgradeDefaults {
  readonly drainTimeout: Millis;
  readonly onTimeout: 'stop' | 'force';
  /** As EKS does: it launches this many nodes for each zone, cordons every old node, and drains them one at a time. */
  readonly surgePerZone?: number;
}

export interface Cloud extends MachineList {
  /** Its managed Kubernetes. */
  readonly service: string;
  /** The label in which it writes the name of a node's group. */
  readonly groupLabel: string;
  /** Where its autoscaler's settings differ from the open-source defaults. */
  readonly autoscaler: Partial<AutoscalerFlags>;
  /** `zoneRedundant` holds only in a cluster of several zones. */
  readonly storageClasses: readonly Pick<
    StorageClass,
    'name' | 'provisioner' | 'bindingMode' | 'isDefault' | 'zoneRedundant'
  >[];
  readonly upgrade: UpgradeDefaults;
}

/** A figure of a family: one amount for each vCPU or, where the sizes are not in proportion, a list with one for each size. */
export type BySize = number | readonly number[];

export const figureOf = (figure: BySize, index: number, cpus: number): number =>
  typeof figure === 'number' ? figure * cpus : (figure[index] ?? 0);

export const dollars = (amount: number): number => Number(amount.toFixed(5));

/** A figure that rises in steps: pairs of the most vCPUs and the figure for them. The last holds beyond. */
export type StepsByCpus = readonly (readonly [cpus: number, figure: number])[];

export const stepOf = (steps: StepsByCpus, cpus: number): number =>
  (steps.find(([most]) => cpus <= most) ?? steps.at(-1))?.[1] ?? 0;
