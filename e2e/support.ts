import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { test as base, expect } from '@playwright/test';
import sirv from 'sirv';

export { expect };

/** Serves the built page on a free port, and fails a test whose page throws. */
export const test = base.extend({
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const server = createServer(sirv('dist/page', { dev: true }));
      await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
      await provide(`http://127.0.0.1:${server.address().port}/`);
      server.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ server }, provide) => provide(server),
  page: async ({ page }, provide) => {
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await provide(page);
    expect(errors).toEqual([]);
  },
});

export const example = (file) => readFileSync(`public/examples/${file}`, 'utf8');

/** YAML texts and plain objects as one scenario's text. */
export const textOf = (...parts) =>
  parts
    .flat()
    .map((part) => (typeof part === 'string' ? part : JSON.stringify(part, null, 2)))
    .join('\n---\n');

export const linkTo = (text, seconds) =>
  `#v1=${deflateRawSync(text).toString('base64url')}${seconds === undefined ? '' : `&t=${seconds}`}`;

export const heldBy = (url) =>
  inflateRawSync(Buffer.from(/v1=([\w-]+)/.exec(url)?.[1] ?? 'AwA', 'base64url')).toString();

/** Waits until the board shows the newest text at the playhead, and the whole run is known. */
export const settled = (page) => expect(page.locator('[data-settled="true"]')).toBeAttached();

/** Opens a scenario, paused at a time. */
export async function openScenario(page, text, seconds = 0) {
  await page.goto('about:blank');
  await page.goto(linkTo(text, seconds));
  await settled(page);
}

export async function seekTo(page, seconds) {
  const field = page.getByRole('textbox', { name: 'Time' });
  await field.fill(`${seconds}s`);
  await field.press('Enter');
  await settled(page);
}

export const pod = (page, name, namespace = 'default') => page.locator(`[data-pod="${namespace}/${name}"]`);
export const node = (page, name) => page.locator(`[data-node="${name}"]`);
export const zone = (page, name) => page.locator(`[data-zone="${name}"]`);
export const inspector = (page) => page.getByRole('complementary', { name: 'Inspector' });

/** Chooses from an open menu, and returns the file that this saves. */
export async function savedBy(page, item) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: item }).click(),
  ]);
  return readFileSync(await download.path());
}
