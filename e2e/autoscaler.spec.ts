import { expectBestPractice } from './accessibility.ts';
import { example, expect, inspector, node, openScenario, pod, seekTo, test } from './support.ts';

const ask = (page, question) => inspector(page).getByRole('button', { name: question }).click();
const stages = (page) => inspector(page).getByRole('list', { name: 'The stages of scale-down' }).getByRole('listitem');

test('a stockout doubles the backoff to its cap, and the group recovers', async ({ page }) => {
  await openScenario(page, example('30-backoff-doubles.yaml'), 200);
  await ask(page, 'Why is general backed off?');
  for (const [time, length] of [
    [200, 5],
    [600, 10],
    [1500, 20],
    [2500, 30],
    [4500, 30],
  ]) {
    await seekTo(page, time);
    await expect(inspector(page)).toContainText(`backed off for ${length} min`);
  }
  await expect(inspector(page)).toContainText('30 min (the cap)');
  await expect(page.locator('[data-chart="backoff"]')).toBeVisible();

  await pod(page, 'web-1-8').click();
  await expect(inspector(page).getByRole('table', { name: 'What each group could do' })).toContainText(
    'after STOCKOUT',
  );
  await seekTo(page, 6200);
  await expect(page.locator('[data-node] [data-pod="default/web-1-8"]')).toBeVisible();
});

test('a sold-out group hands over to the next', async ({ page }) => {
  await openScenario(page, example('31-fail-over.yaml'), 150);
  await pod(page, 'web-1-10').click();
  await expect(inspector(page)).toContainText('on its way in on-demand');
  await expect(inspector(page).getByRole('table', { name: 'What each group could do' }).getByRole('row')).toHaveText([
    /on-demand.*2 new nodes would take 6 pods/,
    /spot.*Backed off until 7:10, after STOCKOUT/,
  ]);
  await expectBestPractice(page, '[aria-label="Inspector"]');
  await seekTo(page, 300);
  await expect(page.locator('[data-node^="on-demand"] [data-pod]')).toHaveCount(6);
});

test('a node is kept, freed, and removed only after its recheck', async ({ page }) => {
  await openScenario(page, example('32-kept-until-the-recheck.yaml'), 60);
  await ask(page, 'Why does general-2 stay?');
  await expect(inspector(page)).toContainText('debug has no controller to replace it');
  await expect(stages(page).filter({ has: page.getByRole('img', { name: 'fails' }) })).toContainText('NotReplicated');
  await expectBestPractice(page, '[aria-label="Inspector"]');

  await seekTo(page, 540);
  await expect(inspector(page)).toContainText('debug kept this node and has left');
  await expect(inspector(page)).toContainText('the recheck is in 1:00');
  await seekTo(page, 1200);
  await expect(inspector(page)).toContainText('it can go in 0:10');
  await seekTo(page, 1220);
  await expect(node(page, 'general-2')).toHaveCount(0);
});

test('switching the rule redraws the backoff timeline', async ({ page }) => {
  await openScenario(page, example('35-two-backoff-rules.yaml'), 26 * 60);
  await page.getByRole('button', { name: 'Why is general backed off?' }).click();
  const chart = page.locator('[data-chart="backoff"]');
  await expect(chart).toContainText('20 min');
  await inspector(page).getByRole('combobox', { name: 'Backoff rule' }).selectOption('2018');
  await expect(inspector(page)).toContainText('backed off for 5 min');
  await expect(chart).not.toContainText('20 min');
});
