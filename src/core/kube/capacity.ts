import type { GroupOptions } from './flags.ts';
import { zoneOf, type Labels } from './labels.ts';
import type { IntOrPercent, Meta } from './meta.ts';
import type { NodeTemplate } from './node.ts';
import type { Resources } from './resources.ts';
import type { Expression } from './selector.ts';
import type { Taint } from './taints.ts';
import type { Millis } from './time.ts';

export interface NodeGroup extends Meta {
  readonly kind: 'NodeGroup';
  readonly minSize: number;
  readonly maxSize: number;
  readonly size: number;
  readonly bootTime: Millis;
  /** 0 if it is not known. */
  readonly pricePerHour: number;
  /** The price is not written, and each node costs what its instance type does. */
  readonly pricedByType?: true;
  readonly zones: readonly string[];
  readonly options: GroupOptions;
  readonly template: NodeTemplate;
  /** Labels that its nodes get but its scale-from-zero template lacks. The value `$zone` stands for the node's zone. */
  readonly lateLabels: Labels;
}

export type CapacityType = 'on-demand' | 'spot' | 'reserved';

export interface Offering {
  readonly zone: string;
  readonly capacityType: CapacityType;
  readonly pricePerHour: number;
}

export interface InstanceType extends Meta {
  readonly kind: 'InstanceType';
  readonly allocatable: Resources;
  readonly capacity: Resources;
  /** `spec.labels`, which its nodes get. */
  readonly nodeLabels: Labels;
  readonly bootTime: Millis;
  readonly offerings: readonly Offering[];
}

export type DisruptionReason = 'Empty' | 'Drifted' | 'Underutilized';

export interface PoolBudget {
  readonly nodes: IntOrPercent;
  /** Empty for every reason. */
  readonly reasons: readonly DisruptionReason[];
  /** Active for `duration` from each hit of a cron schedule in UTC; null for always. One that does not parse stops all disruption. */
  readonly window: { readonly schedule: string; readonly duration: Millis; readonly parses: boolean } | null;
}

export interface NodePool extends Meta {
  readonly kind: 'NodePool';
  readonly weight: number;
  /** `kind` is empty where it is not written. */
  readonly nodeClassRef: { readonly kind: string; readonly name: string } | null;
  readonly limits: Resources;
  readonly requirements: readonly (Expression & { readonly minValues: number | null })[];
  readonly nodeLabels: Labels;
  readonly nodeAnnotations: Labels;
  readonly taints: readonly Taint[];
  readonly startupTaints: readonly Taint[];
  /** `NEVER` for Never, as is `consolidateAfter`. */
  readonly expireAfter: Millis;
  readonly terminationGracePeriod: Millis | null;
  readonly consolidationPolicy: 'WhenEmpty' | 'WhenEmptyOrUnderutilized';
  readonly consolidateAfter: Millis;
  readonly budgets: readonly PoolBudget[];
}

/** Where pools launch when nothing names a zone. */
export const DEFAULT_ZONES = ['zone-a', 'zone-b', 'zone-c'];

/** The zones that a group launches in: those it lists, or else its template's. */
export const launchZonesOf = ({ zones, template }: NodeGroup): readonly string[] =>
  zones.length > 0 ? zones : [zoneOf(template.labels) ?? []].flat();
