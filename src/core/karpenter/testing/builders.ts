import { readFileSync } from 'node:fs';
import { CAPACITY_TYPE, INSTANCE_TYPE, ZONE } from '../../kube/labels.ts';
import { karpenterQueries } from '../../simulation/queries/karpenter.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { load } from '../../testing/scenarios.ts';

export const ZONES = ['zone-a', 'zone-b', 'zone-c'];

export const within = (key, ...values) => ({ key, operator: 'In', values });
export const ON_DEMAND = within(CAPACITY_TYPE, 'on-demand');

/** Ten cents a CPU on demand, a third of that on spot, and a little more in each later zone. */
export const instanceType = (cpus) => ({
  apiVersion: 'skewlab/v1',
  kind: 'InstanceType',
  metadata: { name: `c${cpus}` },
  spec: {
    allocatable: { cpu: String(cpus), memory: `${4 * cpus}Gi`, pods: '50' },
    bootTime: '30s',
    offerings: ZONES.flatMap((zone, index) => [
      { zone, capacityType: 'on-demand', pricePerHour: cpus / 10 + index / 1000 },
      { zone, capacityType: 'spot', pricePerHour: cpus / 30 + index / 1000 },
    ]),
  },
});

export const TYPES = [2, 4, 8].map(instanceType);

export const pool = (name, { requirements = [ON_DEMAND], labels = {}, template = {}, ...spec } = {}) => ({
  apiVersion: 'karpenter.sh/v1',
  kind: 'NodePool',
  metadata: { name },
  spec: {
    template: {
      metadata: { labels },
      spec: { nodeClassRef: { group: 'example.com', kind: 'Class', name: 'default' }, requirements, ...template },
    },
    disruption: { consolidateAfter: 'Never' },
    ...spec,
  },
});

export const term = (app, topologyKey = ZONE) => ({ topologyKey, labelSelector: { matchLabels: { app } } });
export const required = (kind, ...terms) => ({
  affinity: { [kind]: { requiredDuringSchedulingIgnoredDuringExecution: terms } },
});

export const example = (name) =>
  readFileSync(new URL(`../../../../public/examples/${name}.yaml`, import.meta.url), 'utf8');

/** A run that keeps Karpenter's events and the notes, and can be asked the page's questions. */
export function play(...parts) {
  const scenario = load(...parts);
  const [events, notes] = [[], []];
  const journal = { event: (event) => events.push(event), note: (time, note) => notes.push({ time, ...note }) };
  const simulation = new Simulation(scenario, { journal });
  const context = { simulation, justBefore: (time) => new Simulation(scenario).runUntil(time - 1) };
  const run = {
    simulation,
    events,
    notes,
    until: (seconds) => (simulation.runUntil(seconds * 1000), run),
    names: () => simulation.cluster.nodes.map(({ name }) => name),
    labels: (key = INSTANCE_TYPE) => simulation.cluster.nodes.map(({ node }) => node.labels.get(key)).sort(),
    pending: () => simulation.cluster.pendingPods().length,
    said: (reason) =>
      events
        .filter(
          (event) => event.source === 'karpenter' && event.reason === reason && !event.object.startsWith('NodeClaim'),
        )
        .map(({ time, message }) => [time / 1000, message]),
    story: (ref) => karpenterQueries.karpenterStory(context, { ref }),
    steps: (solve, where = {}) => karpenterQueries.karpenterSolve(context, { solve, pod: null, index: null, ...where }),
  };
  return run;
}
