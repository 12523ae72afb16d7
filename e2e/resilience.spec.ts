import { deployment, node, nodeGroup, scenario, workload } from '../src/core/testing/builders.ts';
import { button, editor, fullText, pasteAtEnd, STORY } from './editing.ts';
import { expect, inspector, linkTo, openScenario, pod, savedBy, settled, test, textOf } from './support.ts';

test('a crashed worker restarts with nothing lost', async ({ page }) => {
  await openScenario(page, STORY, 60);
  await page.getByRole('button', { name: /^Raise.*replicas/ }).click();
  await expect(pod(page, 'web-1-3')).toBeVisible();
  const [worker] = page.workers();
  await Promise.all([
    page.waitForEvent('worker'),
    worker.evaluate(() => void setTimeout(() => reportError(new Error('a planted crash')))),
  ]);
  await page.getByRole('button', { name: /^Raise.*replicas/ }).click();
  await expect(page.locator('[data-pod]')).toHaveCount(4);
  await button(page, 'Undo').click();
  await expect(page.locator('[data-pod]')).toHaveCount(3);
});

test('a run that does not return can be cancelled, and the text is kept', async ({ page }) => {
  await openScenario(page, STORY, 60);
  void page
    .workers()[0]
    .evaluate(() => {
      for (;;);
    })
    .catch(() => {});
  await button(page, 'Next event').click();
  await button(page, 'Cancel').click();
  await expect(page.getByRole('alert')).toContainText('The run was cancelled');
  await button(page, 'Run again').click();
  await settled(page);
  await expect(page.getByRole('alert')).toHaveCount(0);
  expect(await fullText(page)).toBe(STORY);
});

test('a text past a limit is refused, and the board and the text stay', async ({ page }) => {
  await openScenario(page, STORY, 60);
  await button(page, 'YAML').click();
  await pasteAtEnd(page, `\n---\n${textOf(deployment('huge', 5_000_000))}`);
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/limit/);
  await expect(page.locator('[data-pod]')).toHaveCount(2);
  await expect(editor(page)).toContainText('5000000');
});

test('a run that grows past a limit says so', async ({ page }) => {
  const daemons = Array.from({ length: 400 }, (_, index) => workload('DaemonSet', `agent-${index}`, {}));
  await page.goto(linkTo(textOf(nodeGroup('general', 'zone-a', { size: 1000, maxSize: 1000 }), daemons), 0));
  await expect(page.getByRole('main').getByRole('alert')).toContainText(/limit of 300,?000/, { timeout: 60_000 });
});

test('markup stays text on the page and in saved pictures, and an odd name is only a name', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  const events = [
    { at: '1s', cordon: { node: markup } },
    { at: '1s', cloudFault: { kind: 'stockout', zone: 'constructor' } },
  ];
  await openScenario(
    page,
    textOf(
      scenario({ title: markup, notes: markup, events }),
      node('constructor', 'constructor', { labels: { constructor: 'toString' } }),
      deployment('constructor', 1),
    ),
    30,
  );
  await expect(inspector(page).getByRole('heading', { name: markup })).toBeVisible();
  await page.getByRole('tab', { name: 'Events' }).click();
  await expect(inspector(page)).toContainText(markup);
  await expect(page.locator('img[src=x]')).toHaveCount(0);
  await expect(page.locator('[data-zone="constructor"] [data-node="constructor"] [data-pod]')).toHaveCount(1);

  await button(page, 'More').click();
  const svg = String(await savedBy(page, 'Save the board as SVG'));
  expect(svg).toMatch(/^<svg.*constructor/s);
  expect(svg).not.toMatch(/<img|<script/);
  await button(page, 'More').click();
  expect(String((await savedBy(page, 'Save the board as PNG')).subarray(1, 4))).toBe('PNG');
});
