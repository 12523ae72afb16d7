import { HOSTNAME } from '../../kube/labels.ts';
import { TIDB_COMPONENT, TIDB_INSTANCE, type TidbCluster, type TidbComponent } from '../../kube/workloads.ts';
import { choice, count, fields, notSimulated, optional, or, text } from '../schema/fields.ts';
import { resources } from '../schema/resources.ts';
import { listAt, mappingAt, type Written } from '../../kube/written.ts';
import { podTemplate, templateOf } from './pod.ts';
import { defineKind, objectOf, parse, within, type Reading } from './reader.ts';

const podManagementPolicy = optional(choice('Parallel', 'OrderedReady'));

const operatorFields = {
  statefulSetUpdateStrategy: notSimulated(
    'statefulSetUpdateStrategy is not simulated: a changed component always rolls out.',
    (written) => written === 'OnDelete',
  ),
  suspendAction: notSimulated('suspendAction is not simulated: the members keep running.'),
};

const component = optional(
  fields(
    {
      replicas: or(count, 0),
      maxFailoverCount: or(count, 3),
      podManagementPolicy,
      requests: resources,
      storageClassName: optional(text),
      storageVolumes: notSimulated('storageVolumes are not simulated: a member has its data volume alone.'),
      initContainers: notSimulated('A component’s initContainers are not simulated: their requests do not count.'),
      recoverFailover: notSimulated('recoverFailover is not simulated: TiKV keeps its replacements.'),
      failover: notSimulated('failover is not simulated: TiKV keeps its replacements.'),
      config: notSimulated(
        'max-store-down-time is not simulated: a member is replaced once it has been down for 5 minutes.',
        (written) => JSON.stringify(written).includes('max-store-down-time'),
      ),
      ...operatorFields,
    },
    '*',
  ),
);

const otherComponent = (name: string) => notSimulated(`The ${name} component is not simulated: its pods are not made.`);

const withoutStorage = (sizes: Written) =>
  Object.fromEntries(Object.entries(sizes).filter(([name]) => name !== 'storage'));

/** The pod template that the operator would write for a component. */
function writtenTemplate(cluster: Written, instance: string, name: TidbComponent['name']): Written {
  const own = mappingAt(cluster, [name]);
  const inherited = (field: string) => own[field] ?? cluster[field];
  const merged = (field: string) => ({ ...mappingAt(cluster, [field]), ...mappingAt(own, [field]) });
  const identity = { [TIDB_INSTANCE]: instance, [TIDB_COMPONENT]: name };
  const sizes = {
    requests: withoutStorage(mappingAt(own, ['requests'])),
    limits: withoutStorage(mappingAt(own, ['limits'])),
  };
  return {
    metadata: { labels: { ...merged('labels'), ...identity }, annotations: merged('annotations') },
    spec: {
      containers: [
        { name, image: name, resources: sizes, args: [inherited('version'), own.baseImage] },
        ...listAt(own, ['additionalContainers']),
      ],
      nodeSelector: merged('nodeSelector'),
      ...Object.fromEntries(
        [
          'schedulerName',
          'affinity',
          'tolerations',
          'priorityClassName',
          'hostNetwork',
          'terminationGracePeriodSeconds',
        ].map((field) => [field, inherited(field)]),
      ),
      topologySpreadConstraints: listAt(inherited('topologySpreadConstraints'), []).map((rule) => ({
        maxSkew: 1,
        ...mappingAt(rule, []),
        matchLabels: undefined,
        whenUnsatisfiable: 'DoNotSchedule',
        labelSelector: { matchLabels: { ...identity, ...mappingAt(rule, ['matchLabels']) } },
      })),
    },
  };
}

/** The template's fields are written directly on the component. */
const onComponent = (reading: Reading, name: string): Reading => {
  const here = within(reading, 'spec', name);
  return {
    ...here,
    fail: (message, _, ...path) => here.fail(message, ...path),
    warn: (category, message, _, ...path) => here.warn(category, message, ...path),
  };
};

export const tidbCluster = defineKind(
  { versions: ['pingcap.com/v1alpha1'], namespaced: true },
  objectOf({
    spec: fields(
      {
        pd: component,
        tikv: component,
        tidb: component,
        podManagementPolicy,
        tiflash: otherComponent('tiflash'),
        ticdc: otherComponent('ticdc'),
        tiproxy: otherComponent('tiproxy'),
        pump: otherComponent('pump'),
        pdms: otherComponent('pdms'),
        paused: notSimulated('A TidbCluster’s paused is not simulated: it still scales, rolls out and fails over.'),
        pvReclaimPolicy: notSimulated(
          'pvReclaimPolicy is not simulated: a volume keeps its own policy, or its class’s.',
        ),
        ...operatorFields,
      },
      '*',
    ),
  }),
  ({ spec }, meta, reading, written): TidbCluster => {
    const components = (['pd', 'tikv', 'tidb'] as const).flatMap((name): TidbComponent[] => {
      const own = spec[name];
      const template = writtenTemplate(mappingAt(written, ['spec']), meta.name, name);
      const read = own && parse(podTemplate, template, onComponent(reading, name));
      if (!own || !read) return [];
      const storage = {
        storageClassName: own.storageClassName ?? null,
        accessModes: ['ReadWriteOnce'],
        volumeMode: 'Filesystem',
        bytes: own.requests.get('storage') ?? 0,
        selector: null,
      };
      return [
        {
          name,
          replicas: own.replicas,
          maxFailoverCount: own.maxFailoverCount,
          podManagementPolicy: own.podManagementPolicy ?? spec.podManagementPolicy ?? 'Parallel',
          template: templateOf(read, template, onComponent(reading, name)),
          storage: name === 'tidb' ? null : storage,
        },
      ];
    });
    return {
      kind: 'TidbCluster',
      ...meta,
      components,
      haTopologyKey: meta.annotations.get('pingcap.com/ha-topology-key') || HOSTNAME,
    };
  },
);
