import { load, run } from 'skewlab';
import { asList } from '../measure.js';
import { deployment, nodes, scenario } from '../workloads.js';

const restart = { at: '5s', restart: { workload: 'Deployment/web' } };

function thousandRestarts() {
  const settings = scenario({ duration: '40s', podStartup: '1s', podShutdown: '1s', events: [restart] });
  const rollout = load(asList([settings, ...nodes(6), deployment('web', 6, 'zonal')]));
  const start = performance.now();
  for (let seed = 1; seed <= 1000; seed++)
    if (!run(rollout, { seed }).pods.every(({ name, ready }) => ready && name.startsWith('web-2-')))
      throw new Error(`The restart did not finish with seed ${seed}.`);
  return [{ what: 'time, on one core', value: (performance.now() - start) / 1000, unit: 's', most: 2 }];
}

export const rows = [{ name: 'Seeds: 1,000 rolling restarts of 6 spread pods', measure: thousandRestarts }];
