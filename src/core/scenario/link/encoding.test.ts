import { readFileSync } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../kube/limits.ts';
import { run } from '../../testing/scenarios.ts';
import { decodeLink, encodeLink } from './encoding.ts';

const fixture = (name) => readFileSync(new URL(`testing/${name}`, import.meta.url), 'utf8');
const LINK = fixture('v1.link.txt').trim();
const linkOf = (bytes) => `v1=${deflateRawSync(bytes).toString('base64url')}`;

test('the first release’s link opens, and its text runs', () => {
  const { text } = decodeLink(LINK);
  expect(text).toMatch(/^# A file that every later release must open. Ünïcödé stays.\n/);
  expect(run(text).pods).toHaveLength(4);
});

test('the first release’s file runs', () => expect(run(fixture('v1.yaml')).pods).toHaveLength(4));

test('any text comes back, and zlib reads it too', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 300 }), (text) => {
      const link = encodeLink(text);
      expect(link).toMatch(/^v1=[\w-]+$/);
      expect(decodeLink(link)).toEqual({ ok: true, text });
      expect(inflateRawSync(Buffer.from(link.slice(3), 'base64url')).toString()).toBe(text);
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('a text of many inflation steps comes back', () => {
  const text = Array.from({ length: 30_000 }, (_, index) => `é${Math.imul(index, 0x9e3779b1)}`).join('\n');
  expect(decodeLink(linkOf(text)).text === text).toBe(true);
});

test('a link that is cut anywhere says so', () => {
  const messages = Array.from(
    { length: LINK.length - 3 },
    (_, length) => decodeLink(LINK.slice(0, 3 + length)).message,
  );
  expect(messages.filter((message) => !/cut off/.test(message))).toEqual([]);
});

test.each([
  ['a later version', 'v2=abc', /newer Skewlab/],
  ['an ellipsis', `${LINK.slice(0, 40)}...`, /cut off/],
  ['a stray character', LINK.replace('=', '=!'), /damaged/],
  ['bytes that are not UTF-8', linkOf(Buffer.from([0xff, 0xfe])), /damaged/],
  ['more than the limit', linkOf(Buffer.alloc(LIMITS.linkSize + 1, 32)), /more than 16 MiB/],
])('%s is refused', (_, link, message) => expect(decodeLink(link).message).toMatch(message));

test('a changed link gives a message, or just what zlib gives', () => {
  const change = fc.tuple(fc.integer({ min: 3, max: LINK.length - 1 }), fc.stringMatching(/^[\w%=-]{0,3}$/));
  fc.assert(
    fc.property(change, ([at, insert]) => {
      const link = LINK.slice(0, at) + insert + LINK.slice(at + 1);
      const result = decodeLink(link);
      if (!result.ok) expect(result.message).toMatch(/^This link is/);
      else expect(result.text).toBe(inflateRawSync(Buffer.from(link.slice(3), 'base64url')).toString());
    }),
    { seed: 1, numRuns: 500 },
  );
});
