import { HOSTNAME, ZONE } from '../kube/labels.ts';

export const scenario = (spec) => ({ apiVersion: 'skewlab/v1', kind: 'Scenario', spec });

export const node = (name, zone, { cpu = '4', memory = '16Gi', labels = {}, spec = {} } = {}) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { [HOSTNAME]: name, ...(zone && { [ZONE]: zone }), ...labels } },
  spec,
  status: { allocatable: { cpu, memory, pods: '110' } },
});

export const podSpec = ({ cpu = '500m', memory = '512Mi', ...spec } = {}) => ({
  containers: [{ name: 'main', image: 'app', resources: { requests: { cpu, memory } } }],
  ...spec,
});

export const pod = (name, labels = {}, spec = {}) => ({
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: { name, labels },
  spec: podSpec(spec),
});

/** Its pods carry the label `app: NAME`. */
export const workload = (kind, name, spec, template = {}) => ({
  apiVersion: 'apps/v1',
  kind,
  metadata: { name },
  spec: {
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: podSpec(template) },
    ...spec,
  },
});

export const deployment = (name, replicas, template = {}, spec = {}) =>
  workload('Deployment', name, { replicas, ...spec }, template);

export const spread = (app, rule = {}) => ({
  maxSkew: 1,
  topologyKey: ZONE,
  whenUnsatisfiable: 'DoNotSchedule',
  labelSelector: { matchLabels: { app } },
  ...rule,
});

export const budget = (app, spec) => ({
  apiVersion: 'policy/v1',
  kind: 'PodDisruptionBudget',
  metadata: { name: app },
  spec: { selector: { matchLabels: { app } }, ...spec },
});

export const nodeGroup = (name, zone, { cpu = '4', memory = '16Gi', ...spec } = {}) => ({
  apiVersion: 'skewlab/v1',
  kind: 'NodeGroup',
  metadata: { name },
  spec: {
    minSize: 0,
    maxSize: 10,
    template: {
      metadata: { labels: zone ? { [ZONE]: zone } : {} },
      status: { allocatable: { cpu, memory, pods: '110' } },
    },
    ...spec,
  },
});
