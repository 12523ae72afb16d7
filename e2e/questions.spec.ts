import { deployment, node, scenario, spread } from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { button, dialog, pasteAtEnd } from './editing.ts';
import { expect, openScenario, settled, test, textOf } from './support.ts';

const NODES = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((name) => node(name, `zone-${name[0]}`));
const CLUSTER = textOf(
  scenario({ duration: '5m', events: [{ at: '1m', restart: { workload: 'Deployment/web' } }] }),
  NODES,
);
const WEB = textOf(deployment('web', 6, { topologySpreadConstraints: [spread('web')] }));

async function ask(page, question) {
  await button(page, 'What if…').click();
  await page.getByRole('tab', { name: question }).click();
}

const countsNow = (page) => page.locator('[data-chart="domains-now"]').getByRole('img');

test.beforeEach(async ({ page }) => {
  await openScenario(page, CLUSTER, 0);
  await button(page, 'YAML').click();
  await pasteAtEnd(page, `\n---\n${WEB}`);
  await button(page, 'YAML').click();
  await expect(page.locator('[data-pod]')).toHaveCount(6);
});

test('odds are charted, and a bar opens a seed that shows it', async ({ page }) => {
  await ask(page, 'Odds');
  await expect(dialog(page)).toContainText(/[4-7]\d% of 200 runs end with web skewed/);
  await expectAccessible(page, '[role=dialog]');
  await page.getByRole('button', { name: /^3 \/ 2 \/ 1, skew 2/ }).click();
  await expect(countsNow(page)).toHaveAccessibleName(/ 3[,;]/);
});

test('a long question shows its progress, and can be cancelled', async ({ page }) => {
  await ask(page, 'Odds');
  await page.getByLabel('Seeds').selectOption('5000');
  await expect(dialog(page)).toContainText(/\d+ of 5,000 runs/);
  await button(dialog(page), 'Cancel').click();
  await expect(dialog(page).getByRole('alert')).toContainText('Cancelled');
});

test('a cell of the survival matrix opens its run, and that does not change the question', async ({ page }) => {
  await ask(page, 'Survival');
  await expect(dialog(page)).toContainText('web does not recover');
  await expectAccessible(page, '[role=dialog]');
  await page.setViewportSize({ width: 800, height: 720 });
  await expect(dialog(page).locator('td p')).toBeInViewport({ ratio: 1 });
  const cell = page.getByRole('button', { name: /in the loss of zone-b/ });
  const lowest = /lowest (\d)/.exec(await cell.getAttribute('aria-label'))[1];
  await cell.click();
  await expect(page.getByRole('banner')).toContainText(`${lowest} of 6 pods Ready`);
  await expect(page.getByRole('button', { name: /^Outage of zone-b/ })).toBeVisible();

  await page.reload();
  await settled(page);
  await ask(page, 'Survival');
  await expect(cell).toHaveAccessibleName(new RegExp(`does not recover; lowest ${lowest} of 6`));
});

test('a sweep charts the outcomes against a setting, and a value goes onto the board', async ({ page }) => {
  await ask(page, 'Sweep');
  await page.getByLabel('Setting').selectOption({ label: 'web: replicas' });
  await page.getByLabel('Values').fill('4, 8');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('img', { name: /^Fewest Ready/ })).toHaveAccessibleName(/3 at 4, 6 at 8$/);
  await expectAccessible(page, '[role=dialog]');
  await button(page, 'Use 8').click();
  await expect(page.locator('[data-pod]')).toHaveCount(8);
});

test('A and B are compared on one playhead, and a link holds both', async ({ page, browser }) => {
  await ask(page, 'Compare');
  await button(page, 'Pin this as A').click();
  await page.getByRole('button', { name: /^Raise.*replicas/ }).click();
  await expect(page.locator('[data-pod]')).toHaveCount(7);
  await expect(page).toHaveURL(/&a=/);
  await expect.poll(() => new Set(page.url().match(/(?<=v1=|&a=)[\w-]+/g)).size).toBe(2);

  const other = await browser.newPage();
  await other.goto(page.url());
  await settled(other);
  await expect(other.getByRole('row', { name: /^Fewest Ready/ })).toContainText('+1, better');
  await expect(other.locator('[data-sign="+"]')).toContainText('7');
  await expect(dialog(other).getByRole('img', { name: /^zone-a/ })).toHaveCount(2);
  await other.close();
});

test('expectations are added, judged, and lead to the failing moment', async ({ page }) => {
  await ask(page, 'Expectations');
  await button(dialog(page), 'Add').click();
  const rows = dialog(page).getByRole('list', { name: 'Expectations' }).getByRole('listitem');
  await expect(rows).toHaveText([/skew at most 1.*Fails for \d+ of 20 seeds/]);
  await page.getByLabel('Must hold').selectOption('pendingAtMost');
  await button(dialog(page), 'Add').click();
  await expect(rows.nth(1).getByRole('img')).toHaveAccessibleName('passes');
  await expectAccessible(page, '[role=dialog]');
  await button(dialog(page), 'Show').click();
  await expect(countsNow(page)).toHaveAccessibleName(/ 3[,;]/);
});

test('an expectation about a load is for a workload, even after labels were chosen', async ({ page }) => {
  await ask(page, 'Expectations');
  const subject = dialog(page).getByRole('combobox', { name: 'For' });
  await subject.selectOption('Pods with labels…');
  await page.getByLabel('Must hold').selectOption('shortAtMost');
  await expect(subject).toHaveValue('Deployment/default/web');
  await expect(subject.getByRole('option')).toHaveText(['web', 'All pods']);
});

test('an upgrade lists what touches the scenario, and the version that it sets is in the settings', async ({
  page,
}) => {
  await ask(page, 'Upgrade');
  await expect(dialog(page)).toContainText('From 1.34 to 1.35, this scenario is touched by 0 of 3 changes.');
  await expectAccessible(page);
  await button(page, 'Run the board on 1.35').click();
  await expect(dialog(page)).toContainText('The board runs Kubernetes 1.35.');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: /More/ }).first().click();
  await page.getByRole('menuitem', { name: /settings/i }).click();
  await expect(dialog(page).getByLabel('Kubernetes version')).toHaveValue('1.35');
});
