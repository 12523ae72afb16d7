import { readFileSync } from 'node:fs';
import { expect, settled } from './support.ts';

export const STORY = `# Two zones and one workload
apiVersion: skewlab/v1
kind: Scenario
spec:
  title: A small story
  duration: 20m
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2 # for now
  selector:
    matchLabels: { app: web }
  template:
    metadata:
      labels: { app: web }
    spec:
      containers:
        - { name: web, image: web, resources: { requests: { cpu: 500m } } }
${['a', 'b']
  .map(
    (letter) => `---
apiVersion: skewlab/v1
kind: NodeGroup
metadata: { name: general-${letter} }
spec:
  minSize: 1
  maxSize: 3
  size: 1
  template:
    metadata:
      labels: { topology.kubernetes.io/zone: zone-${letter} }
    status:
      allocatable: { cpu: "4", memory: 16Gi, pods: "110" }
`,
  )
  .join('')}`;

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const dialog = (page) => page.getByRole('dialog');
export const editor = (page) => page.getByRole('textbox', { name: 'Scenario YAML' });
export const pods = (page, prefix = 'web') => page.locator(`[data-pod^="default/${prefix}-"]`);

/** Presses a form's button, and waits for the board to follow. */
export async function submit(page, name) {
  await button(dialog(page), name).click();
  await expect(dialog(page)).toBeHidden();
  await settled(page);
}

/** The whole text, as Share downloads it. */
export async function fullText(page) {
  await button(page, 'Share').click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the full text').click()]);
  await page.keyboard.press('Escape');
  return readFileSync(await download.path(), 'utf8');
}

export async function pasteAtEnd(page, text) {
  await editor(page).press('ControlOrMeta+End');
  await editor(page).evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}
