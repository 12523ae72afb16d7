import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatDuration, formatGoDuration, parseDuration } from './time.ts';

test.each([
  ['1h30m', 5_400_000],
  ['1.5s', 1500],
  ['250ms', 250],
  ['0', 0],
  ['90', null],
  ['1d', null],
  ['5 m', null],
  ['', null],
])('the duration "%s" is %s', (text, span) => {
  expect(parseDuration(text)).toBe(span);
});

test('a formatted duration reads back as itself', () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(formatDuration, formatGoDuration),
      (span, format) => parseDuration(format(span)) === span,
    ),
    { seed: 1, numRuns: 1000 },
  );
});

test('any text is whole milliseconds or no duration', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'0199.+-hmsun'.split('')) });
  fc.assert(
    fc.property(texts, (text) => Number.isInteger(parseDuration(text) ?? 0)),
    { seed: 1, numRuns: 2000 },
  );
});
