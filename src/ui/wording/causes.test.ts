import { expect, test } from 'vitest';
import { missingLabels } from './causes.ts';

test.each([
  [['disk=ssd'], 'the label disk=ssd'],
  [['disk in (nvme,ssd)'], 'the label disk=nvme or ssd'],
  [['gpu', 'disk=ssd'], 'the labels gpu and disk=ssd'],
  [['!gpu'], null],
  [['disk=ssd', 'tier notin (edge)'], null],
  [['cores gt (4)'], null],
  [['metadata.name=n1'], null],
  [['an empty term'], null],
])('a node that fails %j lacks %s', (unmet, words) => expect(missingLabels(unmet)).toBe(words));
