import { dump as yamlOf } from 'js-yaml';
import { dump } from '../src/core/scenario/testing/dumps.ts';
import { deployment, spread } from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { button, dialog, fullText, pods, STORY, submit } from './editing.ts';
import { expect, inspector, node, openScenario, settled, test } from './support.ts';

const API = yamlOf(deployment('api', 4, { topologySpreadConstraints: [spread('api')] }));
const DUMP = yamlOf(dump());

const textField = (page) => page.getByRole('textbox', { name: 'YAML or JSON to import' });
const list = (page, name) => dialog(page).getByRole('list', { name });
const running = (page, prefix) => page.locator(`[data-pod^="${prefix}"][data-state="Running"]`);

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
}

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, text] of entries) transfer.items.add(new File([text], name));
    return transfer;
  }, Object.entries(files));
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await expect(page.getByText('Drop to import')).toBeVisible();
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

async function openFile(page, name, buffer) {
  await button(page, 'Import').click();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open files…').click()]);
  await chooser.setFiles({ name, mimeType: 'application/yaml', buffer });
}

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });
test.beforeEach(({ page }) => openScenario(page, STORY));

test('a manifest pasted on the page joins the scenario, running and in view, as one undo step', async ({ page }) => {
  await paste(page, API);
  await expect(list(page, 'Loaded')).toHaveText('1 Deployment');
  await submit(page, 'Add to the scenario');
  await expect(running(page, 'default/api-')).toHaveCount(4);
  await expect(pods(page)).toHaveCount(2);
  await expect(inspector(page).getByRole('heading', { name: /api/ }).first()).toBeVisible();
  await button(page, 'Undo').click();
  await settled(page);
  expect(await fullText(page)).toBe(STORY);
});

test('the dialog gives the command for a dump, and a paste in its field is only text', async ({ page }) => {
  await button(page, 'Import').click();
  await button(page, 'Copy dump command').click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(/^kubectl get no,.* -A -o yaml/);
  await expectAccessible(page, '[role=dialog]');
  await textField(page).focus();
  await paste(page, API);
  await expect(textField(page)).toHaveValue(API);
  await button(page, 'Read the text').click();
  await expect(list(page, 'Loaded')).toHaveText('1 Deployment');
});

test('a dropped dump replaces the scenario, asks for bounds, and takes a manifest as a rollout', async ({ page }) => {
  const [nodes, rest] = [dump().items.slice(0, 2), dump().items.slice(2)];
  await drop(page, { 'nodes.json': JSON.stringify({ kind: 'List', items: nodes }), 'rest.yaml': yamlOf(rest) });
  await expect(list(page, 'Ignored')).toHaveText('1 Secret');
  await expect(list(page, 'Converted')).toContainText('The node group general is inferred');
  await expect(list(page, 'Assumed')).toContainText('bounds of the node group general');
  await page.getByRole('textbox', { name: 'Maximum of general' }).fill('1');
  await expect(button(page, 'Replace the scenario')).toBeDisabled();
  await page.getByRole('textbox', { name: 'Maximum of general' }).fill('7');
  await expect(dialog(page)).not.toContainText('bounds of the node group general');
  await expectAccessible(page, '[role=dialog]');
  await submit(page, 'Replace the scenario');
  await expect(node(page, 'n2').locator('[data-pod="shop/web-abc-y"]')).toBeVisible();
  await expect(page.getByText('2 of 2–7')).toBeVisible();

  await paste(page, yamlOf(deployment('web', 3, { cpu: '1' })));
  await expect(page.getByRole('combobox', { name: 'Namespace' })).toHaveValue('shop');
  await expect(list(page, 'Converted')).toContainText('as a rollout');
  await submit(page, 'Add to the scenario');
  await expect(running(page, 'shop/web-2-')).toHaveCount(3);
  await expect(page.locator('[data-pod]')).toHaveCount(3);
});

test('workloads with no nodes are offered a starter cluster, and unsimulated fields are named', async ({ page }) => {
  const wants = { nodeSelector: { team: 'ml' }, priorityClassName: 'high', resourceClaims: [{ name: 'gpu' }] };
  await openFile(page, 'train.yaml', Buffer.from(yamlOf(deployment('train', 3, wants))));
  await page.getByRole('radio', { name: /Replace it/ }).check();
  await expect(page.getByRole('checkbox', { name: 'Add a starter cluster' })).toBeChecked();
  await expect(dialog(page)).toContainText('3 NodeGroups and 1 PriorityClass');
  await expect(list(page, 'Not simulated')).toContainText('resourceClaims');
  await submit(page, 'Replace the scenario');
  await expect(running(page, 'default/train-')).toHaveCount(3);
  await expect(pods(page)).toHaveCount(0);
});

test('each kind of bad paste is named with its line and its cure, and nothing is lost', async ({ page }) => {
  const faults = [
    ['kind: Pod\nmetadata:\n  {{- include "labels" . }}\n', /line 3: .*Helm template.*helm template/],
    ['kind: Pod\nmetadata:\n\tname: a\n', /line 3: .*tab.*spaces/],
    ['NAME    READY   STATUS\nweb-1   1/1     Running\n', /line 1: .*table output.*-o yaml/],
    [DUMP.replace('kind: List\n', '').slice(0, 600), /line \d+: .*cut off/],
  ];
  for (const [text, message] of faults) {
    await paste(page, text);
    await expect(dialog(page).getByRole('alert')).toContainText(message);
    await expect(textField(page)).toHaveValue(text);
    await page.keyboard.press('Escape');
  }
  await openFile(page, 'dump.yaml', Buffer.from(`\uFEFF${DUMP}`, 'utf16le'));
  await expect(dialog(page).getByRole('alert')).toContainText(/dump\.yaml, line 1: .*UTF-16.*Out-File/);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Undo')).toBeDisabled();
  expect(await fullText(page)).toBe(STORY);
});

test('an import can be cancelled while it is being read', async ({ page }) => {
  await page.route('**/analysisWorker*', () => {});
  await paste(page, API);
  await expect(page.getByRole('progressbar')).toBeVisible();
  await button(page, 'Cancel').click();
  await expect(textField(page)).toHaveValue(API);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Undo')).toBeDisabled();
});
