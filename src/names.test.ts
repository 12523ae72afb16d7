import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupBy } from './core/kube/groupBy.ts';

test('no two exported types have one name', () => {
  const declared = readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) =>
      Array.from(
        readFileSync(`src/${file}`, 'utf8').matchAll(/^export (?:type|interface|class) (\w+)/gm),
        ([, name]) => ({ name, file }),
      ),
    );
  expect(declared.length).toBeGreaterThan(0);
  expect([...groupBy(declared, ({ name }) => name).values()].filter((alike) => alike.length > 1)).toEqual([]);
});
