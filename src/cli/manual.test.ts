import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { skewlab } from './testing/command.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

const anchorsOf = (file) =>
  Array.from(readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const links = Array.from(readFileSync(page, 'utf8').matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g));
  const broken = links.filter(([, path, anchor]) => {
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor && !anchorsOf(file).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test.each(readFileSync('README.md', 'utf8').match(/(?<=^npx skewlab ).*/gm))(
  'the README’s `skewlab %s` runs',
  (command) => {
    expect(skewlab(command.split(' '))).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringContaining('web'),
    });
  },
);
