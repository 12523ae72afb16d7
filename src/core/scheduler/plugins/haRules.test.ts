import { expect, test } from 'vitest';
import { domainsThatPass, haCap, volumePriorities } from './haRules.ts';

test.each([
  [{}, [100, 100, 100]],
  [{ n1: 1 }, [null, 100, 100]],
  [{ n1: 1, n2: 1 }, [null, null]],
  [{ n1: 2 }, [null, 100, 100]],
  [{ n1: 1, n2: 1, n3: 1 }, [90, 90, 90, 100]],
  [{ n1: 2, n2: 1, n3: 1 }, [80, 90, 90]],
])('the 2017 rule, with members on %j, gives the priorities %j', (members, priorities) => {
  const candidates = priorities.map((_, index) => `n${index + 1}`);
  expect(volumePriorities(10, new Map(Object.entries(members)), candidates)).toEqual(priorities);
});

test.each([
  ['pd', 3, [1, 1], []],
  ['pd', 4, [1, 1, 1], []],
  ['pd', 5, [2, 1, 1], ['z2', 'z3']],
  ['pd', 6, [1, 1, 0, 2], ['z3']],
  ['tikv', 5, [1, 1], []],
  ['tikv', 4, [1, 1, 1], ['z1', 'z2', 'z3']],
  ['tikv', 4, [1, 1, 2], ['z1', 'z2']],
  ['tikv', 2, [1, 0], ['z1', 'z2']],
])('the current rule, for %s with %i replicas and members %j, passes %j', (component, replicas, counts, passing) => {
  const domains = counts.map((_, index) => `z${index + 1}`);
  const members = new Map(domains.map((domain, index) => [domain, counts[index]]).filter(([, count]) => count > 0));
  expect(domainsThatPass(haCap(component, replicas, members), members, domains)).toEqual(passing);
});
