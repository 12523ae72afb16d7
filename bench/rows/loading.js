import { dump } from 'js-yaml';
import { asList, figuresOf, measureCommand } from '../measure.js';
import { deployment, nodes, times } from '../workloads.js';

const STAMP = '2026-01-05T09:00:00Z';

/** As kubectl prints it: mostly fields that placement never reads. */
export function livePod(index) {
  const app = `app-${Math.floor(index / 100)}`;
  const { metadata, spec } = deployment(app, 1, 'spread').spec.template;
  const env = times(20, (number) => ({
    name: `SETTING_${number}`,
    value: `a value of ordinary length, number ${number}`,
  }));
  const owner = { apiVersion: 'apps/v1', kind: 'ReplicaSet', name: app, uid: app, controller: true };
  const conditions = ['Initialized', 'Ready', 'ContainersReady', 'PodScheduled'].map((type) => ({
    type,
    status: 'True',
    lastTransitionTime: STAMP,
  }));
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      ...metadata,
      name: `${app}-${index}`,
      namespace: 'default',
      uid: `uid-${index}`,
      creationTimestamp: STAMP,
      ownerReferences: [owner],
    },
    spec: { ...spec, containers: [{ ...spec.containers[0], env }], nodeName: `node-${(index % 1000) + 1}` },
    status: { phase: 'Running', conditions },
  };
}

function importDump(write) {
  const textOf = (items) => write({ apiVersion: 'v1', kind: 'List', items });
  const pods = Math.ceil(50e6 / (textOf(times(100, livePod)).length / 100));
  const text = textOf([...nodes(1000), ...times(pods, livePod)]);
  const measured = measureCommand('validate', text);
  if (measured.answer.loaded.Pod !== pods)
    throw new Error(`${measured.answer.loaded.Pod} of ${pods} pods were loaded.`);
  return [{ what: 'size', value: text.length / 1e6, unit: 'MB' }, ...figuresOf(measured, { seconds: 10 })];
}

export const rows = [
  { name: 'Loading: a 50 MB dump in YAML', measure: () => importDump((list) => dump(list, { noRefs: true })) },
  { name: 'Loading: a 50 MB dump in JSON', measure: () => importDump((list) => JSON.stringify(list, null, 4)) },
  {
    name: 'Loading: refusing a billion replicas',
    measure: () =>
      figuresOf(measureCommand('run', asList([deployment('web', 1e9, 'plain')]), 2), { seconds: 5, megabytes: 512 }),
  },
];
