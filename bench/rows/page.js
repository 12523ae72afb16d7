import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { apps, deployment, nodes, scenario, times } from '../workloads.js';

const PAGE = fileURLToPath(new URL('../../dist/page', import.meta.url));
const DROPS = 5;

/** Every minute an app grows or shrinks, so that playing and scrubbing have something to draw. */
const churn = times(58, (minute) => ({
  at: `${minute + 2}m`,
  scale: { workload: `Deployment/app-${((minute >> 1) % 20) + 1}`, replicas: minute % 2 ? 100 : 200 },
}));

const settled = (page) => page.waitForSelector('[data-settled="true"]', { state: 'attached' });

/** Opens the objects in the built page, paused at one minute. */
async function inPage(objects, measure) {
  const server = createServer(sirv(PAGE));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
    page.setDefaultTimeout(120_000);
    const link = deflateRawSync(objects.map((object) => JSON.stringify(object)).join('\n---\n')).toString('base64url');
    await page.goto(`http://127.0.0.1:${server.address().port}/#v1=${link}&t=60`);
    await settled(page);
    return await measure(page);
  } finally {
    await browser.close();
    server.close();
  }
}

/** By the main thread's own CPU clock, which other programs on the machine do not stretch. */
async function longestTask(page, what, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  await settled(page);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`;
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && mainThreads.has(threadOf(event)));
  const value = tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1000), 0);
  if (value === 0) throw new Error('The trace holds no task.');
  return { what: `longest task, ${what}`, value, unit: 'ms', most: 50 };
}

async function pressAndMove(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 20 });
}

async function pointIn(locator, across = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width * across, y + Math.min(height / 2, 14)];
}

async function play(page) {
  await page.keyboard.press('k');
  await page.waitForTimeout(5000);
  await page.keyboard.press('k');
}

async function scrub(page) {
  const slider = page.getByRole('slider').first();
  const [x, y] = await pointIn(slider);
  await pressAndMove(page, [x, y], [x + 200, y]);
  await page.mouse.move(x, y, { steps: 20 });
  await page.mouse.up();
}

/** Drags a pod to the next node, and gives the milliseconds from the release until the pod is drawn there. */
async function dragAPod(page) {
  const pod = page.locator('[data-node] [data-pod][data-state="Running"]').first();
  const target = page.locator('[data-node]').nth(1);
  const key = await pod.getAttribute('data-pod');
  await pressAndMove(page, await pointIn(pod), await pointIn(target));
  await page.waitForSelector('[data-over][data-verdict]');
  await target.evaluate((node, selector) => {
    window.dropTime = new Promise((resolve) => {
      let released;
      addEventListener('pointerup', ({ timeStamp }) => (released = timeStamp), { once: true, capture: true });
      const check = () => node.querySelector(selector) && resolve(performance.now() - released);
      new MutationObserver(check).observe(node, { childList: true, subtree: true });
    });
  }, `[data-pod="${key}"]`);
  await page.mouse.up();
  const milliseconds = await page.evaluate(() => window.dropTime);
  await settled(page);
  return milliseconds;
}

async function showPods(page) {
  await page.getByRole('group', { name: 'Zoom' }).getByRole('button', { name: 'Pods' }).click();
  await page.waitForSelector('[data-node] [data-pod]');
}

async function smoothness(page) {
  const onMap = [
    await longestTask(page, 'playing the map', () => play(page)),
    await longestTask(page, 'scrubbing the map', () => scrub(page)),
  ];
  await showPods(page);
  return [
    ...onMap,
    await longestTask(page, 'playing pods', () => play(page)),
    await longestTask(page, 'scrubbing pods', () => scrub(page)),
    await longestTask(page, 'dragging', () => dragAPod(page)),
  ];
}

async function medianDrop(page, most) {
  const drops = [];
  while (drops.length < DROPS) drops.push(await dragAPod(page));
  return [{ what: `median of ${DROPS} drops`, value: drops.sort((a, b) => a - b)[DROPS >> 1], unit: 'ms', most }];
}

export const rows = [
  {
    name: 'The page: 1,000 nodes and 30,000 pods',
    measure: () => inPage([scenario({ events: churn }), ...nodes(1000), ...apps(30_000, 'zonal')], smoothness),
  },
  {
    name: 'The page: from a drop to the new board, with 100 nodes and 2,000 pods',
    measure: () =>
      inPage([...nodes(100), ...apps(2000, 'zonal')], async (page) => {
        await showPods(page);
        return medianDrop(page, 200);
      }),
  },
  {
    name: 'The page: from a drop to the new board, at the size of a lesson',
    measure: () => inPage([...nodes(3), deployment('web', 18, 'zonal')], (page) => medianDrop(page, 50)),
  },
];
