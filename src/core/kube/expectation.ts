import type { Ref } from './meta.ts';
import type { Millis } from './time.ts';

export const BOUNDS = [
  'skewAtMost',
  'domainsAtLeast',
  'readyAtLeast',
  'pendingAtMost',
  'nodesAtMost',
  'costAtMost',
] as const;
export type Bound = (typeof BOUNDS)[number];

/** Something that must hold of a run. */
export interface Expectation {
  readonly bound: Bound;
  readonly value: number;
  /** Null for every pod. Skew and domains need one. */
  readonly workload: Ref | null;
  /** For skew and domains; null for the key of the workload's first spread rule, or else the zone. */
  readonly key: string | null;
  readonly when: 'always' | 'end' | Millis;
  /** When `always` begins. Null for time 0 or, for a lower bound, for when it first holds. */
  readonly from: Millis | null;
  /** It must hold for this many seeds, counting up from the scenario's. */
  readonly seeds: number;
}
