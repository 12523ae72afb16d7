import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { readDocument } from './documentText.ts';
import { rewriteDocument } from './rewrite.ts';
import { withValue } from '../../kube/written.ts';

function set(source, path, value) {
  const before = readDocument(source);
  return rewriteDocument(source, before, withValue(before, path, value));
}

test.each([
  ['a scalar keeps its comment and spacing', 'a:    1   # one\nb: 2\n', ['a'], 5, 'a:    5   # one\nb: 2\n'],
  ['a string keeps its quotes', "a: 'x'\n", ['a'], 'y', "a: 'y'\n"],
  ['no stays a string', 'a: x\n', ['a'], 'no', 'a: "no"\n'],
  ['a number-like string stays a string', 'a: x\n', ['a'], '0o17', 'a: "0o17"\n'],
  [
    'a new key follows its siblings’ indentation',
    'a:\n     b: 1 # b\n# end\n',
    ['a', 'c'],
    2,
    'a:\n     b: 1 # b\n     c: 2\n# end\n',
  ],
  ['a flow mapping stays one', 'a: { b: 1 } # c\n', ['a', 'c'], 'x,y', 'a: { b: 1, c: "x,y" } # c\n'],
  ['an empty value is filled', 'a: # later\nb: 1\n', ['a', 'c'], 2, 'a: { c: 2 } # later\nb: 1\n'],
  [
    'a deleted key leaves the comments around it',
    '# top\na: 1\n# about b\nb: 2\n',
    ['a'],
    undefined,
    '# top\n# about b\nb: 2\n',
  ],
  ['the key after a dash is deleted', 'l:\n- a: 1\n  b: 2\n', ['l', 0, 'a'], undefined, 'l:\n- b: 2\n'],
  ['a flow item is deleted', 'l: [a, b, c]\n', ['l', 1], undefined, 'l: [a, c]\n'],
  [
    'a list item is deleted',
    'l:\n  - a # 1\n  - b # 2\n  - c # 3\n',
    ['l', 1],
    undefined,
    'l:\n  - a # 1\n  - c # 3\n',
  ],
  [
    'an item among blocks is a block',
    'l:\n- a: 1\nz: 1\n',
    ['l', 1],
    { a: 2, b: 3 },
    'l:\n- a: 1\n- a: 2\n  b: 3\nz: 1\n',
  ],
  ['a key is added after a block scalar', 'a: |\n  x\n\n# end\n', ['b'], 1, 'a: |\n  x\nb: 1\n\n# end\n'],
  ['a block scalar is replaced', 'a: >\n  x\nb: 1\n', ['a'], 'y', 'a: "y"\nb: 1\n'],
  ['JSON stays JSON', '{\n  "a": 1\n}\n', ['b'], { c: 'd' }, '{\n  "a": 1,\n  "b": {"c":"d"}\n}\n'],
  ['CRLF stays CRLF', '---\r\na: 1\r\n', ['b'], 2, '---\r\na: 1\r\nb: 2\r\n'],
  ['a byte-order mark stays', '\uFEFFa: 1 # c\n', ['b'], 2, '\uFEFFa: 1 # c\nb: 2\n'],
  [
    'an alias does not follow its anchor',
    'a: &x { k: 1 } # c\nb: *x\n',
    ['a', 'k'],
    2,
    'a: &x { k: 2 } # c\nb: { k: 1 }\n',
  ],
  [
    'an anchor does not follow its alias',
    'a: &x { k: 1 } # c\nb: *x\n',
    ['b', 'k'],
    2,
    'a: &x { k: 1 } # c\nb: { k: 2 }\n',
  ],
  [
    'a merged key is overridden',
    'a: &x { k: 1 }\nb:\n  <<: *x\n',
    ['b', 'k'],
    2,
    'a: &x { k: 1 }\nb:\n  <<: *x\n  k: 2\n',
  ],
  [
    'a mapping that is written afresh gets its comments above it',
    'a: &x { k: 1 }\nb:\n  # shared\n  <<: *x\n  j: "# no comment" # own\n  m: 3\n',
    ['b', 'k'],
    undefined,
    'a: &x { k: 1 }\n# shared\n# own\nb: { j: "# no comment", m: 3 }\n',
  ],
  [
    'so does a whole document',
    '# top\n<<: { k: 1 } # merged\n# why\nj: 2 # own\n',
    ['k'],
    undefined,
    '# top\n# merged\n# why\n# own\nj: 2\n',
  ],
  ['so does a flow list', 'a: [\n  1, # one\n  2 ]\n', ['a'], 3, '# one\na: 3\n'],
  ['__proto__ is only a key', 'a: 1\n', ['__proto__'], 'x', 'a: 1\n__proto__: x\n'],
])('%s', (_, source, path, value, expected) => expect(set(source, path, value)).toBe(expected));

const key = fc.constantFrom('a', 'b', 'c', 'no', 'x/y.z');
const { mapping } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, true, 'no', '', 'a: b', '# c', 'x\ny', '1e3', 'w'),
    tie('mapping'),
    tie('list'),
  ),
  list: fc.array(tie('value'), { maxLength: 3 }),
  mapping: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
}));

test('any change to any style reads back, and leaves the lines around it alone', () => {
  const style = fc.record({
    indent: fc.constantFrom(2, 4),
    indentSeq: fc.boolean(),
    collectionStyle: fc.constantFrom('any', 'flow'),
  });
  fc.assert(
    fc.property(mapping, mapping, style, (before, after, options) => {
      const body = stringify(before, { ...options, version: '1.1', compat: 'core' }).replace(/^(?=.)/gm, '  ');
      const source = `first:   1 # kept\nbody:\n${body}last:   2 # kept\n`;
      const text = rewriteDocument(source, readDocument(source), { first: 1, body: after, last: 2 });
      expect(readDocument(text)).toEqual({ first: 1, body: after, last: 2 });
      expect(text).toMatch(/^first: {3}1 # kept\n[^]*\nlast: {3}2 # kept\n$/);
    }),
    { seed: 1, numRuns: 150 },
  );
});
