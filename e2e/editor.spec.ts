import { expectAccessible } from './accessibility.ts';
import { button, editor, fullText, pasteAtEnd, pods, STORY } from './editing.ts';
import { expect, openScenario, test } from './support.ts';

const problems = (page) => page.getByRole('region', { name: 'Problems' });

/** Leaves the cursor just after the number of replicas. */
async function goToReplicas(page) {
  await editor(page).getByText('# for now').click();
  await page.keyboard.press('End');
  for (let step = 0; step < ' # for now'.length; step++) await page.keyboard.press('ArrowLeft');
}

test.beforeEach(async ({ page }) => {
  await openScenario(page, STORY);
  await button(page, 'YAML').click();
});

test('the board and the text follow each other, and undo covers both', async ({ page }) => {
  await goToReplicas(page);
  await page.keyboard.press('Shift+ArrowLeft');
  await page.keyboard.type('4');
  await expect(pods(page)).toHaveCount(4);
  await button(page, 'Back to the forms').click();
  await button(page, 'Raise replicas of web').click();
  await button(page, 'YAML').click();
  await expect(editor(page)).toContainText('replicas: 5 # for now');

  await editor(page).press('ControlOrMeta+z');
  await expect(editor(page)).toContainText('replicas: 4 # for now');
  await button(page, 'Undo').click();
  await expect(pods(page)).toHaveCount(2);
  await button(page, 'Redo').click();
  await editor(page).press('ControlOrMeta+Shift+Z');
  await expect(pods(page)).toHaveCount(5);
  expect(await fullText(page)).toBe(STORY.replace('replicas: 2', 'replicas: 5'));
});

test('a gesture changes the text above the cursor, which keeps its place', async ({ page }) => {
  await goToReplicas(page);
  await page.getByRole('button', { name: /^(Add an )?event/i }).click();
  await button(page.getByRole('dialog'), 'Add').click();
  await expect(editor(page)).toContainText('events:');
  await editor(page).focus();
  await page.keyboard.type('0');
  await expect(editor(page)).toContainText('replicas: 20 # for now');
});

test('the cursor keeps its place on a line that is redrawn while the editor has no focus', async ({ page }) => {
  await goToReplicas(page);
  await page.keyboard.type('x');
  await expect(page.locator('.cm-lintRange-error').first()).toBeVisible();
  await button(page, 'Undo').click();
  await expect(page.locator('.cm-lintRange-error')).toHaveCount(0);
  await editor(page).focus();
  await page.keyboard.type('0');
  await expect(editor(page)).toContainText('replicas: 20 # for now');
});

test.describe('with a touch screen', () => {
  test.use({ hasTouch: true });

  test('a tap that brings the focus back moves the cursor', async ({ page }) => {
    await goToReplicas(page);
    await editor(page).blur();
    await editor(page).getByText('A small story').tap();
    await expect(page.locator('.cm-activeLine')).toContainText('A small story');
  });
});

test('a broken text keeps the last good board, and says where it is broken', async ({ page }) => {
  await goToReplicas(page);
  await page.keyboard.type('x');
  await expect(problems(page)).toContainText('1 error');
  await expect(page.locator('.cm-lintRange-error').first()).toContainText('replicas');
  await expect(pods(page)).toHaveCount(2);
  await expectAccessible(page, 'aside[aria-label=Scenario]');
  await editor(page).press('ControlOrMeta+End');
  await problems(page)
    .getByRole('button', { name: /Line 12/ })
    .click();
  await expect(page.locator('.cm-activeLine')).toContainText('replicas: 2x');

  await button(page, 'Back to the forms').click();
  await button(page, 'Raise replicas of web').click();
  await expect(page.getByText('The YAML has an error on line 12')).toBeVisible();
  expect(await fullText(page)).toBe(STORY.replace('replicas: 2', 'replicas: 2x'));
});

test('a pasted manifest gets its separator, and its warnings are listed', async ({ page }) => {
  const manifest = STORY.split('---\n')[1].replaceAll('web', 'api').replace('cpu: 500m', 'memory: 512m');
  await pasteAtEnd(page, manifest);
  await expect(pods(page, 'api')).toHaveCount(2);
  await expect(problems(page)).toContainText('512m');
  expect(await fullText(page)).toBe(`${STORY}---\n${manifest}`);
});

test('the fields of our own kinds are completed', async ({ page }) => {
  await editor(page).press('ControlOrMeta+End');
  await page.keyboard.type('  boo');
  await expect(problems(page)).toContainText('1 error');
  await expect(page.locator('.cm-activeLine')).toBeInViewport();
  await page.getByRole('option', { name: /bootTime/ }).click();
  await page.keyboard.type('2m');
  expect(await fullText(page)).toBe(`${STORY}  bootTime: 2m`);
});
