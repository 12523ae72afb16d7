import { figuresOf, measureRun } from '../measure.js';
import { apps, nodeGroup, nodePool, scenario, times, ZONES } from '../workloads.js';

/** Ten of these fill a node of 8 CPUs. */
const REQUESTS = { cpu: '750m', memory: '1Gi' };

/** Each hour one app grows by half, or shrinks back, so the day ends with the 1,000 pods that it began with. */
const hourlyEvents = times(24, (hour) => ({
  at: `${hour}h10m`,
  scale: { workload: `Deployment/app-${(Math.floor(hour / 2) % 10) + 1}`, replicas: hour % 2 ? 100 : 150 },
}));

function day(capacity) {
  const measured = measureRun(
    [scenario({ duration: '24h', events: hourlyEvents }), ...capacity, ...apps(1000, 'zonal', REQUESTS)],
    1000,
  );
  return [
    ...figuresOf(measured, { seconds: 2 }),
    { what: 'at the end', value: measured.answer.nodes.length, unit: 'nodes' },
  ];
}

export const rows = [
  {
    name: 'Cluster Autoscaler: a day with 100 nodes, 1,000 pods and a scale event every hour',
    measure: () => day(ZONES.map((zone) => nodeGroup(zone, zone, 34))),
  },
  {
    name: 'Karpenter: a day with 100 nodes, 1,000 pods and a scale event every hour',
    measure: () => day([nodePool([{ key: 'karpenter.k8s.aws/instance-cpu', operator: 'Lt', values: ['9'] }])]),
  },
  {
    name: 'Karpenter: nodes for 5,000 spread pods, from the built-in catalogue',
    measure: () =>
      figuresOf(measureRun([scenario({ duration: '5m' }), nodePool(), ...apps(5000, 'spread', REQUESTS)], 5000), {
        seconds: 3,
      }),
  },
];
