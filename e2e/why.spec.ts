import { expectBestPractice } from './accessibility.ts';
import { button } from './editing.ts';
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

test('TiDB’s rule of 2017 is told in its own terms, and named when it narrows a draw', async ({ page }) => {
  const text = example('26-third-tikv-member.yaml').replace('rule: current', 'rule: "2017"');
  await openScenario(page, text, 30);
  await pod(page, 'basic-tikv-2').click();
  await expect(inspector(page)).toContainText('keeps the first three TiKV members on different nodes');
  await expect(inspector(page).getByRole('row', { name: 'a1 1 ruled out fails' })).toBeVisible();

  await openScenario(page, text.replace('replicas: 3', 'replicas: 5'), 300);
  await pod(page, 'basic-tikv-4').click();
  await expect(inspector(page)).toContainText(/TiDB's HA rule excluded [abc]1\. [abc]1 /);
});

const UNREACHABLE_PREFERENCE = `
apiVersion: skewlab/v1
kind: Scenario
spec: { duration: 5m, zones: [zone-a, zone-b, zone-c] }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: web, image: web, resources: { requests: { cpu: 500m } } }]
      affinity:
        nodeAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - { weight: 10, preference: { matchExpressions: [{ key: topology.kubernetes.io/zone, operator: In, values: [zone-c] }] } }
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - { weight: 10, podAffinityTerm: { topologyKey: topology.kubernetes.io/zone, labelSelector: { matchLabels: { app: web } } } }
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: { name: apps }
spec:
  template:
    spec:
      nodeClassRef: { group: karpenter.k8s.aws, kind: EC2NodeClass, name: default }
      requirements:
        - { key: topology.kubernetes.io/zone, operator: In, values: [zone-a, zone-b] }
`;

test('a step that drops a preference blames only a rule that allows nothing', async ({ page }) => {
  await openScenario(page, UNREACHABLE_PREFERENCE, 20);
  const panel = inspector(page);
  await pod(page, 'web-1-1').first().click();
  await button(panel, 'Step through the solve at 0:01').click();
  await panel.getByRole('slider', { name: 'Step of the solve' }).press('Home');
  await expect(panel.getByRole('status')).toContainText('drops its preferred zone anti-affinity');
  await expect(panel.getByRole('table', { name: 'Places that refuse the pod' })).toContainText('In [zone-c]');
  await expect(panel).toContainText('in a fixed order');
  await expect(panel).not.toContainText(/No answer|allows no zone/);
  // The third pod finds a pod in both zones.
  await panel.getByRole('slider', { name: 'Step of the solve' }).fill('7');
  await expect(panel).toContainText('It allows no zone.');
});

test('a node says what its bytes are bytes of, and folds its labels away', async ({ page }) => {
  await openScenario(page, example('40-karpenter-zone-spread.yaml'), 240);
  await page
    .locator('[data-node]')
    .first()
    .click({ position: { x: 80, y: 12 } });
  await expect(inspector(page)).toContainText(/GiB memory.*GiB ephemeral-storage/);
  const label = inspector(page).getByText('kubernetes.io/os=linux');
  await expect(label).toBeHidden();
  await inspector(page)
    .getByText(/^\d+ labels$/)
    .click();
  await expect(label).toBeVisible();
});
