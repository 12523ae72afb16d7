import { readFileSync } from 'node:fs';
import { expectAccessible } from './accessibility.ts';
import { button, dialog, editor, fullText, pods, STORY } from './editing.ts';
import { expect, heldBy, linkTo, openScenario, settled, test } from './support.ts';

const FIXTURES = 'src/core/scenario/link/testing';
const SECRET = `${STORY.replace('image: web', 'image: web, env: [{ name: KEY, value: hunter2 }]')}---
apiVersion: v1
kind: Secret
metadata: { name: key }
stringData: { key: hunter2 }
`;
const LIVE = STORY.replace('{ name: web }', '{ name: web, uid: "1" }');

async function raise(page, to) {
  await button(page, 'Raise replicas of web').click();
  await expect.poll(() => heldBy(page.url())).toContain(`replicas: ${to}`);
}

async function openFile(page, text) {
  await button(page, 'Share').click();
  await dialog(page)
    .locator('input[type=file]')
    .setInputFiles({ name: 'mine.yaml', mimeType: 'text/plain', buffer: Buffer.from(text) });
}

async function reload(page) {
  await page.reload();
  await settled(page);
}

test('the address opens the same board at the same moment in another browser', async ({ page, browser }) => {
  await openScenario(page, STORY, 90);
  await raise(page, 3);
  expect(page.url()).toMatch(/&t=90$/);
  const other = await browser.newPage({ serviceWorkers: 'block' });
  await other.goto(page.url());
  await expect(pods(other)).toHaveCount(3);
  await expect(other.getByRole('textbox', { name: 'Time' })).toHaveValue('1:30');
  await other.close();
  await button(page, 'Play').click();
  await expect(page).not.toHaveURL(/&t=/);
});

test('a link leaves secrets out, and a reload keeps them', async ({ page, context }) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await openScenario(page, STORY);
  await openFile(page, SECRET);
  await expect.poll(() => heldBy(page.url())).toContain('hidden-1');
  expect(heldBy(page.url())).not.toContain('hunter2');
  await reload(page);
  expect(await fullText(page)).toBe(SECRET);

  await button(page, 'Share').click();
  await expect(dialog(page)).toContainText('It leaves out 1 Secret.');
  await expectAccessible(page, '[role=dialog]');
  await button(page, 'Copy link').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(page.url());
  await dialog(page)
    .getByRole('checkbox', { name: /Replace names/ })
    .check();
  await expect
    .poll(async () => heldBy(await dialog(page).getByLabel('Link', { exact: true }).inputValue()))
    .toMatch(/^(?![^]*web)[^]*kind: Deployment/);
  await expect(dialog(page).getByLabel('Embed code')).toHaveValue(/^<iframe src="http.*#v1=.*&amp;embed"/);
});

test('for a live cluster the address names a save, which a reload opens', async ({ page }) => {
  await openScenario(page, STORY);
  await openFile(page, LIVE);
  await expect(page).toHaveURL(/#save=\w+&t=0$/);
  await reload(page);
  expect(await fullText(page)).toBe(LIVE);
});

test('a cut-off link says so and overwrites nothing', async ({ page }) => {
  const cut = linkTo(STORY).slice(0, 100);
  await page.goto(cut);
  await expect(page.getByText('This link is cut off')).toBeVisible();
  await settled(page);
  expect(page.url()).toContain(cut);

  await openScenario(page, STORY);
  await raise(page, 3);
  const address = page.url();
  await page.evaluate((hash) => (location.hash = hash), cut);
  await expect(page.getByText('This link is cut off')).toBeVisible();
  await expect(page).toHaveURL(address);
  await expect(pods(page)).toHaveCount(3);
});

test('a file that does not load leaves the work as it was', async ({ page }) => {
  await openScenario(page, STORY);
  await openFile(page, STORY.replace('replicas: 2', 'replicas: many'));
  await expect(dialog(page).getByRole('alert')).toContainText('mine.yaml was not opened. Line 12');
  await expect(pods(page)).toHaveCount(2);
});

test('two tabs on one link keep their own work, and both can be reopened', async ({ page, context }) => {
  await openScenario(page, STORY);
  await openFile(page, SECRET);
  await expect.poll(() => heldBy(page.url())).toContain('hidden-1');
  const second = await context.newPage();
  await second.goto(page.url());
  await raise(second, 3);
  await raise(second, 4);
  await raise(page, 3);
  await reload(page);
  await reload(second);
  expect(await fullText(page)).toBe(SECRET.replace('replicas: 2', 'replicas: 3'));
  expect(await fullText(second)).toBe(SECRET.replace('replicas: 2', 'replicas: 4'));
  await button(page, 'Share').click();
  await dialog(page).getByText('Recent work in this browser').click();
  await dialog(page)
    .getByRole('button', { name: /^A small story/ })
    .nth(1)
    .click();
  await expect(pods(page)).toHaveCount(4);
});

for (const [name, method, error, message] of [
  ['blocked', 'IDBFactory.open', 'SecurityError', 'This browser blocks storage'],
  ['full', 'IDBObjectStore.put', 'QuotaExceededError', 'This browser’s storage is full'],
]) {
  test(`${name} storage is reported, and the address still holds the work`, async ({ page }) => {
    await page.addInitScript(
      `${method.replace('.', '.prototype.')} = () => { throw new DOMException('', '${error}'); }`,
    );
    await openScenario(page, STORY);
    await raise(page, 3);
    await expect(page.getByText(message)).toBeVisible();
    await reload(page);
    await expect(pods(page)).toHaveCount(3);
  });
}

test('the first release’s link and browser save open, and only old surplus saves are pruned', async ({ page }) => {
  await page.goto(`#${readFileSync(`${FIXTURES}/v1.link.txt`, 'utf8').trim()}&t=70`);
  await expect(pods(page)).toHaveCount(4);
  const kept = JSON.parse(readFileSync(`${FIXTURES}/v1.save.json`, 'utf8'));
  const older = Array.from({ length: 40 }, (_, n) => [
    `about:old${n}`,
    { id: `old${n}`, title: 'Old', savedAt: n, size: 1, link: null },
  ]);
  await page.evaluate(
    (entries) =>
      new Promise((resolve) => {
        indexedDB.open('skewlab').onsuccess = ({ target }) => {
          const transaction = target.result.transaction('saves', 'readwrite');
          for (const [key, value] of entries) transaction.objectStore('saves').put(value, key);
          transaction.oncomplete = resolve;
        };
      }),
    [...Object.entries(kept), ...older],
  );
  await page.goto('about:blank');
  await page.goto('#save=first&t=70');
  await expect(pods(page)).toHaveCount(4);
  await expect(async () => {
    await page.keyboard.press('Escape');
    await button(page, 'Share').click();
    await expect(dialog(page).locator('li')).toHaveCount(30, { timeout: 2000 });
  }).toPass();
});

test('a comparison’s link opens on the comparison, and A stays in the address through an edit', async ({ page }) => {
  await page.goto(`${linkTo(STORY)}${linkTo(STORY).replace('#v1=', '&a=')}&t=0`);
  await expect(dialog(page)).toContainText('A, pinned');
  await page.keyboard.press('Escape');
  await raise(page, 3);
  expect(heldBy(page.url().replace(/v1=.*&a=/, 'v1='))).toBe(STORY);
});

test('a pin does not travel with the next example, and undo brings it back', async ({ page }) => {
  await page.goto(`${linkTo(STORY)}${linkTo(LIVE).replace('#v1=', '&a=')}&t=0`);
  await button(dialog(page), 'Close').click();
  await page.getByRole('button', { name: /^Examples/ }).click();
  await page.getByRole('button', { name: /^Two constraints at once/ }).click();
  await expect.poll(() => heldBy(page.url())).toContain('Two constraints at once');
  await button(page, 'Share').click();
  await expect(dialog(page).getByLabel('Link', { exact: true })).toHaveValue(/#v1=[\w-]+$/);
  await page.keyboard.press('Escape');
  await button(page, 'Undo').click();
  await expect(button(page, 'Compare with A')).toBeVisible();
});

test('a reload straight after an edit keeps it, and reloads make no more saves', async ({ page }) => {
  await openScenario(page, STORY);
  await openFile(page, LIVE.replace('  title: A small story\n', ''));
  await expect(page).toHaveURL(/#save=/);
  for (const replicas of [3, 4, 5]) {
    await button(page, 'Raise replicas of web').click();
    await reload(page);
    await expect(pods(page)).toHaveCount(replicas);
  }
  await button(page, 'Share').click();
  await dialog(page).getByText('Recent work in this browser').click();
  await expect(dialog(page).locator('li')).toHaveText([/^mine.yaml: web on 2 nodes.*Open now$/]);
  await expect(dialog(page).getByRole('button', { name: /^Delete/ })).toHaveCount(0);
  await page.keyboard.press('Escape');

  await openFile(page, STORY);
  await expect(page).toHaveURL(/#v1=/);
  await button(page, 'Share').click();
  await dialog(page).getByText('Recent work in this browser').click();
  await dialog(page)
    .getByRole('button', { name: /^Delete the save/ })
    .dblclick();
  await expect(dialog(page).locator('li')).toHaveCount(1);
  await button(page, 'Delete for good').click();
  await expect(dialog(page).locator('li')).toHaveCount(0);
});

test('a reload straight after typing in a long text keeps the last keys', async ({ page }) => {
  await openScenario(page, `${STORY}${`# ${'long '.repeat(20)}\n`.repeat(5000)}`);
  await button(page, 'YAML').click();
  await editor(page).press('ControlOrMeta+Home');
  await page.keyboard.insertText('# last words\n');
  await reload(page);
  expect((await fullText(page)).slice(0, 13)).toBe('# last words\n');
});

test('a manifest replaces an example that nobody has touched, even after a reload', async ({ page }) => {
  await page.goto('');
  await expect(page).toHaveURL(/#v1=/);
  await reload(page);
  await button(page, 'Import').click();
  await page.getByRole('textbox', { name: 'YAML or JSON to import' }).fill(STORY.split('---\n')[1]);
  await button(page, 'Read the text').click();
  await button(page, 'Replace the scenario').click();
  await expect(page.locator('[data-pod]')).toHaveCount(2);
});

test('Share shows both sides of a comparison, says which free text stays, and can leave either out', async ({
  page,
}) => {
  await page.goto(`${linkTo(STORY)}${linkTo(STORY.replace('A small', 'The old')).replace('#v1=', '&a=')}&t=0`);
  await button(dialog(page), 'Close').click();
  await button(page, 'Share').click();
  await expect(dialog(page)).toContainText('names, labels, images, the title, 4 comments');
  await dialog(page).getByText('Read A, which it holds too').click();
  await expect(dialog(page).getByRole('group', { name: 'The link’s text of A' })).toContainText('The old story');
  await dialog(page)
    .getByRole('checkbox', { name: /Include the pinned/ })
    .uncheck();
  await dialog(page).getByRole('checkbox', { name: 'Leave out all comments' }).check();
  await expect(dialog(page)).toContainText('It leaves out 2 comments.');
  await expect(dialog(page).getByLabel('Link', { exact: true })).not.toHaveValue(/&a=/);
});
