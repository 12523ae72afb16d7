import type { KubeObject } from '../../../kube/objects.ts';
import { compareText } from '../../../kube/order.ts';
import { PREFERRED, REQUIRED } from '../../../kube/pod.ts';
import { listAt, mappingAt, stringAt, textAt, valueAt, withValue, type Written } from '../../../kube/written.ts';
import type { Reading } from '../../kinds/reader.ts';
import {
  appended,
  asCustomWorkload,
  budgetOf,
  claimTemplate,
  deploymentOf,
  nameOf,
  picked,
  statefulSetOf,
  type OperatorSource,
} from './products.ts';

const CLUSTER = 'strimzi.io/cluster';
const POD_FIELDS =
  'affinity tolerations topologySpreadConstraints priorityClassName schedulerName terminationGracePeriodSeconds';

const clusterOf = (pool: Written) => stringAt(pool, ['metadata', 'labels', CLUSTER]);
const replicasOf = (component: unknown) => Number(textAt(component, ['replicas'])) || 0;

const identityOf = (cluster: string, component: string) => ({
  [CLUSTER]: cluster,
  'strimzi.io/kind': 'Kafka',
  'strimzi.io/name': `${cluster}-${component}`,
});

/** The pods of one component, such as `kafka` or `entity-operator`, from its `template.pod`. */
function podsOf(owner: Written, cluster: string, component: string, pod: Written, containers: readonly Written[]) {
  const inherited = Object.entries(mappingAt(owner, ['metadata', 'labels']));
  const labels = {
    ...Object.fromEntries(inherited.filter(([key]) => !key.startsWith('app.kubernetes.io/'))),
    'strimzi.io/component-type': component,
    'app.kubernetes.io/name': component,
    'app.kubernetes.io/instance': cluster,
    'app.kubernetes.io/part-of': `strimzi-${cluster}`,
    'app.kubernetes.io/managed-by': 'strimzi-cluster-operator',
    ...mappingAt(pod, ['metadata', 'labels']),
  };
  return {
    name: `${cluster}-${component}`,
    identity: identityOf(cluster, component),
    metadata: { ...mappingAt(pod, ['metadata']), labels },
    spec: { ...picked(pod, POD_FIELDS), containers },
  };
}

const containerOf = (name: string, component: unknown): Written => ({
  name,
  image: name,
  args: [textAt(component, ['version'])],
  resources: valueAt(component, ['resources']),
});

/** With `rack`, brokers prefer different racks, and need a node that is in one. */
function withRack(pod: Written, cluster: string, topologyKey: string): Written {
  if (!topologyKey) return pod;
  const preferred = ['affinity', 'podAntiAffinity', PREFERRED];
  const required = ['affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms'];
  const labelSelector = { matchLabels: { [CLUSTER]: cluster, 'strimzi.io/name': `${cluster}-kafka` } };
  const written = listAt(pod, required).map((term) => mappingAt(term, []));
  const terms = (written.length > 0 ? written : [{}]).map((term) => ({
    ...term,
    matchExpressions: appended(term, ['matchExpressions'], { key: topologyKey, operator: 'Exists' }),
  }));
  const apart = appended(pod, preferred, { weight: 100, podAffinityTerm: { topologyKey, labelSelector } });
  return withValue(withValue(pod, preferred, apart), required, terms);
}

function storageOf(storage: Written, { reading }: OperatorSource) {
  const disks = (storage.type === 'jbod' ? listAt(storage, ['volumes']) : [storage]).map((disk): Written => ({
    ...mappingAt(disk, []),
    name: storage.type === 'jbod' ? `data-${textAt(disk, ['id'])}` : 'data',
  }));
  if (disks.some(({ overrides, selector }) => overrides ?? selector))
    reading.warn('notSimulated', 'A Strimzi volume’s overrides and selector are not simulated.', 'spec');
  return {
    volumes: disks.filter(({ type }) => type === 'ephemeral').map(({ name }) => ({ name, emptyDir: {} })),
    claims: disks
      .filter(({ type }) => type === 'persistent-claim')
      .map((disk) => claimTemplate(String(disk.name), disk.size, disk.class)),
  };
}

interface PodSet {
  readonly kafka: Written;
  readonly cluster: string;
  readonly component: 'kafka' | 'zookeeper';
  readonly name: string;
  /** Its replicas, resources, storage and template. */
  readonly spec: Written;
  readonly labels?: Written;
  readonly idAt: (place: number) => number;
}

function podSetOf(
  source: OperatorSource,
  { kafka, cluster, component, name, spec, labels, idAt }: PodSet,
): KubeObject[] {
  const rack = stringAt(kafka, ['spec', component, 'rack', 'topologyKey']);
  const pod = withRack(mappingAt(spec, ['template', 'pod']), cluster, rack);
  const { volumes, claims } = storageOf(mappingAt(spec, ['storage']), source);
  const common = podsOf(kafka, cluster, component, pod, [containerOf(component, spec)]);
  const pods = {
    ...common,
    name,
    replicas: spec.replicas,
    identity: {
      ...common.identity,
      ...labels,
      'strimzi.io/controller': 'strimzipodset',
      'strimzi.io/controller-name': name,
    },
    spec: { ...common.spec, volumes },
  };
  return statefulSetOf(source, pods, { volumeClaimTemplates: claims }).map((set) =>
    asCustomWorkload(set, {
      kind: 'StrimziPodSet',
      hasScale: false,
      numberAt: idAt,
      ownLabels: (own) => ({ 'strimzi.io/pod-name': own, 'statefulset.kubernetes.io/pod-name': own }),
      claimName: (template, own) => `${template}-${own}`,
    }),
  );
}

/** Before 0.46, a Kafka with replicas of its own had to ask for node pools. */
const usesPools = (kafka: Written) =>
  stringAt(kafka, ['metadata', 'annotations', 'strimzi.io/node-pools']) === 'enabled' ||
  valueAt(kafka, ['spec', 'kafka', 'replicas']) === undefined;

const poolsOf = (cluster: string, beside: readonly Written[]) =>
  [...new Map(beside.filter((each) => each.kind === 'KafkaNodePool').map((pool) => [nameOf(pool), pool])).values()]
    .filter((pool) => clusterOf(pool) === cluster)
    .sort((a, b) => compareText(nameOf(a), nameOf(b)));

export function objectsOfNodePool(written: Written, reading: Reading, beside: readonly Written[]): KubeObject[] {
  const [cluster, pool] = [clusterOf(written), nameOf(written)];
  const kafka = beside.findLast((each) => each.kind === 'Kafka' && nameOf(each) === cluster);
  if (!cluster || (kafka && !usesPools(kafka))) {
    const lack = cluster ? `the Kafka ${cluster} has no strimzi.io/node-pools: enabled` : `it has no ${CLUSTER} label`;
    reading.warn('slip', `The KafkaNodePool ${pool} makes no pods, since ${lack}.`, 'metadata');
    return [];
  }
  const name = `${cluster}-${pool}`;
  reading.warn('converted', `The KafkaNodePool ${pool} is simulated as the StrimziPodSet ${name}.`, 'kind');
  if (!kafka)
    reading.warn(
      'notSimulated',
      `The Kafka ${cluster} is not in the input, so its pools lack its budget, its rack and what they inherit.`,
      'metadata',
      'labels',
    );
  const [inherited, own] = [mappingAt(kafka, ['spec', 'kafka']), mappingAt(written, ['spec'])];
  const template = { ...mappingAt(inherited, ['template']), ...mappingAt(own, ['template']) };
  const hasRole = (role: string) => String(listAt(own, ['roles']).includes(role));
  // Node IDs run on from one pool to the next.
  const firstId = poolsOf(cluster, beside)
    .filter((other) => compareText(nameOf(other), pool) < 0)
    .reduce((sum, other) => sum + replicasOf(other.spec), 0);
  return podSetOf(
    { written, reading, podPath: ['spec', 'template', 'pod'] },
    {
      kafka: kafka ?? {},
      cluster,
      component: 'kafka',
      name,
      spec: { ...picked(inherited, 'resources version'), ...own, template },
      labels: {
        'strimzi.io/pool-name': pool,
        'strimzi.io/broker-role': hasRole('broker'),
        'strimzi.io/controller-role': hasRole('controller'),
      },
      idAt: (place) => Number(textAt(written, ['status', 'nodeIds', place]) || firstId + place),
    },
  );
}

/** The one-pod Deployments of a Kafka: each one's field, its name, and the fields that are its containers. */
const COMPANIONS = [
  ['entityOperator', 'entity-operator', ['topicOperator', 'userOperator', 'tlsSidecar']],
  ['cruiseControl', 'cruise-control', null],
  ['kafkaExporter', 'kafka-exporter', null],
] as const;

const companionsOf = (written: Written, reading: Reading): KubeObject[] =>
  COMPANIONS.flatMap(([field, component, parts]) => {
    const own = valueAt(written, ['spec', field]);
    const containers = parts
      ? parts
          .filter((part) => valueAt(own, [part]))
          .map((part) => containerOf(part.toLowerCase(), valueAt(own, [part])))
      : [containerOf(component, own)];
    if (!own || containers.length === 0) return [];
    const pods = podsOf(written, nameOf(written), component, mappingAt(own, ['template', 'pod']), containers);
    const source = { written, reading, podPath: ['spec', field, 'template', 'pod'] };
    return deploymentOf(source, { ...pods, replicas: 1 }, { strategy: { type: parts ? 'Recreate' : 'RollingUpdate' } });
  });

export function objectsOfKafka(kafka: Written, reading: Reading, beside: readonly Written[]): KubeObject[] {
  const cluster = nameOf(kafka);
  const pools = usesPools(kafka) ? poolsOf(cluster, beside) : null;
  reading.warn(
    'converted',
    `The Kafka ${cluster} is simulated as the pods and budgets that Strimzi makes. A roll waits for Ready pods, and not for in-sync replicas.`,
    'kind',
  );
  if (pools?.length === 0)
    reading.warn(
      'notSimulated',
      `The Kafka ${cluster} takes its brokers from KafkaNodePools, and the input has none of them.`,
      'spec',
      'kafka',
    );
  const sets = (['kafka', 'zookeeper'] as const).flatMap((component) => {
    const spec = mappingAt(kafka, ['spec', component]);
    const source = { written: kafka, reading, podPath: ['spec', component, 'template', 'pod'] };
    const name = `${cluster}-${component}`;
    const pooled = component === 'kafka' ? pools : null;
    const size = pooled?.reduce((sum, pool) => sum + replicasOf(pool.spec), 0) ?? replicasOf(spec);
    if (size === 0) return [];
    // One budget covers all pools. A StrimziPodSet has no scale, so maxUnavailable is turned into minAvailable.
    const mayGo = Number(textAt(spec, ['template', 'podDisruptionBudget', 'maxUnavailable']) || 1);
    return [
      ...(pooled ? [] : podSetOf(source, { kafka, cluster, component, name, spec, idAt: (place) => place })),
      ...budgetOf(source, name, identityOf(cluster, component), size - mayGo),
    ];
  });
  return [...sets, ...companionsOf(kafka, reading)];
}
