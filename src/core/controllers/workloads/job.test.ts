import { expect, test } from 'vitest';
import { podSpec } from '../../testing/builders.ts';
import { nodes, play } from '../testing/play.ts';

const job = (spec) => ({
  apiVersion: 'batch/v1',
  kind: 'Job',
  metadata: { name: 'report' },
  spec: {
    template: { metadata: { annotations: { 'skewlab/run-time': '50s' } }, spec: podSpec({ restartPolicy: 'Never' }) },
    ...spec,
  },
});
const lose = (at, number) => [at, { delete: { object: `Pod/report-1-${number}` } }];

test.each([
  ['runs its completions, so many at a time', { completions: 5, parallelism: 2 }, [], 'Completed', '180 Job completed'],
  ['as a work queue ends with its first pods', { parallelism: 3 }, [], 'Completed', '60 Job completed'],
  ['waits 10 s, then 20 s, to replace lost pods', {}, [lose(20, 1), lose(40, 2)], 'Completed', '120 Job completed'],
  [
    'fails past its backoffLimit',
    { backoffLimit: 0 },
    [lose(20, 1)],
    'BackoffLimitExceeded',
    '20 Job has reached the specified backoff limit',
  ],
  [
    'fails at its deadline',
    { activeDeadlineSeconds: 30 },
    [],
    'DeadlineExceeded',
    '30 Job was active longer than specified deadline',
  ],
  [
    'starts again after a suspension, with no failure',
    { backoffLimit: 0 },
    [
      [20, { apply: job({ backoffLimit: 0, suspend: true }) }],
      [100, { apply: job({ backoffLimit: 0 }) }],
    ],
    'Completed',
    '160 Job completed',
  ],
  [
    'is not seen to finish while its node is silent',
    {},
    [[55, { outage: { node: 'a1', for: '30s' } }]],
    'Completed',
    '85 Job completed',
  ],
])('a Job %s', (_, spec, events, reason, said) => {
  const run = play(events, nodes('a1'), job(spec)).at(600);
  expect([run.said(reason), run.names()]).toEqual([[said], []]);
});
