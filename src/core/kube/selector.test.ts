import fc from 'fast-check';
import { test } from 'vitest';
import { satisfies, selectorOf, selects } from './selector.ts';

const key = fc.constantFrom('app', 'tier', 'constructor');
const value = fc.constantFrom('a', 'b', '');
const values = fc.array(value, { minLength: 1, maxLength: 2 });
const expression = fc.record({ key, operator: fc.constantFrom('In', 'NotIn', 'Exists', 'DoesNotExist'), values });
const selector = fc.array(expression, { maxLength: 2 }).map(selectorOf);
const labels = fc.array(fc.tuple(key, value)).map((pairs) => new Map(pairs));
const OPPOSITES = { In: 'NotIn', NotIn: 'In', Exists: 'DoesNotExist', DoesNotExist: 'Exists' };

test('a label satisfies exactly one of an expression and its opposite', () => {
  fc.assert(
    fc.property(
      expression,
      fc.option(value, { nil: undefined }),
      (one, label) => satisfies(one, label) !== satisfies({ ...one, operator: OPPOSITES[one.operator] }, label),
    ),
    { seed: 1 },
  );
});

test('selectors with one id select the same labels', () => {
  fc.assert(
    fc.property(selector, selector, labels, (a, b, some) => a.id !== b.id || selects(a, some) === selects(b, some)),
    { seed: 1, numRuns: 2000 },
  );
});
