import { deployment, nodeGroup, scenario } from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { button, dialog, fullText } from './editing.ts';
import { expect, node, openScenario, settled, test, textOf } from './support.ts';

const db = deployment('db', 1);
db.spec.template.metadata.annotations = { 'cluster-autoscaler.kubernetes.io/safe-to-evict': 'false' };

const TEXT = textOf(
  scenario({ duration: '5m', events: [{ at: '1m', cloudFault: { kind: 'stockout', nodeGroup: 'general-b' } }] }),
  db,
  deployment('tied', 0, { nodeSelector: { 'skewlab/node-group': 'general-a' } }),
  ['a', 'b'].map((zone) => nodeGroup(`general-${zone}`, zone, { minSize: 1, maxSize: 3, size: 1, pricePerHour: 0.2 })),
);

const price = (page) => page.getByRole('textbox', { name: 'Price of general-a, general-b' });
const list = (page, name) => dialog(page).getByRole('list', { name });

test.beforeEach(async ({ page }) => {
  await openScenario(page, TEXT);
  await button(page, 'Compare with Karpenter…').click();
});

test('node groups become a pool, and the two are compared at the prices of one table', async ({ page }) => {
  await expect(dialog(page)).toContainText('2 node groups become 1 NodePool.');
  await expect(list(page, 'Lose their protection')).toContainText('Deployment/default/db relies on safe-to-evict');
  await expect(list(page, 'Select an old group’s label')).toContainText('Deployment/default/tied');
  await expect(list(page, 'Events')).toContainText('general-b at 1m is rewritten');
  await expectAccessible(page, '[role=dialog]');
  await price(page).fill('0,5');
  await expect(button(page, 'Convert and compare')).toBeDisabled();
  await price(page).fill('0.5');
  await button(page, 'Convert and compare').click();
  await expect(page.getByRole('table', { name: 'Differences' })).toBeVisible();
  await expect(dialog(page).getByText('2 nodes · $1.00/h')).toHaveCount(2);

  await page.keyboard.press('Escape');
  await expect(node(page, 'general-a-1')).toBeVisible();
  expect(await fullText(page)).not.toContain('NodeGroup');
  await button(page, 'Undo').click();
  await settled(page);
  expect(await fullText(page)).toBe(TEXT);
});

test('with a price missing, no saving is shown', async ({ page }) => {
  await price(page).fill('');
  await expect(dialog(page)).toContainText('neither side is priced');
  await button(page, 'Convert and compare').click();
  await expect(page.getByRole('row', { name: /cost/i }).first()).toBeVisible();
  await expect(page.getByRole('row', { name: /cost.*(better|worse)/i })).toHaveCount(0);
  await expect(dialog(page).getByText('2 nodes', { exact: true })).toHaveCount(2);
});

for (const action of ['Convert and compare', 'Play the move'])
  test(`“${action}” can be pressed again after it fails`, async ({ page }) => {
    await expect(button(page, action)).toBeEnabled();
    // The crash is planted, so it is no error of the page's.
    await page.evaluate(() => addEventListener('error', (event) => event.preventDefault()));
    const worker = page.workers().find((each) => each.url().includes('analysisWorker'));
    await worker.evaluate(() => {
      self.postMessage = () => reportError(new Error('a planted crash'));
    });
    await button(page, action).click();
    await expect(dialog(page).getByRole('alert')).toContainText('The scenario was not converted.');
    await expect(button(page, 'Convert and compare')).toBeEnabled();
    await expect(button(page, 'Play the move')).toBeEnabled();
    await button(page, action).click();
    await expect(page.getByRole('dialog', { name: 'Compare with Karpenter' })).toHaveCount(0);
  });
