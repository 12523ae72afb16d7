import { example, expect, inspector, node, openScenario, pod, seekTo, test, zone } from './support.ts';

const podsPerZone = (page, prefix) =>
  Promise.all(
    ['a', 'b', 'c'].map((letter) => zone(page, `zone-${letter}`).locator(`[data-pod^="default/${prefix}"]`).count()),
  );
const sums = (page, table, row) => inspector(page).getByRole('table', { name: table }).getByRole('row', { name: row });

test('a rollout shows its limits, and ends skewed', async ({ page }) => {
  await openScenario(page, example('20-skewed-rollout.yaml'), 20);
  await expect.poll(() => podsPerZone(page, 'web-1')).toEqual([2, 2, 2]);
  await seekTo(page, 31);
  await pod(page, 'web-2-1').click();
  await inspector(page).getByText('Rollout', { exact: true }).click();
  await expect(sums(page, 'Rollout limits', 'Most pods')).toHaveText(/6 \+ 2\s*8/);
  await expect(sums(page, 'Rollout limits', 'Fewest available')).toHaveText(/6 − 1\s*5/);
  await seekTo(page, 170);
  await expect.poll(async () => (await podsPerZone(page, 'web-2')).sort()).toEqual([1, 2, 3]);
});

test('a scale-in says why it chose a pod', async ({ page }) => {
  await openScenario(page, example('22-scale-in-empties-a-zone.yaml'), 65);
  await node(page, 'c1').locator('[data-pod]').first().click();
  await expect(inspector(page)).toContainText("its node held 3 of the Deployment's pods, against 2");
});

test('a blocked drain names its pod and budget, and goes on when the budget allows', async ({ page }) => {
  await openScenario(page, example('23-blocked-drain.yaml'), 120);
  await expect(node(page, 'b1')).toContainText('Drain blocked by budget web');
  await node(page, 'b1').locator('[data-pod]').click();
  await expect(inspector(page)).toContainText('cannot be evicted: the budget web needs 2 Ready pods, and has 2.');
  await expect(sums(page, 'Budget web', 'May go')).toHaveText(/2 − 2\s*0/);
  await seekTo(page, 270);
  await expect(node(page, 'b1').locator('[data-pod]')).toHaveCount(0);
});

test('a zone outage counts down, strands the replacements, and heals', async ({ page }) => {
  await openScenario(page, example('24-zone-outage.yaml'), 70);
  await expect(node(page, 'c1')).toContainText(/marked unreachable in\s*0:40/);
  await seekTo(page, 170);
  await expect(node(page, 'c1')).toContainText(/Pods evicted in\s*4:00/);
  await seekTo(page, 500);
  await pod(page, 'web-1-7').click();
  await expect(inspector(page)).toContainText('has lost 2 pods with c1');
  await node(page, 'c1').locator('[data-pod^="default/db"]').click();
  await expect(inspector(page)).toContainText('is stuck Terminating, because c1 cannot confirm');
  await seekTo(page, 800);
  await expect.poll(() => podsPerZone(page, 'web')).toEqual([2, 2, 2]);
});

test('the third TiKV member waits for a third node', async ({ page }) => {
  await openScenario(page, example('26-third-tikv-member.yaml'), 60);
  await expect.poll(() => podsPerZone(page, 'basic-tikv')).toEqual([1, 1, 0]);
  await pod(page, 'basic-tikv-2').click();
  await expect(inspector(page)).toContainText('max pods per topology: 1');
  await inspector(page).getByText('Quorum', { exact: true }).click();
  await expect(inspector(page)).toContainText('would end the majority');
  await seekTo(page, 240);
  await expect(node(page, 'c1').locator('[data-pod="default/basic-tikv-2"]')).toBeVisible();
  await expect(inspector(page)).toContainText('A majority survives the loss of any one node, or of any one zone');
});
