import { readFileSync } from 'node:fs';
import { ON_DEMAND, pool, required, term, TYPES, within } from '../src/core/karpenter/testing/builders.ts';
import { deployment, node as nodeObject, spread } from '../src/core/testing/builders.ts';
import { expectBestPractice } from './accessibility.ts';
import { example, expect, inspector, node, openScenario, pod, seekTo, test, textOf } from './support.ts';

const selectNode = (page, name) => node(page, name).getByRole('button', { name }).first().click();

test('a solve can be stepped through, pod by pod', async ({ page }) => {
  await openScenario(page, example('40-karpenter-zone-spread.yaml'), 120);
  await selectNode(page, 'general-1');
  const panel = inspector(page);
  await panel.getByRole('button', { name: 'Step through the solve at 0:01' }).click();
  const counts = panel.getByRole('table', { name: 'Required zone spread' });
  await expect(panel).toContainText('opens general-1 in the pool general');
  await expect(counts.getByRole('cell', { name: '0 + 1 − 0 = 1' })).toHaveCount(3);
  await expect(panel.getByRole('table', { name: 'How the claim narrows' })).toContainText('zone-a, zone-b, zone-c');

  await panel.getByRole('button', { name: 'Next step' }).click();
  await expect(panel).toContainText('opens general-2');
  await expect(counts.getByRole('cell', { name: '1 + 1 − 0 = 2' })).toHaveCount(1);

  await panel.getByRole('slider', { name: 'Step of the solve' }).press('End');
  await expect(panel).toContainText('6 of 6');
  await expect(panel).toContainText(/joins general-\d/);
  await expectBestPractice(page, 'aside');
});

test('a Pending pod names the zone that Karpenter counts but cannot launch in', async ({ page }) => {
  await openScenario(page, example('41-zone-karpenter-cannot-launch-in.yaml'), 180);
  await pod(page, 'web-1-4').click();
  const panel = inspector(page);
  await expect(panel).toContainText('Karpenter counts a zone that it cannot launch in.');
  const rows = panel.getByRole('table', { name: 'Karpenter and kube-scheduler by zone' }).getByRole('row');
  await expect(rows.filter({ hasText: 'zone-a' })).toHaveText('zone-a1too manyallowed');
  await expect(rows.filter({ hasText: 'zone-c' })).toHaveText('zone-c0allowednot counted');
});

test('a consolidation shows its saving, and replaces the node', async ({ page }) => {
  await openScenario(page, example('42-karpenter-consolidation.yaml'), 170);
  await selectNode(page, 'general-1');
  const panel = inspector(page);
  await expect(panel).toContainText('none that holds them is cheaper');
  await expect(panel).toContainText('illustrative');
  await seekTo(page, 200);
  await expect(panel).toContainText('could be replaced by a c6i.large at $0.085/h, saving $0.26/h');
  await seekTo(page, 270);
  await expect(panel).toContainText('It waits for general-2 first.');
  await seekTo(page, 400);
  await expect(node(page, 'general-1')).toHaveCount(0);
  await expect(node(page, 'general-2').locator('[data-pod]')).toHaveCount(1);
});

test('a zone that lost its node later is not called a disagreement', async ({ page }) => {
  await openScenario(page, example('43-spot-stockout-and-interruption.yaml'), 200);
  await pod(page, 'web-1-6').click();
  await expect(inspector(page)).toContainText('The scheduler would not put it on general-3 now');
  await expect(inspector(page)).toContainText('How Karpenter planned');
  await expect(inspector(page)).not.toContainText('Karpenter was never asked');
});

test('a node that DaemonSets made too large names them, and Find fixes cures it', async ({ page }) => {
  await openScenario(page, readFileSync('recordings/cases/unexplained/daemonsets-split-by-size.yaml', 'utf8'), 300);
  await node(page, 'general-1').getByText('general-1').first().click();
  await expect(inspector(page)).toContainText('agent-large, which would not run on a box-4');
  await inspector(page).getByRole('button', { name: 'Find fixes' }).click();
  await expect(inspector(page)).toContainText('Add a pool like general for machines such as box-4', {
    timeout: 60_000,
  });
});

const RACKS = Array.from({ length: 12 }, (_, index) => `r${index + 1}`);
const RACK_POOL = pool('p', { requirements: [ON_DEMAND, within('rack', ...RACKS)] });

test('a note names eight racks, and counts the rest', async ({ page }) => {
  const web = deployment('web', 2, { topologySpreadConstraints: [spread('web', { topologyKey: 'rack' })] });
  await openScenario(page, textOf(TYPES, RACK_POOL, nodeObject('n', 'zone-a', { labels: { rack: 'r1' } }), web), 5);
  await pod(page, 'web-1-2').click();
  await expect(inspector(page)).toContainText(
    'It counts r2, r3, r4, r5, r6, r7, r8, r9 and 3 more, where it could launch.',
  );
});

test('a step’s answer names eight racks, and counts the rest', async ({ page }) => {
  const db = deployment('db', 1, required('podAntiAffinity', term('db', 'rack')));
  await openScenario(page, textOf(TYPES, RACK_POOL, db), 120);
  await selectNode(page, 'p-1');
  await inspector(page)
    .getByRole('button', { name: /^Step through the solve/ })
    .click();
  await expect(inspector(page)).toContainText('Answer: r1, r2, r3, r4, r5, r6, r7, r8 and 4 more.');
  await expect(inspector(page)).toContainText('And 4 more racks.');
});

test('the table beside kube-scheduler counts the racks that it leaves out', async ({ page }) => {
  const web = deployment('web', 1, { topologySpreadConstraints: [spread('web', { topologyKey: 'rack' })] });
  await openScenario(page, textOf(TYPES, RACK_POOL, web), 0);
  await pod(page, 'web-1-1').click();
  const table = inspector(page).getByRole('table', { name: 'Karpenter and kube-scheduler by rack' });
  await expect(table.getByRole('rowheader')).toHaveCount(8);
  await expect(inspector(page).getByText('And 4 more racks.').first()).toBeVisible();
});
