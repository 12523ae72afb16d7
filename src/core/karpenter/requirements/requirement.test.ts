import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BETA_ZONE, ZONE } from '../../kube/labels.ts';
import { satisfies } from '../../kube/selector.ts';
import {
  allows,
  ANY,
  anyValue,
  describeRequirement,
  intersection,
  isNegative,
  overlaps,
  requirementOf,
} from './requirement.ts';
import { claimConflict, describeConflict, nodeConflict, requirementsOf } from './requirements.ts';

const VALUES = ['a', 'b', '1', '2', '3', '4'];
const UNIVERSE = [...VALUES, 'other', '-9', '0', '5', '99'];

const expression = fc.oneof(
  fc.record({ operator: fc.constantFrom('In', 'NotIn'), values: fc.subarray(VALUES, { minLength: 1 }) }),
  fc.record({ operator: fc.constantFrom('Exists', 'DoesNotExist'), values: fc.constant([]) }),
  fc.record({
    operator: fc.constantFrom('Gt', 'Lt', 'Gte', 'Lte'),
    values: fc.tuple(fc.constantFrom('1', '2', '3', '4')),
  }),
);
const requirement = fc
  .array(fc.tuple(expression, fc.nat(3)), { maxLength: 3 })
  .map((parts) => parts.reduce((held, [each, minValues]) => intersection(held, requirementOf(each, minValues)), ANY));
const members = (each) => UNIVERSE.filter((value) => allows(each, value));
const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 300 });

test('a requirement allows what its expression selects', () =>
  holds(expression, (each) => {
    expect(members(requirementOf(each))).toEqual(UNIVERSE.filter((value) => satisfies(each, value)));
  }));

test('an intersection allows what both sides do, and keeps the larger minValues', () =>
  holds(requirement, requirement, (a, b) => {
    expect(members(intersection(a, b))).toEqual(members(a).filter((value) => allows(b, value)));
    expect(intersection(a, b).minValues).toBe(Math.max(a.minValues, b.minValues));
  }));

test('intersection is commutative, associative and idempotent, with Exists as its identity', () =>
  holds(requirement, requirement, requirement, (a, b, c) => {
    expect(intersection(a, b)).toEqual(intersection(b, a));
    expect(intersection(intersection(a, b), c)).toEqual(intersection(a, intersection(b, c)));
    expect(intersection(a, a)).toEqual(a);
    expect(intersection(a, ANY)).toEqual(a);
  }));

test('two requirements overlap when their intersection is not empty, or both are negative', () =>
  holds(requirement, requirement, (a, b) => {
    const { complement, values } = intersection(a, b);
    expect(overlaps(a, b)).toBe(complement || values.size > 0 || (isNegative(a) && isNegative(b)));
  }));

test('the value picked for an open label is an allowed one', () =>
  holds(requirement, fc.nat(), (each, draw) => {
    const value = anyValue(each, draw);
    expect(value === undefined ? members(each).length === 0 : allows(each, value)).toBe(true);
  }));

const one = (key, operator, ...values) => requirementsOf([{ key, operator, values }]);

test.each([
  ['a claim may leave a well-known key undefined', one(ZONE, 'In', 'a'), undefined],
  ['but not a custom one', one('team', 'In', 'a'), 'label "team" does not have known values'],
  ['unless the pod asks for it negatively', one('team', 'NotIn', 'a'), undefined],
  ['a shared key needs a common value', one('tier', 'In', 'b'), 'key tier, tier In [b] not in tier In [a]'],
])('%s', (_, wanted, message) => {
  const conflict = claimConflict(one('tier', 'In', 'a'), wanted, new Set([ZONE]));
  expect(conflict ? describeConflict(conflict) : undefined).toBe(message);
});

test('a real node must define even a well-known key, and an old key is renamed', () => {
  expect(nodeConflict(new Map(), one(BETA_ZONE, 'In', 'a')).key).toBe(ZONE);
  expect(nodeConflict(new Map([[ZONE, 'a']]), one(BETA_ZONE, 'In', 'a'))).toBeNull();
});

test('a long list of values is cut short', () => {
  expect(describeRequirement('k', requirementOf({ operator: 'In', values: VALUES }, 2))).toBe(
    'k In [1 2 3 4 a and 1 others] minValues 2',
  );
});
