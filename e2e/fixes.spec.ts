import { readFileSync } from 'node:fs';
import { budget, deployment, node as nodeOf, scenario, spread } from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { expect, inspector, node, openScenario, pod, settled, test, textOf } from './support.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const findFixes = (page) => inspector(page).getByRole('button', { name: 'Find fixes' });
const fix = (page, name) => inspector(page).getByRole('listitem', { name });

const taints = [{ key: 'node-role.kubernetes.io/control-plane', effect: 'NoSchedule' }];
const STUCK = textOf(
  scenario({ duration: '5m' }),
  deployment('web', 3, { topologySpreadConstraints: [spread('web')] }),
  nodeOf('a1', 'zone-a'),
  nodeOf('b1', 'zone-b'),
  nodeOf('c1', 'zone-c', { spec: { taints } }),
);

test('a Pending pod gets fixes, and one is copied, tried and undone', async ({ page }) => {
  await openScenario(page, STUCK, 60);
  await pod(page, 'web-1-3').click();
  await findFixes(page).click();
  const honour = fix(page, /nodeTaintsPolicy: Honor/);
  await expect(honour).toContainText('No more nodes');
  await expect(inspector(page)).toContainText(/changes tried work in all 20 seeds/);

  await honour.getByRole('button', { name: 'Show patch' }).click();
  await expectAccessible(page, '[aria-label=Fixes]');
  await honour.getByRole('button', { name: 'Copy patch' }).click();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toMatch(/^# kubectl patch deployment\/web .*nodeTaintsPolicy: Honor/s);

  const placed = page.locator('[data-node] [data-pod]');
  await honour.getByRole('button', { name: 'Try it' }).click();
  await expect(placed).toHaveCount(3);
  await expect(page.getByText('This is the board at 5:00')).toBeVisible();
  await page.getByRole('button', { name: 'Undo' }).last().click();
  await expect(placed).toHaveCount(2);
  await expect(honour).toBeVisible();
});

test('a blocked drain is finished by the fix that is tried', async ({ page }) => {
  const text = textOf(
    scenario({ duration: '5m', events: [{ at: '1m', drain: { node: 'a1' } }] }),
    deployment('web', 2),
    budget('web', { minAvailable: 2 }),
    nodeOf('a1', 'zone-a'),
    nodeOf('b1', 'zone-b'),
  );
  await openScenario(page, text, 120);
  await node(page, 'a1').getByText('a1', { exact: true }).click();
  await findFixes(page).click();
  await fix(page, 'Add a replica to web').getByRole('button', { name: 'Try it' }).click();
  await expect(node(page, 'b1').locator('[data-pod]')).toHaveCount(3);
  await expect(node(page, 'a1').locator('[data-pod]')).toHaveCount(0);
});

test('a lesson leaves the fix to the learner', async ({ page }) => {
  await openScenario(page, readFileSync('public/lessons/backoff-outlasts-the-stockout.yaml', 'utf8'), 180);
  await pod(page, 'web-1-6').click();
  await expect(page.getByRole('heading', { name: 'web-1-6' })).toBeVisible();
  await settled(page);
  await expect(page.getByRole('button', { name: 'Find fixes' })).toHaveCount(0);
});
