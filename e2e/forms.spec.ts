import { deployment } from '../src/core/testing/builders.ts';
import { expectAccessible } from './accessibility.ts';
import { button, dialog, fullText, pasteAtEnd, pods, STORY, submit } from './editing.ts';
import { example, expect, node, openScenario, test, textOf, zone } from './support.ts';

const field = (page, name) => dialog(page).getByLabel(name, { exact: true });
const choice = (page, name) => dialog(page).getByRole('combobox', { name, exact: true });
const tab = (page, name) => dialog(page).getByRole('tab', { name }).click();

async function choose(page, name, item) {
  await page
    .getByRole('complementary', { name: 'Scenario' })
    .getByRole('button', { name: `Actions for ${name}` })
    .click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('quick clicks on the stepper add up to one event at the playhead', async ({ page }) => {
  await openScenario(page, STORY, 60);
  await button(page, 'Raise replicas of web').click({ clickCount: 3 });
  await expect(pods(page)).toHaveCount(5);
  const events = '  events:\n    - { at: 1m, scale: { workload: Deployment/web, replicas: 5 } }\n';
  expect(await fullText(page)).toBe(STORY.replace('20m\n', `20m\n${events}`));
});

test('a pasted manifest waits for a label, which one form gives to every group', async ({ page }) => {
  const deployment = STORY.split('---\n')[1].replaceAll('web', 'dns');
  await openScenario(page, STORY, 60);
  await button(page, 'YAML').click();
  await pasteAtEnd(page, `${deployment}      nodeSelector: { pool: system }\n`);
  await button(page, 'Back to the forms').click();
  await expect(page.getByRole('region', { name: 'Workloads' })).toContainText('2 Pending');

  await choose(page, 'general-a', 'Edit…');
  await button(dialog(page), 'Add pool=system, which dns asks for').click();
  await button(dialog(page), 'Add label').click();
  await expect(field(page, 'Key').last()).toBeFocused();
  await page.keyboard.type('spare=no');
  await dialog(page)
    .getByRole('checkbox', { name: /every group/ })
    .check();
  await expectAccessible(page, '[role=dialog]');
  await submit(page, 'Save');
  await button(page, 'Raise replicas of dns').click();
  await expect(page.locator('[data-node] [data-pod^="default/dns-"]')).toHaveCount(3);
  expect((await fullText(page)).match(/zone-[ab], pool: system, spare: "no"/g)).toHaveLength(2);
});

test('a new workload gets its rules, disk, class and budget in one undo step', async ({ page }) => {
  await openScenario(page, STORY);
  await button(page, 'Add a workload').click();
  await field(page, 'Name').fill('db');
  await choice(page, 'Kind').selectOption('StatefulSet');
  await field(page, 'Priority class').fill('high');
  await tab(page, 'Affinity');
  await button(dialog(page), 'Add rule').first().click();
  await expectAccessible(page, '[role=dialog]');
  await tab(page, 'Rollout');
  await choice(page, 'podManagementPolicy').selectOption('Parallel');
  await field(page, 'It has a disruption budget').check();
  await tab(page, 'Volumes');
  await button(dialog(page), 'Add disk').click();
  await submit(page, 'Add');
  await expect(pods(page, 'db')).toHaveCount(3);
  await expect(page.locator('[data-node] [data-pod^="default/db-"]')).toHaveCount(2);
  const added = (await fullText(page)).slice(STORY.length);
  expect(added.match(/(?<=^kind: ).*/gm)).toEqual([
    'StatefulSet',
    'StorageClass',
    'PriorityClass',
    'PodDisruptionBudget',
  ]);
  await button(page, 'Undo').click();
  expect(await fullText(page)).toBe(STORY);
});

test('a workload of every other kind runs, with a rule and a volume as the form first offers them', async ({
  page,
}) => {
  await openScenario(page, STORY);
  for (const [kind, count] of Object.entries({ Deployment: 3, DaemonSet: 2, Job: 1, ReplicaSet: 3, Pod: 1 })) {
    const name = kind.toLowerCase();
    await button(page, 'Add a workload').click();
    await choice(page, 'Kind').selectOption(kind);
    await field(page, 'Name').fill(name);
    await field(page, 'CPU request').fill('100m');
    await tab(page, 'Spread');
    await button(dialog(page), 'Add rule').click();
    await tab(page, 'Volumes');
    await button(dialog(page), 'Add volume').click();
    await submit(page, 'Add');
    await expect(page.getByRole('listitem').filter({ has: button(page, name) })).toContainText(`0 of ${count} Ready`);
  }
  await expect(page.getByRole('region', { name: 'Workloads' })).not.toContainText('Pending');
});

test('a group’s node leads to its group, whose taint a toleration gets past', async ({ page }) => {
  await openScenario(page, STORY);
  await node(page, 'general-a-1')
    .getByRole('button', { name: /^Actions for/ })
    .click();
  await page.getByRole('menuitem', { name: /Edit/ }).click();
  await expect(dialog(page)).toContainText('Node group general-a');
  await button(dialog(page), 'Add taint').click();
  await dialog(page).getByRole('group', { name: 'taint 1' }).getByLabel('Key').fill('gpu');
  await submit(page, 'Save');
  await expect(node(page, 'general-a-1').locator('[data-pod]')).toHaveCount(0);
  await button(page, 'Edit web').click();
  await tab(page, 'Nodes');
  await button(dialog(page), 'Add toleration').click();
  await choice(page, 'Operator').selectOption('Exists');
  await submit(page, 'Save');
  await expect(node(page, 'general-a-1').locator('[data-pod]')).toHaveCount(1);
});

test('a spread rule is added by form, and changed in place', async ({ page }) => {
  await openScenario(page, STORY);
  await button(page, 'Add a spread rule to web').click();
  await field(page, 'minDomains').fill('3');
  await submit(page, 'Save');
  await button(page, 'Raise replicas of web').click();
  const workloads = page.getByRole('region', { name: 'Workloads' });
  await expect(workloads).toContainText('1 Pending');
  await expectAccessible(page, 'aside[aria-label=Scenario]');
  await page.getByLabel('If web can’t spread by zone').selectOption('ScheduleAnyway');
  await expect(workloads).not.toContainText('Pending');
});

test('a change is rolled out at the playhead, and leaves the start as it was', async ({ page }) => {
  await openScenario(page, STORY, 120);
  await button(page, 'Edit web').click();
  await field(page, 'CPU request').fill('1');
  await submit(page, 'Roll out now, at 2:00');
  await expect(pods(page, 'web-2')).toHaveCount(1);
  expect(await fullText(page)).toContain(STORY.slice(STORY.indexOf('---')));
});

test('a bad value is refused in the loader’s words, and the form keeps it', async ({ page }) => {
  await openScenario(page, STORY);
  await choose(page, 'general-a', 'Edit…');
  await tab(page, 'Scaling');
  await field(page, 'Fewest nodes').fill('9');
  await button(dialog(page), 'Save').click();
  await expect(dialog(page).getByRole('alert')).toContainText('at least minSize, 9');
  await expect(field(page, 'Fewest nodes')).toHaveValue('9');
  await button(dialog(page), 'Cancel').click();
  expect(await fullText(page)).toBe(STORY);
});

test('zones and nodes are added, renamed and removed', async ({ page }) => {
  const editZone = async (name) => {
    await zone(page, name)
      .getByRole('button', { name: new RegExp(`Actions for.* ${name}`) })
      .click();
    await page.getByRole('menuitem', { name: /Rename|Edit/ }).click();
  };
  await openScenario(page, STORY);
  await page.getByRole('button', { name: /^(Add a )?zone$/i }).click();
  await submit(page, 'Add');
  await expect(zone(page, 'zone-c').locator('[data-node="general-c-1"]')).toBeVisible();
  await zone(page, 'zone-c')
    .getByRole('button', { name: /^(Add a node|Node$)/ })
    .click();
  await submit(page, 'Add');
  await editZone('zone-c');
  await field(page, 'Name').fill('east');
  await submit(page, 'Rename');
  await expect(zone(page, 'east').locator('[data-node]')).toHaveCount(2);
  await editZone('east');
  await submit(page, 'Remove');
  await expect(node(page, 'node-1')).toHaveCount(0);
  expect(await fullText(page)).toBe(STORY);
});

test('a fault and a flag together set a group’s backoff', async ({ page }) => {
  await openScenario(page, STORY.replace('replicas: 2', 'replicas: 40'), 60);
  await choose(page, 'general-a', 'Start a cloud fault');
  await choice(page, 'Fault').selectOption('apiError');
  await field(page, 'At').fill('0s');
  await submit(page, 'Add');
  await button(page, 'Cluster Autoscaler flags').click();
  await field(page, 'Find a flag').fill('backoff');
  await field(page, 'initial-node-group-backoff-duration').fill('12m');
  await submit(page, 'Save');
  await expect(page.getByRole('region', { name: 'Node groups' })).toContainText(/Backed off for 11:\d\d/);
});

test('a NodePool launches for pods that no group can take', async ({ page }) => {
  await openScenario(page, STORY.replace('cpu: 500m', 'cpu: "6"'), 300);
  await button(page, 'Add a NodePool').click();
  await submit(page, 'Add');
  await expect(page.locator('[data-node^="default-"] [data-pod]')).toHaveCount(2);
});

test('every kind of event can be added as its form first offers it', async ({ page }) => {
  const kinds = [
    'scale',
    'restart',
    'delete',
    'cordon',
    'uncordon',
    'drain',
    'interrupt',
    'movePod',
    'moveNode',
    'outage',
    'cloudFault',
    'apply',
  ];
  test.slow();
  await openScenario(page, STORY, 60);
  for (const kind of kinds) {
    await page.getByRole('button', { name: /^(Add an )?event/i }).click();
    await choice(page, 'What happens').selectOption(kind);
    if (kind === 'apply')
      await dialog(page).getByLabel('The object').fill('apiVersion: v1\nkind: Namespace\nmetadata: { name: n1 }');
    await field(page, 'At').fill('5m');
    await submit(page, 'Add');
  }
  expect((await fullText(page)).match(/(?<=at: 5m,?\s+)\w+/g)).toEqual(kinds);
});

test('one of 1,500 workloads is found by search', async ({ page }) => {
  const deployment = STORY.split('---\n')[1].replace('replicas: 2', 'replicas: 0');
  await openScenario(
    page,
    textOf(Array.from({ length: 1500 }, (_, index) => deployment.replaceAll('web', `app${index}`))),
  );
  const cards = page.getByRole('region', { name: 'Workloads' }).getByRole('listitem');
  await expect(cards).toHaveCount(8);
  await page.getByLabel('Find a workload').fill('app1234');
  await button(cards, 'Raise replicas of app1234').click();
  await expect(cards).toContainText('1 Pending');
});

test('a written-out node, a pool and a TidbCluster each save the one value that was changed', async ({ page }) => {
  async function expectSaved(file, open, [name, value], [before, after]) {
    await openScenario(page, example(file));
    await open();
    await field(page, name).first().fill(value);
    await submit(page, 'Save');
    expect(await fullText(page)).toBe(example(file).replace(before, after));
  }
  const editNode = async () => {
    await button(page, 'Actions for a1').click();
    await page.getByRole('menuitem', { name: /^Edit/ }).click();
  };
  await expectSaved('10-zone-spread.yaml', editNode, ['Memory', '8Gi'], ['16Gi', '8Gi']);
  const editPool = () => choose(page, 'general', 'Edit…');
  await expectSaved('40-karpenter-zone-spread.yaml', editPool, ['Values', 'spot'], ['[on-demand]', '[spot]']);
  const editTidb = () => button(page, 'Edit basic-pd').click();
  await expectSaved('26-third-tikv-member.yaml', editTidb, ['TiKV replicas', '2'], ['replicas: 3', 'replicas: 2']);
});

test('filling in one limit of a budget empties the other', async ({ page }) => {
  await openScenario(page, STORY);
  await button(page, 'Edit web').click();
  await tab(page, 'Rollout and budget');
  await dialog(page).getByRole('checkbox', { name: 'It has a disruption budget' }).check();
  await field(page, 'Or fewest available').fill('2');
  await expect(field(page, 'Most unavailable')).toHaveValue('');
  await field(page, 'Most unavailable').fill('50%');
  await expect(field(page, 'Or fewest available')).toHaveValue('');
  await submit(page, 'Save');
  expect(await fullText(page)).toContain('maxUnavailable: 50%');
});

test('a new group is named for its zone until it is given a name, and starts within its bounds', async ({ page }) => {
  await openScenario(page, STORY.replaceAll('minSize: 1', 'minSize: 2').replaceAll(' size: 1', ' size: 2'));
  await button(page, 'Add a node group').click();
  await field(page, 'Value').clear();
  await field(page, 'Value').pressSequentially('zone-c');
  await expect(field(page, 'Name')).toHaveValue('general-c');
  await field(page, 'Name').fill('spare');
  await field(page, 'Value').fill('zone-d');
  await submit(page, 'Add');
  await expect(node(page, 'spare-1')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Node groups' })).toContainText('1 of 1–3');
});

test('a card names its workload’s anti-affinity, and its form says what Remove takes', async ({ page }) => {
  const term = { topologyKey: 'kubernetes.io/hostname', labelSelector: { matchLabels: { app: 'cache' } } };
  const affinity = { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [term] } };
  await openScenario(page, textOf(STORY, deployment('cache', 1, { affinity })));
  const sidebar = page.getByRole('complementary', { name: 'Scenario' });
  await expect(sidebar.getByRole('listitem').filter({ hasText: 'cache' })).toContainText('anti-affinity by node');
  await button(page, 'Edit web').click();
  await submit(page, 'Remove Deployment');
  await expect(pods(page)).toHaveCount(0);
});
