import { readFileSync } from 'node:fs';
import { Simulation } from '../../simulation/simulation.ts';
import { deployment, node, scenario } from '../../testing/builders.ts';
import { load } from '../../testing/scenarios.ts';

export const example = (file) =>
  readFileSync(new URL(`../../../../public/examples/${file}.yaml`, import.meta.url), 'utf8');

export const flags = (clusterAutoscaler, spec = {}) => scenario({ clusterAutoscaler, ...spec });

export const member = (name, { group = 'g', zone = 'a', ...options } = {}) =>
  node(name, zone, { ...options, labels: { 'skewlab/node-group': group } });

export const annotated = (object, annotations) => ({ ...object, metadata: { ...object.metadata, annotations } });

/** A one-pod Deployment that starts on a node, and may leave it. */
export function startingOn(host, name, { annotations, namespace, ...template } = {}) {
  const preference = { matchExpressions: [{ key: 'kubernetes.io/hostname', operator: 'In', values: [host] }] };
  const nodeAffinity = { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 100, preference }] };
  const made = deployment(name, 1, { affinity: { nodeAffinity }, ...template });
  made.metadata.namespace = namespace;
  made.spec.template.metadata.annotations = annotations;
  return made;
}

/** A simulation that keeps its events and notes. */
export function recorded(...parts) {
  const events = [];
  const notes = [];
  const journal = { event: (event) => events.push(event), note: (time, note) => notes.push({ time, ...note }) };
  return { simulation: new Simulation(load(...parts), { journal }), events, notes };
}

/** `SECONDS message` for each event of a reason. */
export const said = ({ events }, reason) =>
  events.filter((event) => event.reason === reason).map(({ time, message }) => `${time} ${message}`);

export const targets = ({ nodeGroups }) =>
  Object.fromEntries(nodeGroups.map((group) => [group.name, group.targetSize]));
