import type { Commands } from '../commands.ts';
import { cause, type Teaching } from '../cause.ts';
import type { LikelyCause } from '../types.ts';

/** A cause that a line points to. Of those with one `key`, the one whose sign is listed first is kept. */
export interface Lead extends LikelyCause {
  readonly key?: string;
  /** `block` comes before the scheduler's causes, `misfit` after the first of them, and `aside` last. */
  readonly weight: 'block' | 'misfit' | 'aside';
}

/** A known line of a log or an event. The pattern's groups are passed to the two functions. */
export interface Sign {
  readonly pattern: RegExp;
  /** Null for a routine line, which is not worth showing. */
  readonly means: ((...groups: string[]) => string) | null;
  readonly lead?: (kubectl: Commands, ...groups: string[]) => Lead | null;
}

export const sign = (pattern: RegExp, means: Sign['means'], lead?: Sign['lead']): Sign => ({ pattern, means, lead });

const leadOf =
  (weight: Lead['weight']) =>
  (...parts: Parameters<typeof cause>): Lead => ({ ...cause(...parts), weight });

export const block = leadOf('block');
export const misfit = leadOf('misfit');
export const aside = leadOf('aside');

export const LAUNCH_FAILURE = 'launch';

const STOCKOUT =
  /stockout|RESOURCE_POOL_EXHAUSTED|out of resources|Insufficient ?(Instance)?Capacity|UnfulfillableCapacity|AllocationFailed|SkuNotAvailable|do not have sufficient/i;
const QUOTA = /quota|LimitExceeded|MaxSpotInstanceCountExceeded/i;

/** Sorts a cloud's error by its code. One that it does not know is passed on as it is. */
export function launchFailure(subject: string, error: string, next: readonly string[], teaching: Teaching): Lead {
  const said = error.length > 200 ? `${error.slice(0, 200)}…` : error;
  const lead = (title: string, why: string) => ({
    ...block(title, why, next, teaching),
    key: `${LAUNCH_FAILURE} ${subject}`,
  });
  if (QUOTA.test(error))
    return lead(
      `A quota keeps ${subject} from growing`,
      `The cloud answered: ${said}. Waiting does not help. Raise the quota, or allow another kind of machine.`,
    );
  if (STOCKOUT.test(error))
    return lead(
      `The cloud has no machines for ${subject}`,
      `The cloud answered: ${said}. Allow another machine type or zone, or wait for capacity and the next try.`,
    );
  return lead(`The cloud refused to grow ${subject}`, `The error was: ${said}.`);
}
