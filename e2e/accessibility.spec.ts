import { expectAccessible } from './accessibility.ts';
import { button, dialog } from './editing.ts';
import { example, expect, node, openScenario, pod, test } from './support.ts';

const STORY = example('01-zone-stockout.yaml');

for (const colorScheme of ['light', 'dark']) {
  test.describe(`in ${colorScheme}`, () => {
    test.use({ colorScheme, contextOptions: { reducedMotion: 'reduce' } });

    test('axe finds nothing in the playground, the why panel, the log or the editor', async ({ page }) => {
      await openScenario(page, STORY, 900);
      await expectAccessible(page, 'body');
      await pod(page, 'web-1-15').click();
      await expect(page.getByText('What kubectl shows')).toBeVisible();
      await expectAccessible(page, 'body');
      await node(page, 'general-a-2').getByText('general-a-2').click();
      await page.getByRole('tab', { name: 'Events' }).click();
      await button(page, 'YAML').click();
      await expect(page.getByRole('textbox', { name: 'Scenario YAML' })).toBeVisible();
      await expectAccessible(page, 'body');
    });

    test('axe finds nothing in the dialogs or a lesson', async ({ page }) => {
      await openScenario(page, STORY, 900);
      for (const name of [/^Examples/, /^Import/, /^What if/, /^Share/, /^Lessons/]) {
        await page.getByRole('banner').getByRole('button', { name }).click();
        await expect(dialog(page)).toBeVisible();
        await expect(page.getByRole('progressbar')).toHaveCount(0);
        await expectAccessible(page, '[role=dialog]');
        await button(dialog(page), 'Close').click();
      }
      await page.goto('#lesson=domains-and-skew');
      await expect(page.getByRole('region', { name: 'Lesson' })).toBeVisible();
      await expectAccessible(page, 'body');
    });
  });
}

test('the shortcuts are listed, and the presentation view enlarges the type', async ({ page }) => {
  await openScenario(page, STORY, 900);
  await page.keyboard.press('?');
  await expect(dialog(page)).toContainText('Play or pause');
  await page.keyboard.press('Escape');
  const size = () => pod(page, 'web-1-1').evaluate((element) => element.getBoundingClientRect().width);
  const before = await size();
  await page.keyboard.press('p');
  await expect.poll(size).toBeGreaterThan(before * 1.2);
});

test('a phone never scrolls sideways', async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await openScenario(page, STORY, 900);
  await pod(page, 'web-1-15').click();
  await expect(page.getByText('What kubectl shows')).toBeAttached();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
});
