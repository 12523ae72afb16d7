import { loadAll } from 'js-yaml';
import { deployment, nodeGroup } from '../src/core/testing/builders.ts';
import { cronJob } from '../src/core/testing/scalingBuilders.ts';
import { expectAccessible } from './accessibility.ts';
import { example, expect, heldBy, inspector, openScenario, seekTo, settled, test, textOf } from './support.ts';

const TRIPLES = example('50-traffic-triples.yaml');
const summary = (page) => page.getByRole('figure', { name: 'Shortfall' });
const point = (page, number) => page.getByRole('slider', { name: `Point ${number} of the load` });

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

test('traffic triples while a zone fails: one drag asks, and the page says how long and what cures it', async ({
  page,
}) => {
  await openScenario(page, TRIPLES.replace('total: "12"', 'total: "4"'), 600);
  await expect(summary(page)).toContainText('Never short');
  await expect(page.getByRole('button', { name: 'Why does web have 6 replicas?' })).toBeVisible();

  const from = await centreOf(point(page, 2));
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  let y = from.y;
  while (Number(await point(page, 2).getAttribute('aria-valuenow')) < 12) await page.mouse.move(from.x, (y -= 6));
  await expect(summary(page)).toContainText(/Short for \d+ min/);
  await page.mouse.up();
  await expect(summary(page)).toContainText(/Node’s boot.*Pod’s start-up/);
  await expect.poll(() => heldBy(page.url())).toMatch(/at: 15m, total: "12/);
  await expectAccessible(page, '[aria-label="Timeline"]');

  await inspector(page).getByRole('tab', { name: 'Events' }).click();
  await page.getByRole('button', { name: 'Find the cheapest cure' }).click();
  const cheapest = page.getByRole('list', { name: 'Fixes' }).locator('> li').first();
  await expect(cheapest).toContainText(/\$[\d.]+\/h more.*Never short/, { timeout: 60_000 });
  await cheapest.getByRole('button', { name: 'Try it' }).dblclick();
  await expect(summary(page)).toContainText('Never short');
  await expect(inspector(page).getByRole('table', { name: 'What CPU asks for' })).toContainText('÷ target');

  await page.keyboard.press('Control+z');
  await expect(summary(page)).toContainText('Short for');
  await page.keyboard.press('Control+z');
  await expect(point(page, 2)).toHaveAttribute('aria-valuetext', '4 CPU at 15:00');
});

test('a load is pasted onto a plain Deployment, and its points follow the keyboard', async ({ page }) => {
  await openScenario(page, textOf(deployment('web', 2), nodeGroup('general', 'zone-a', { size: 1 })));
  await page.getByRole('button', { name: 'web', exact: true }).first().click();
  await inspector(page).getByText('Load', { exact: true }).click();
  await page.getByRole('button', { name: 'Give it a load' }).click();
  await page.getByRole('radio', { name: 'CSV' }).check();
  const csv = page.getByRole('textbox', { name: 'Paste a CSV' });
  await csv.fill('Time,web\n09:00,0.5\n09:30,lots');
  await expect(page.getByRole('alert')).toContainText('Line 3');
  await csv.fill('Time,web\n09:00,0.5\n09:30,3');
  await expectAccessible(page, '[role="dialog"]');
  await page.getByRole('button', { name: 'Apply' }).click();
  await expect(page.getByText('HPA 2 to 10')).toBeVisible();
  await settled(page);

  await point(page, 2).focus();
  for (const key of ['ArrowUp', 'ArrowUp', 'ArrowLeft']) await page.keyboard.press(key);
  await expect.poll(() => heldBy(page.url())).toMatch(/at: 29m.*total: "3\.2"/);
  await page.keyboard.press('Enter');
  await expect(point(page, 3)).toBeFocused();
  await page.keyboard.press('Delete');
  await expect(point(page, 3)).toHaveCount(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a finger drags a point', async ({ page }) => {
    await openScenario(page, TRIPLES, 600);
    await point(page, 2).scrollIntoViewIfNeeded();
    const { x, y } = await centreOf(point(page, 2));
    const session = await page.context().newCDPSession(page);
    const touch = (type, touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', [{ x, y }]);
    for (const down of [20, 40, 60]) await touch('touchMove', [{ x, y: y + down }]);
    await touch('touchEnd', []);
    await expect.poll(() => heldBy(page.url())).toMatch(/at: 15m, total: "[3-9]/);
  });

  test('the search for a cure opens in sight', async ({ page }) => {
    await openScenario(page, TRIPLES, 600);
    await page.getByRole('button', { name: 'Find the cheapest cure' }).tap();
    await expect(page.getByText('Headroom that would cure the shortfall')).toBeInViewport();
  });
});

test('a CronJob has a card before its first Job, which follows its schedule', async ({ page }) => {
  const cronJobs = [
    cronJob('report', '1m', { schedule: '*/5 * * * *' }),
    cronJob('backup', '1m', { schedule: '@daily', suspend: true }),
  ];
  await openScenario(page, textOf(nodeGroup('general', 'a', { size: 1, minSize: 1 }), cronJobs));
  const card = (name) => page.getByRole('listitem').filter({ has: page.getByTitle(`CronJob/default/${name}`) });
  await expect(card('report')).toContainText(/\*\/5 \* \* \* \*.*Next run at 5:00/);
  await expect(card('backup')).toContainText('Suspended');
  await card('report').click();
  await expect(inspector(page)).toContainText('Its next run is due at 5:00.');
  await expect(inspector(page)).not.toContainText('There is no such');
  await expectAccessible(page);
  await seekTo(page, 330);
  await expect(card('report')).toContainText('Next run at 10:00');
  await page.getByRole('button', { name: 'Edit report', exact: true }).click();
  await page.getByRole('textbox', { name: 'Schedule' }).fill('*/20 * * * *');
  await page.getByRole('textbox', { name: 'Start-up time' }).fill('7s');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(card('report')).toContainText('Next run at 20:00');
  const saved = () => loadAll(heldBy(page.url())).find((object) => object?.metadata.name === 'report');
  await expect.poll(() => saved()?.spec.jobTemplate.spec.template.metadata.annotations['skewlab/startup']).toBe('7s');
  await page.getByRole('button', { name: 'Remove report', exact: true }).click();
  await expect(card('report')).toHaveCount(0);
});
