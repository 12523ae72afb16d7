import { expect, test } from 'vitest';
import { podInitials } from './podWords.ts';

test.each([
  ['a replica shows its number', 'web-1-12', 'Deployment/default/web', '12'],
  ['a stateful pod shows its ordinal', 'db-0', 'StatefulSet/default/db', '0'],
  ['a live pod shows the end of its suffix', 'web-7d4b9c-x2xkq', 'Deployment/default/web', 'kq'],
  ['a bare pod shows its first letters', 'debug', 'Pod/default/debug', 'de'],
  ['a lettered pod shows its letter', 'web-b', 'Pod/default/web-b', 'b'],
])('%s', (_, name, workload, initials) => {
  expect(podInitials({ name, workload })).toBe(initials);
});
