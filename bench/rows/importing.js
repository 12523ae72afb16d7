import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dump } from 'js-yaml';
import { nodes, times } from '../workloads.js';
import { livePod } from './loading.js';
import { inPage, trace } from '../browser.js';

/** From choosing the file until the board shows its pods. The review is accepted as soon as it appears. */
async function importInPage(page, file, pods) {
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  const mark = (name) => page.evaluate((own) => void performance.mark(own), name);
  const { tasksOn, timeOf } = await trace(page, async () => {
    await mark('chosen');
    await page.locator('[role=dialog] input[type=file]').setInputFiles(file);
    await page.getByRole('button', { name: 'Replace the scenario' }).click();
    await page.getByText(`of ${pods.toLocaleString('en')} pods Ready`).waitFor();
    await mark('drawn');
  });
  const cpuOn = (threads) => tasksOn(threads).flatMap(({ from, cpu }) => (from < timeOf('drawn') ? cpu : []));
  const total = cpuOn(/^(CrRendererMain|DedicatedWorker thread)$/).reduce((sum, cpu) => sum + cpu, 0);
  return [
    { what: 'size', value: statSync(file).size / 1e6, unit: 'MB' },
    { what: 'time to the board', value: (timeOf('drawn') - timeOf('chosen')) / 1000, unit: 's', most: 10 },
    { what: 'CPU time of page and workers', value: total / 1000, unit: 's' },
    { what: 'longest task of the page', value: Math.max(...cpuOn(/^CrRendererMain$/)), unit: 'ms' },
  ];
}

async function importDump(write) {
  const textOf = (items) => write({ apiVersion: 'v1', kind: 'List', items });
  const pods = Math.ceil(50e6 / (textOf(times(100, livePod)).length / 100));
  const live = nodes(1000).map((node) => ({ ...node, metadata: { ...node.metadata, uid: node.metadata.name } }));
  const folder = mkdtempSync(join(tmpdir(), 'skewlab-bench-'));
  try {
    const file = join(folder, 'dump');
    writeFileSync(file, textOf([...live, ...times(pods, livePod)]));
    return await inPage(nodes(3), (page) => importInPage(page, file, pods));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const rows = [
  { name: 'Importing in the page: 50 MB of YAML', measure: () => importDump((list) => dump(list, { noRefs: true })) },
  { name: 'Importing in the page: 50 MB of JSON', measure: () => importDump((list) => JSON.stringify(list, null, 4)) },
];
