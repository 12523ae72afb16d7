import { dragAPod, inPage, pointIn, pressAndMove, showPods, trace } from '../browser.js';
import { apps, nodes, scenario, times } from '../workloads.js';

/** Every minute an app grows or shrinks, so that playing and scrubbing have something to draw. */
const churn = times(58, (minute) => ({
  at: `${minute + 2}m`,
  scale: { workload: `Deployment/app-${((minute >> 1) % 20) + 1}`, replicas: minute % 2 ? 100 : 200 },
}));

async function longestTask(page, what, work) {
  const shown = () => page.locator('[data-board]').innerHTML();
  const before = await shown();
  const { tasksOn } = await trace(page, work);
  if ((await shown()) === before) throw new Error(`The board did not change while ${what}.`);
  const value = tasksOn(/^CrRendererMain$/).reduce((most, { cpu }) => Math.max(most, cpu), 0);
  return { what: `longest task, ${what}`, value, unit: 'ms', most: 50 };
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

async function drag(page) {
  if ((await dragAPod(page)) === null) throw new Error('No node took the pod.');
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
    await longestTask(page, 'dragging', () => drag(page)),
  ];
}

export const rows = [
  {
    name: 'The page: 1,000 nodes and 30,000 pods',
    measure: () => inPage([scenario({ events: churn }), ...nodes(1000), ...apps(30_000, 'zonal')], smoothness),
  },
];
