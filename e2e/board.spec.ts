import { podWithZonalVolume } from '../src/core/simulation/testing/volumes.ts';
import * as make from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { dragByMouse, fault, tray } from './dragging.ts';
import { example, expect, inspector, node, openScenario, pod, seekTo, settled, test, textOf, zone } from './support.ts';

const spreadWeb = (replicas, template = {}) =>
  make.deployment('web', replicas, { topologySpreadConstraints: [make.spread('web')], ...template });

const CLUSTER = textOf(
  make.node('a1', 'zone-a', { labels: { rack: 'r1' } }),
  make.node('b1', 'zone-b', { labels: { rack: 'r1', 'karpenter.sh/capacity-type': 'spot' } }),
  make.node('c1', 'zone-c', { labels: { 'karpenter.sh/capacity-type': 'on-demand' } }),
  spreadWeb(3),
  podWithZonalVolume('db', 'c1', 'zone-c'),
);

const board = (page) => page.getByRole('region', { name: 'Board' });

async function choose(page, subject, verb) {
  await board(page)
    .getByRole('button', { name: `Actions for ${subject}` })
    .click();
  await page.getByRole('menuitem', { name: verb }).click();
  await settled(page);
}

test.describe('a small cluster', () => {
  test.beforeEach(({ page }) => openScenario(page, CLUSTER, 60));

  test('a node is cordoned, drained, reclaimed and removed from its menu', async ({ page }) => {
    await choose(page, 'a1', /^Cordon/);
    await expect(node(page, 'a1')).toContainText('Cordoned');
    await choose(page, 'a1', /^Uncordon/);
    await expect(node(page, 'a1')).not.toContainText('Cordoned');
    await choose(page, 'a1', /^Drain/);
    await expect(node(page, 'a1').locator('[data-pod]')).toHaveAccessibleName(/Terminating/);
    await choose(page, 'b1', /^Reclaim/);
    await expect(node(page, 'b1')).toContainText('taken back in 2:00');
    await choose(page, 'a1', 'Remove');
    await expect(node(page, 'a1')).toHaveCount(0);
  });

  test('an outage counts down on its zone, and its nodes go from silent to unreachable', async ({ page }) => {
    await choose(page, 'zone-a', /^Outage/);
    await expect(zone(page, 'zone-a')).toContainText('Outage · ends in 20:00');
    await expect(node(page, 'a1')).toContainText('Silent');
    await seekTo(page, 180);
    await expect(zone(page, 'zone-a')).toContainText('Outage · ends in 18:00');
    await expect(node(page, 'a1')).toContainText('Unreachable');
    await expectAccessible(page, '[data-board]');
  });

  test('a pod is moved and deleted without a drag', async ({ page }) => {
    const moved = node(page, 'a1').locator('[data-pod]');
    const name = (await moved.getAttribute('data-pod')).split('/')[1];
    await moved.click({ button: 'right' });
    await page.getByRole('menuitem', { name: /^Move to b1 skew 2 > 1/ }).click();
    await expect(pod(page, name)).toHaveAccessibleName(/on b1/);
    await pod(page, name).click();
    await choose(page, name, 'Delete');
    await expect(pod(page, name)).toHaveAccessibleName(/Terminating/);
  });

  test('a fault is dropped on a node or chosen from its menu, and only spot nodes are reclaimed', async ({ page }) => {
    await dragByMouse(page, fault(page, 'reclaim'), node(page, 'c1'));
    await expect(page.getByText('c1 is not one')).toBeVisible();
    await dragByMouse(page, fault(page, 'outage'), node(page, 'b1'));
    await expect(node(page, 'b1')).toContainText('Silent');
    await fault(page, 'stockout').click();
    await page.getByRole('menuitem', { name: 'zone-a' }).click();
    await expect(zone(page, 'zone-a')).toContainText('Stockout');
  });

  test('columns can be any label, with one for the nodes that lack it', async ({ page }) => {
    await page.getByRole('combobox', { name: 'Columns' }).selectOption('rack');
    const column = (name) => board(page).getByRole('group', { name, exact: true });
    await expect(column('r1').locator('[data-node]')).toHaveCount(2);
    await expect(column('r1').locator('[data-count]')).toHaveText('2');
    await expect(column('No rack label').locator('[data-node="c1"]')).toBeVisible();
  });

  test('a volume is drawn in its zone, and tied to its pod', async ({ page }) => {
    await zone(page, 'zone-c')
      .getByRole('button', { name: /^Volume disk-db/ })
      .click();
    await expect(pod(page, 'db')).toHaveAttribute('aria-pressed', 'true');
    await expect(page.locator('[data-tie="volume"]')).toHaveAttribute('d', /^M/);
  });
});

test('waiting is drawn: Pending pods, booting nodes and a backed-off group', async ({ page }) => {
  await openScenario(page, example('01-zone-stockout.yaml'), 240);
  await expect(tray(page)).toContainText('has waited 1 min');
  await expect(zone(page, 'zone-c')).toContainText(/Backed off · next try in \d:\d\d/);
  await expect(zone(page, 'zone-a')).toContainText(/Booting · Ready in \d:\d\d/);
  await expectAccessible(page, '[data-board]');
  await zone(page, 'zone-c').getByRole('button', { name: 'general-c', exact: true }).click();
  await expect(inspector(page)).toContainText('general-c');
});

for (const { reducedMotion, trips } of [
  { reducedMotion: 'no-preference', trips: 3 },
  { reducedMotion: 'reduce', trips: 0 },
]) {
  test(`${trips} new pods travel to their nodes when the motion setting is ${reducedMotion}`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion });
    const events = [{ at: '1m', scale: { workload: 'Deployment/web', replicas: 6 } }];
    await openScenario(page, textOf(make.scenario({ events }), CLUSTER));
    await page.evaluate(() => {
      window.travellers = [];
      new MutationObserver((changes) =>
        window.travellers.push(...changes.flatMap(({ addedNodes }) => [...addedNodes]).filter(({ inert }) => inert)),
      ).observe(document.body, { childList: true });
    });
    await seekTo(page, 90);
    await expect(page.locator('[data-pod]')).toHaveCount(7);
    await page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await page.evaluate(() => window.travellers.length)).toBe(trips);
    await expect(page.locator('body > [inert]')).toHaveCount(0);
  });
}

test('an unneeded node counts down, and shows where its pods would land', async ({ page }) => {
  const group = make.nodeGroup('g', 'zone-a', { size: 2, minSize: 1 });
  await openScenario(page, textOf(group, make.deployment('web', 2)), 120);
  const unneeded = page.locator('[data-node]', { hasText: /Unneeded · goes in/ });
  await unneeded.getByRole('button', { name: /^g-\d$/ }).click();
  await expect(page.locator('[data-tie="node"]')).toHaveAttribute('d', /^M/);
});

test('an empty cluster offers a first node', async ({ page }) => {
  await openScenario(page, textOf(spreadWeb(1)));
  await board(page).getByRole('button', { name: 'Add a node', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeVisible();
});

test('a large cluster zooms from heat maps to pods, which can be found, filtered and dragged', async ({ page }) => {
  const groups = ['a', 'b', 'c'].map((name) =>
    make.nodeGroup(name, `zone-${name}`, { size: 40, minSize: 40, maxSize: 40 }),
  );
  await openScenario(page, textOf(groups, spreadWeb(900, { cpu: '100m' }), make.deployment('api', 2)), 60);
  await expect(zone(page, 'zone-b')).toContainText('40 nodes');
  await expect(zone(page, 'zone-b').locator('[data-count]')).toHaveText('300');
  await expect(page.locator('[data-pod]')).toHaveCount(0);
  await expectAccessible(page, '[data-board]');

  const search = page.getByRole('combobox', { name: 'Find a node or pod' });
  await search.fill('web-1-777');
  await page.getByRole('option', { name: /^web-1-777/ }).click();
  await expect(pod(page, 'web-1-777')).toBeInViewport();
  expect(await page.locator('[data-node]').count()).toBeLessThan(20);
  await expectAccessible(page, '[data-board]');

  const otherZone = board(page).locator('[data-zone]:not(:has([data-node]))').first();
  await dragByMouse(page, pod(page, 'web-1-777'), otherZone);
  await expect(otherZone.locator('[data-count]')).toHaveText('301');

  await board(page).getByRole('combobox', { name: 'Workload' }).selectOption('Deployment/default/api');
  await expect
    .poll(async () =>
      (await page.locator('[data-count]').allTextContents()).reduce((sum, count) => sum + Number(count), 0),
    )
    .toBe(2);
});

test('the faults never cover the board’s other tools', async ({ page }) => {
  await openScenario(page, CLUSTER);
  for (const width of [1000, 1100, 1150, 1280]) {
    await page.setViewportSize({ width, height: 720 });
    const tools = await page
      .getByRole('combobox', { name: 'Columns' })
      .evaluateHandle((picker) => picker.closest('div'));
    await expect.poll(() => tools.evaluate((row) => row.scrollWidth - row.clientWidth)).toBe(0);
  }
});
