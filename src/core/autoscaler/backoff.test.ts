import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_SETTINGS } from '../kube/scenario.ts';
import { MINUTE } from '../kube/time.ts';
import { deployment, nodeGroup } from '../testing/builders.ts';
import { run } from '../testing/scenarios.ts';
import { afterFailure, freeFrom } from './backoff.ts';
import { flags, recorded } from './testing/runs.ts';

const error = { errorClass: 'OutOfResource', errorCode: 'STOCKOUT', message: 'sold out' };
const settingsFor = (backoffRule) => ({ ...DEFAULT_SETTINGS, backoffRule });
const failingAt = (rule, ...minutes) =>
  minutes.reduce((record, at) => afterFailure(settingsFor(rule), record, at * MINUTE, error), null);
const lengths = (report) => report.nodeGroups[0].backoffs.map(({ from, until }) => (until - from) / 60);
const fault = (at, kind, lasts?) => ({ at, cloudFault: { kind, for: lasts } });

describe.each([
  { rule: '2018', during: 5, freeAfter: 0, refusedAtTheEnd: [5, 5, 5], afterSuccess: 5, kept: null },
  { rule: 'current', during: 10, freeAfter: 1, refusedAtTheEnd: [5, 10], afterSuccess: 10, kept: error },
])('under the $rule rule', ({ rule, during, freeAfter, refusedAtTheEnd, afterSuccess, kept }) => {
  const story = (duration, ...events) =>
    run(flags({}, { backoffRule: rule, duration, events }), nodeGroup('g', 'a'), deployment('web', 1, { cpu: '3' }));

  test(`a failure during a backoff of 10 minutes gives ${during}`, () => {
    expect(failingAt(rule, 0, 6, 7).duration).toBe(during * MINUTE);
    expect(failingAt(rule, 0, 6, 16).duration).toBe(during * MINUTE);
  });

  test(`the group is free ${freeAfter} ms after its backoff ends`, () => {
    expect(freeFrom(settingsFor(rule), failingAt(rule, 0))).toBe(5 * MINUTE + freeAfter);
    expect(lengths(story('11m', fault('0s', 'apiError')))).toEqual(refusedAtTheEnd);
  });

  test(`after a success, the next failure gives ${afterSuccess} minutes`, () => {
    const scale = { at: '20m', scale: { workload: 'Deployment/web', replicas: 2 } };
    expect(lengths(story('22m', fault('0s', 'stockout', '1m'), fault('19m', 'quota'), scale))).toEqual([
      5,
      afterSuccess,
    ]);
  });

  test(`the error is ${kept ? 'kept' : 'dropped'}`, () => expect(failingAt(rule, 0).error).toEqual(kept));
});

/** The backoffs of a group that is wanted from second 2 on, looked at every second, and always refused. */
function model(rule, initial, cap, reset, end) {
  const spans = [];
  let last = null;
  for (let now = 2; now <= end; now++) {
    if (last && now - last.from > reset) last = null;
    if (last && (rule === '2018' ? now < last.until : now <= last.until)) continue;
    const length = last && now > last.until ? Math.min(2 * (last.until - last.from), cap) : initial;
    spans.push((last = { from: now, until: now + length }));
  }
  return spans;
}

test('backoff agrees with an independent model', () => {
  const halves = (min, max) => fc.integer({ min, max }).map((value) => value / 2);
  const property = fc.property(
    fc.constantFrom('current', '2018'),
    fc.constantFrom('apiError', 'stockout', 'quota'),
    halves(1, 16),
    halves(16, 60),
    halves(2, 80),
    (rule, kind, initial, cap, reset) => {
      const settings = {
        'scan-interval': '1s',
        'initial-node-group-backoff-duration': `${initial}s`,
        'max-node-group-backoff-duration': `${cap}s`,
        'node-group-backoff-reset-timeout': `${reset}s`,
      };
      const spec = { backoffRule: rule, duration: '90s', events: [fault('0s', kind)] };
      const { backoffs } = run(flags(settings, spec), nodeGroup('g', 'a'), deployment('web', 1)).nodeGroups[0];
      expect(backoffs.map(({ from, until }) => ({ from, until }))).toEqual(model(rule, initial, cap, reset, 90));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('the journal gets each request, failure, backoff and reset', () => {
  const settings = { 'node-group-backoff-reset-timeout': '20m' };
  const { simulation, notes } = recorded(
    flags(settings, { events: [fault('0s', 'quota', '1m')] }),
    nodeGroup('g', 'a'),
    deployment('web', 1),
  );
  simulation.runUntil(30 * MINUTE);
  expect(notes.filter(({ type }) => /request|failure|backoff/.test(type))).toMatchObject([
    { time: 10_000, type: 'request', count: 1 },
    { time: 10_000, type: 'failure', errorClass: 'OutOfResource', errorCode: 'QUOTA_EXCEEDED' },
    { time: 10_000, type: 'backoff', until: 310_000, capped: false },
    { time: 320_000, type: 'request' },
    { time: 1_220_000, type: 'backoffReset', cause: 'timeout' },
  ]);
});
