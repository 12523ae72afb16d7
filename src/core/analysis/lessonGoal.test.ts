import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { applyEdit } from '../scenario/edits/applyEdit.ts';
import { auditLesson } from './lessonAudit.ts';
import { judgeGoal } from './lessonGoal.ts';

const lesson = (name) => readFileSync(`public/lessons/${name}.yaml`, 'utf8');

test.each([
  ['placing a pod', 'two-constraints', { at: '1m', movePod: { pod: 'web-1-6', node: 'c1' } }, 'placed web-1-6'],
  [
    'removing a node',
    'the-remembered-verdict',
    { at: '8m', delete: { object: 'Node/general-2' } },
    'removed general-2',
  ],
])('%s by hand reaches the outcome, and is no fix', (_, name, event, deed) => {
  const { met, parts, byHand } = judgeGoal(applyEdit(lesson(name), { type: 'addEvent', event }));
  expect({ met, byHand, reached: parts.every((part) => part.met) }).toEqual({
    met: false,
    byHand: [deed],
    reached: true,
  });
});

test.each([
  ['a-zone-goes-dark', 'outage: { zone: zone-c }', 'outage: { zone: zone-c, for: 10s }', 'outage event at 1:00'],
  ['backoff-outlasts-the-stockout', 'for: 40m', 'for: 1m', 'cloudFault event at 1:00'],
  ['one-sold-out-zone', 'stockout, nodeGroup: general-c', 'stockout, nodeGroup: general-a', 'cloudFault event at 0:00'],
])('in %s, a fault that is cut short or sent elsewhere is no fix', (name, before, after, event) => {
  const { met, missing } = judgeGoal(lesson(name).replace(before, after), lesson(name));
  expect({ met, missing }).toEqual({ met: false, missing: [`the ${event} as it was`] });
});

test.each([
  ['an untrue fact', 'counts: [2, 2, 2]', 'counts: [3, 2, 1]', 'Step 2: at 0:35, counts is [2,2,2], not [3,2,1].'],
  ['a wrong place', 'answer: zone-c', 'answer: zone-a', 'Step 2: default/web-1-6 ends up in zone-c, not zone-a.'],
  ['a thing that is not there', 'point: Node/c1', 'point: Node/c9', 'Step 3: there is no Node/c9 at 0:35.'],
  ['a goal that is already met', 'readyAtLeast: 9', 'readyAtLeast: 8', 'The goal is met from the start.'],
  ['a solution that fails', 'to: 2', 'to: 1', 'Solution 1 fails “web: at least 9 Ready”: it is 8 at 2:00.'],
])('the audit names %s', (_, before, after, fault) => {
  expect(auditLesson(lesson('domains-and-skew').replace(before, after))).toEqual([fault]);
});
