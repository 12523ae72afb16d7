import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { findChromium } from '../../scripts/chromium.js';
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
export async function inPage(objects, measure) {
  const server = createServer(sirv(PAGE));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await chromium.launch({ executablePath: findChromium() });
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

/** Traces some work. Tasks are timed by their thread's own CPU clock, which other programs on the machine do not stretch. */
export async function trace(page, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline', 'blink.user_timing'] });
  await work();
  await settled(page);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`;
  const tasksOn = (threadName) => {
    const threads = new Set(traceEvents.filter(({ args }) => threadName.test(args?.name)).map(threadOf));
    const tasks = traceEvents.filter((event) => event.name === 'RunTask' && threads.has(threadOf(event)));
    if (tasks.length === 0) throw new Error('The trace holds no task.');
    return tasks.map(({ ts, dur = 0, tdur = 0 }) => ({ from: ts / 1000, until: (ts + dur) / 1000, cpu: tdur / 1000 }));
  };
  return { tasksOn, timeOf: (mark) => traceEvents.find(({ name }) => name === mark).ts / 1000 };
}

async function longestTask(page, what, work) {
  const shown = () => page.locator('[data-board]').innerHTML();
  const before = await shown();
  const { tasksOn } = await trace(page, work);
  if ((await shown()) === before) throw new Error(`The board did not change while ${what}.`);
  const value = tasksOn(/^CrRendererMain$/).reduce((most, { cpu }) => Math.max(most, cpu), 0);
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
  await page.mouse.move(x - 100, y, { steps: 20 });
  await page.mouse.up();
}

/** Drags a pod to the next node, and marks the release and the moment when the pod is drawn there. */
async function dragAPod(page) {
  const pod = page.locator('[data-node] [data-pod][data-state="Running"]').first();
  const target = page.locator('[data-node]').nth(1);
  const key = await pod.getAttribute('data-pod');
  await pressAndMove(page, await pointIn(pod), await pointIn(target));
  await page.waitForSelector('[data-over][data-verdict]');
  await target.evaluate((node, selector) => {
    addEventListener('pointerup', () => performance.mark('released'), { once: true, capture: true });
    window.drawn = new Promise((resolve) => {
      const changes = new MutationObserver(() => {
        if (!node.querySelector(selector)) return;
        performance.mark('drawn');
        changes.disconnect();
        resolve();
      });
      changes.observe(node, { childList: true, subtree: true });
    });
  }, `[data-pod="${key}"]`);
  await page.mouse.up();
  await page.evaluate(() => window.drawn);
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
  while (drops.length < DROPS) {
    const { tasksOn, timeOf } = await trace(page, () => dragAPod(page));
    const [released, drawn] = [timeOf('released'), timeOf('drawn')];
    const tasks = tasksOn(/^(CrRendererMain|DedicatedWorker thread)$/).filter(
      ({ from, until }) => until > released && from < drawn,
    );
    drops.push({ time: drawn - released, cpu: tasks.reduce((sum, { cpu }) => sum + cpu, 0) });
  }
  const median = (field) => drops.map((drop) => drop[field]).sort((a, b) => a - b)[DROPS >> 1];
  return [
    { what: `time, median of ${DROPS} drops`, value: median('time'), unit: 'ms', most },
    { what: 'CPU time of page and worker', value: median('cpu'), unit: 'ms' },
  ];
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
