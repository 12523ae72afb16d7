import { InvalidArgumentError } from 'commander';
import { LIMITS } from '../core/kube/limits.ts';
import { formatDuration, parseDuration, type Millis } from '../core/kube/time.ts';

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    const value = /^-?\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

export const portNumber = wholeNumber(0, 65_535);

export function duration(text: string): Millis {
  const span = parseDuration(text);
  if (span === null || span < 0) throw new InvalidArgumentError('Give a duration such as 90s or 1h30m.');
  if (span > LIMITS.duration) throw new InvalidArgumentError(`The limit is ${formatDuration(LIMITS.duration)}.`);
  return span;
}
