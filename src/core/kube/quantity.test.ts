import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amountFrom, parseThousandths } from './quantity.ts';
import { formatQuantity } from './resources.ts';

test.each([
  ['499500u', 500],
  ['0.1', 100],
  ['1n', 1],
  ['.5', 500],
  ['1.', 1000],
  ['1e3', 1_000_000],
  ['1E', 1e21],
  ['1.5Ki', 1_536_000],
  ['0.1Gi', 107_374_182_400],
  ['+2k', 2_000_000],
])('%s is %d thousandths', (text, thousandths) => {
  expect(parseThousandths(text)).toBe(thousandths);
});

test.each(['', '1GB', '1mi', '1K', '1 Gi', '1,5', '1.2.3', '1e1.5', 'Infinity'])('"%s" is no quantity', (text) => {
  expect(parseThousandths(text)).toBeNull();
});

test('a formatted amount reads back as itself', () => {
  const amounts = fc
    .tuple(fc.nat(8000), fc.constantFrom(1, 1000, 2 ** 20, 2 ** 30))
    .map(([count, unit]) => count * unit);
  fc.assert(
    fc.property(fc.constantFrom('cpu', 'memory', 'pods'), amounts, (name, amount) => {
      expect(amountFrom(name, parseThousandths(formatQuantity(name, amount)))).toBe(amount);
    }),
    { seed: 1 },
  );
});

test('any text is a finite quantity or none', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'0199.+-eEmKMGi'.split('')) });
  fc.assert(
    fc.property(texts, (text) => Number.isFinite(parseThousandths(text) ?? 0)),
    { seed: 1, numRuns: 2000 },
  );
});
