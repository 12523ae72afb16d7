import { expectBestPractice } from './accessibility.ts';
import { example, expect, inspector, openScenario, pod, test } from './support.ts';

async function ask(page, file, seconds, name) {
  await openScenario(page, example(file), seconds);
  await pod(page, name).click();
  return inspector(page);
}

test('a Pending pod gets a sentence, the arithmetic, the filters and the text of kubectl', async ({ page }) => {
  const panel = await ask(page, '12-tainted-node-still-counts.yaml', 60, 'web-1-3');
  await expect(panel).toContainText('Only zone-c keeps the skew within 1, and its one node has a taint');
  const spread = panel.getByRole('table', { name: 'Spread by zone, maxSkew 1' });
  await expect(spread.getByRole('row', { name: 'zone-a 1 + 1 − 0 = 2 fails' })).toBeVisible();
  await expect(spread.getByRole('row', { name: 'zone-c 0 + 1 − 0 = 1 passes' })).toBeVisible();
  await expect(panel.getByRole('table', { name: 'First failing filter' })).toContainText('TaintToleration, 1 node');
  await expect(panel).toContainText('0/3 nodes are available: 1 node(s) had untolerated taint(s), 2 node(s)');
  await expectBestPractice(page, '[aria-label="Inspector"]');
});

test('a placed pod shows the scores of the moment when it was bound', async ({ page }) => {
  const panel = await ask(page, '10-zone-spread.yaml', 120, 'web-1-1');
  await expect(panel).toContainText('won a draw: all 6 nodes that fit tied for the top score.');
  const scores = panel.getByRole('table', { name: 'Weighted scores by plugin' });
  await expect(scores.getByRole('row').filter({ hasText: 'NodeResourcesFit' }).getByRole('cell')).toHaveText([
    '90',
    '90',
    '90',
  ]);
});

test('a preemption is explained on the newcomer and on its victim', async ({ page }) => {
  const panel = await ask(page, '14-preemption.yaml', 32, 'checkout-1-1');
  await expect(panel).toContainText('It waits for pods of lower priority to leave');
  await panel.getByRole('row', { name: 'evicted' }).first().getByRole('button').click();
  await expect(panel).toContainText('for checkout-1-1, whose priority of 1000 is above its 10.');
});
