import { dump as yamlOf } from 'js-yaml';
import { live, ownedPod } from '../src/core/scenario/testing/dumps.ts';
import { budget, deployment, node as nodeObject } from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { button, dialog, STORY } from './editing.ts';
import { expect, inspector, node, openScenario, settled, test } from './support.ts';

const tolerations = [
  { key: 'node.kubernetes.io/unreachable', operator: 'Exists', tolerationSeconds: 300, effect: 'NoExecute' },
];
const running = (name, nodes) => [
  live(deployment(name, nodes.length), { namespace: 'shop' }),
  ...nodes.map((nodeName, index) =>
    ownedPod(
      `${name}-abc-${index}`,
      'ReplicaSet',
      `${name}-abc`,
      { app: name, 'pod-template-hash': 'abc' },
      { nodeName, tolerations },
    ),
  ),
];
const dumpOf = (nodes) =>
  JSON.stringify({
    kind: 'List',
    items: [
      ...Array.from({ length: nodes }, (_, index) => live(nodeObject(`n${index}`, `zone-${'abc'[index % 3]}`))),
      ...running('coredns', ['n1', 'n1']),
      ...running('pay', ['n0', 'n1', 'n2']),
      live(budget('pay', { maxUnavailable: 0 }), { namespace: 'shop' }),
    ],
  });

const findings = (page) => inspector(page).getByRole('list', { name: 'Findings' }).getByRole('heading', { level: 3 });
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

async function paste(page, text, mode = /^Replace/) {
  await openScenario(page, STORY);
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press('ControlOrMeta+V');
  await dialog(page).getByRole('button', { name: mode }).click();
  await settled(page);
}

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('an import is audited by the worker that read it', async ({ page }) => {
  const started = [];
  page.on('worker', (worker) => started.push(worker.url()));
  await paste(page, dumpOf(6));
  await expect(findings(page)).toHaveCount(2);
  expect(started.filter((url) => url.includes('analysisWorker'))).toHaveLength(1);
});

test('a pasted dump goes from its findings to a proved fix', async ({ page }) => {
  await paste(page, dumpOf(6));
  await expect(findings(page)).toHaveText([/critical.*takes coredns down/, /high.*pay’s budget blocks every drain/]);
  await expect(node(page, 'n1')).toHaveAttribute('data-flagged');
  await expectAccessible(page, '[aria-label=Inspector]');

  await button(page, 'Watch it').click();
  await expect(page.getByRole('banner')).toContainText('2 of 5 pods Ready');
  await expect(findings(page)).toHaveCount(2);

  await button(page, 'Prove a fix').click();
  await expect(inspector(page)).toContainText('the finding is gone in all 3 seeds');
  await button(page, 'Copy patch').click();
  await expect.poll(() => clipboard(page)).toMatch(/kubectl patch deployment\/coredns -n shop[^]*DoNotSchedule/);

  await button(page, 'Try it').click();
  await expect(findings(page)).toHaveText([/pay’s budget/]);
  await expect(page.getByRole('banner')).toContainText('5 of 5 pods Ready');
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('coredns by zone');
});

test('the large board shows where a finding lies', async ({ page }) => {
  await paste(page, dumpOf(60));
  const marked = page.getByRole('img', { name: /The finding lies on 1 of them/ });
  await expect(marked).toHaveCount(1);
  await findings(page).nth(1).click();
  await expect(marked).toHaveCount(3);
});

test('a pasted manifest is audited, and a click on a pod or a workload goes back to Why', async ({ page }) => {
  await paste(page, yamlOf(deployment('api', 1)), /^Add to/);
  await expect(findings(page)).toContainText(['api has a single replica']);
  await page.locator('[data-pod^="default/api-"]').click();
  await expect(inspector(page).getByRole('tab', { name: 'Why' })).toHaveAttribute('aria-selected', 'true');
  await inspector(page).getByRole('tab', { name: 'Audit' }).click();
  await page.getByRole('button', { name: 'web', exact: true }).click();
  await expect(inspector(page).getByRole('tab', { name: 'Why' })).toHaveAttribute('aria-selected', 'true');
});
