import { deployment, nodes, scenario } from '../workloads.js';
import { inPage } from '../browser.js';

const restart = { at: '5s', restart: { workload: 'Deployment/web' } };
const ROLLOUT = [
  scenario({ duration: '40s', podStartup: '1s', podShutdown: '1s', events: [restart] }),
  ...nodes(6),
  deployment('web', 6, 'zonal'),
];

async function thousandSeeds(page) {
  await page.getByRole('button', { name: 'What if…' }).click();
  await page.getByRole('tab', { name: 'Odds' }).click();
  await page.getByText(/of 200 runs end/).waitFor();
  const start = performance.now();
  await page.getByLabel('Seeds').selectOption('1000');
  await page.waitForFunction(() => document.body.textContent.includes('of 1,000 runs end'));
  return [{ what: 'from the choice to the chart', value: (performance.now() - start) / 1000, unit: 's', most: 2 }];
}

export const rows = [
  { name: 'The page: odds over 1,000 rolling restarts', measure: () => inPage(ROLLOUT, thousandSeeds) },
];
