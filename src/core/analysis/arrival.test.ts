import { expect, test } from 'vitest';
import { refOf } from '../kube/meta.ts';
import { dump, live } from '../scenario/testing/dumps.ts';
import { deployment, node } from '../testing/builders.ts';
import { load } from '../testing/scenarios.ts';
import { arrivalOf } from './arrival.ts';

const WEB = 'Deployment/default/web';

test.each([
  ['a dump is shown as it was taken', [dump()], 0, null],
  ['a manifest is shown once it is Ready', [node('n1', 'a'), deployment('web', 2)], 10_000, WEB],
  ['so is a live workload that comes without its pods', [node('n1', 'a'), live(deployment('web', 2))], 10_000, WEB],
  ['a stuck one is shown as far as it gets', [node('n1', 'a'), deployment('web', 2, { cpu: '3' })], 10_000, WEB],
])('%s', (_, objects, time, workload) => {
  const scenario = load(objects);
  expect(arrivalOf(scenario, new Set(scenario.objects.map(refOf)))).toEqual({ time, workload });
});
