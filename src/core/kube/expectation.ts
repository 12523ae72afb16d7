import { parseRef, type Ref } from './meta.ts';
import { formatClock, type Millis } from './time.ts';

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

function describeBound({ bound, value, key }: Expectation): string {
  const domains = key === null ? '' : ` by ${key.slice(key.lastIndexOf('/') + 1)}`;
  switch (bound) {
    case 'skewAtMost':
      return `skew${domains} at most ${value}`;
    case 'domainsAtLeast':
      return `pods in at least ${value} domains${domains}`;
    case 'readyAtLeast':
      return `at least ${value} Ready`;
    case 'pendingAtMost':
      return value === 0 ? 'nothing Pending' : `at most ${value} Pending`;
    case 'nodesAtMost':
      return `at most ${value} ${value === 1 ? 'node' : 'nodes'}`;
    case 'costAtMost':
      return `cost at most $${value} an hour`;
  }
}

export function describeExpectation(expectation: Expectation): string {
  const { workload, when, from, seeds } = expectation;
  const time =
    when === 'end'
      ? 'at the end'
      : when === 'always'
        ? `always${from === null ? '' : ` from ${formatClock(from)}`}`
        : `at ${formatClock(when)}`;
  return `${workload === null ? 'The cluster' : parseRef(workload).name}: ${describeBound(expectation)}, ${time}${seeds > 1 ? `, over ${seeds} seeds` : ''}`;
}
