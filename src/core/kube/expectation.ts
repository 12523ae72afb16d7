import { withoutPrefix } from './labels.ts';
import { parseRef, type Ref } from './meta.ts';
import type { Selector } from './selector.ts';
import { formatClock, formatDuration, NEVER, type Millis } from './time.ts';

/** What each bound is about: some pods, a workload's load, the whole cluster, or the drains. */
export const BOUNDS = {
  skewAtMost: 'pods',
  domainsAtLeast: 'pods',
  readyAtLeast: 'pods',
  readyAtMost: 'pods',
  pendingAtMost: 'pods',
  pendingAtLeast: 'pods',
  nodesAtMost: 'cluster',
  nodesAtLeast: 'cluster',
  costAtMost: 'cluster',
  shortAtMost: 'load',
  shortfallAtMost: 'load',
  rolloutFinishes: 'pods',
  drainFinishes: 'drains',
  replacementFinishes: 'cluster',
} as const;
export type Bound = keyof typeof BOUNDS;

/** Something that must hold of a run. */
export interface Expectation {
  readonly bound: Bound;
  /** For a rollout, a drain or a replacement, how long it may take: `NEVER` for any length. For `shortAtMost`, a time. */
  readonly value: number;
  /** The value is a percentage of the pods that are wanted. */
  readonly percent: boolean;
  /** With no workload and no selector, every pod counts. */
  readonly workload: Ref | null;
  readonly selector: Selector | null;
  /** Where the selector looks; null for everywhere. */
  readonly namespace: string | null;
  /** Whose drain; null for every drain. */
  readonly node: string | null;
  /** For skew and domains; null for the key of the workload's first spread rule, or else the zone. */
  readonly key: string | null;
  readonly when: 'always' | 'end' | Millis;
  /** When `always` begins. Null for time 0 or, for a lower bound, for when it first holds. */
  readonly from: Millis | null;
  /** It must hold for this many seeds, counting up from the scenario's. */
  readonly seeds: number;
}

function describeBound({ bound, value, percent, key, node }: Expectation): string {
  const domains = key === null ? '' : ` by ${withoutPrefix(key)}`;
  const limit = `at ${bound.endsWith('AtLeast') ? 'least' : 'most'} ${value}${percent ? '%' : ''}`;
  const finishes = () => `finishes${value === NEVER ? '' : ` within ${formatDuration(value)}`}`;
  switch (bound) {
    case 'skewAtMost':
      return `skew${domains} ${limit}`;
    case 'domainsAtLeast':
      return `pods in ${limit} domains${domains}`;
    case 'readyAtLeast':
    case 'readyAtMost':
      return `${limit} Ready`;
    case 'pendingAtLeast':
    case 'pendingAtMost':
      return limit === 'at most 0' ? 'nothing Pending' : `${limit} Pending`;
    case 'nodesAtLeast':
    case 'nodesAtMost':
      return `${limit} ${value === 1 ? 'node' : 'nodes'}`;
    case 'costAtMost':
      return `cost at most $${value} an hour`;
    case 'shortAtMost':
      return value === 0 ? 'never short of its load' : `short of its load for at most ${formatDuration(value)}`;
    case 'shortfallAtMost':
      return `a shortfall of ${limit}`;
    case 'rolloutFinishes':
      return `every rollout ${finishes()}`;
    case 'replacementFinishes':
      return `every replacement of nodes ${finishes()}`;
    case 'drainFinishes':
      return `${node === null ? 'every drain' : `the drain of ${node}`} ${finishes()}`;
  }
}

function describeTime({ bound, when, from }: Expectation): string {
  const at = BOUNDS[bound] === 'load' ? 'up to' : bound.endsWith('Finishes') ? 'by' : 'at';
  if (when === 'always') return `always${from === null ? '' : ` from ${formatClock(from)}`}`;
  return `${at} ${when === 'end' ? 'the end' : formatClock(when)}`;
}

export const describeSelection = ({ selector, namespace }: Expectation): string =>
  `${selector?.id}${namespace === null ? '' : ` in ${namespace}`}`;

export function describeExpectation(expectation: Expectation): string {
  const { workload, selector, seeds } = expectation;
  const subject = workload ? parseRef(workload).name : selector ? describeSelection(expectation) : 'The cluster';
  return `${subject}: ${describeBound(expectation)}, ${describeTime(expectation)}${seeds > 1 ? `, over ${seeds} seeds` : ''}`;
}

export const describeFailure = ({ seed, time, found }: { seed: number; time: Millis; found: string }): string =>
  `With seed ${seed} at ${formatClock(time)}, ${found}${found.endsWith('?') ? '' : '.'}`;
