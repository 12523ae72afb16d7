import { HOSTNAME } from '../../../kube/labels.ts';
import type { KubeObject } from '../../../kube/objects.ts';
import { PREFERRED, REQUIRED } from '../../../kube/pod.ts';
import { POSTGRES_ROLE } from '../../../kube/workloads.ts';
import { listAt, mappingAt, stringAt, valueAt, withValue, type Written } from '../../../kube/written.ts';
import type { Reading } from '../../kinds/reader.ts';
import { appended, asCustomWorkload, budgetOf, claimTemplate, nameOf, picked, statefulSetOf } from './products.ts';

const CLUSTER = 'cnpg.io/cluster';

/** Unless it is turned off, instances prefer to be on different nodes. */
function antiAffinityOf(affinity: Written, identity: Written): Written {
  const own = mappingAt(affinity, ['additionalPodAntiAffinity']);
  if (affinity.enablePodAntiAffinity === false) return own;
  const term = { topologyKey: affinity.topologyKey || HOSTNAME, labelSelector: { matchLabels: identity } };
  return affinity.podAntiAffinityType === 'required'
    ? withValue(own, [REQUIRED], appended(own, [REQUIRED], term))
    : withValue(own, [PREFERRED], appended(own, [PREFERRED], { weight: 100, podAffinityTerm: term }));
}

const claimOf = (name: string, storage: unknown) =>
  claimTemplate(
    name,
    valueAt(storage, ['size']) ?? valueAt(storage, ['pvcTemplate', 'resources', 'requests', 'storage']) ?? '1Gi',
    valueAt(storage, ['storageClass']) ?? valueAt(storage, ['pvcTemplate', 'storageClassName']),
  );

const claimsOf = (spec: Written) => [
  claimOf('pgdata', spec.storage),
  ...(spec.walStorage ? [claimOf('wal', spec.walStorage)] : []),
  ...listAt(spec, ['tablespaces']).map((space) =>
    claimOf(`tbs-${stringAt(space, ['name']).toLowerCase().replaceAll('_', '-')}`, valueAt(space, ['storage'])),
  ),
];

/** Which of its two budgets the operator keeps. It lifts them for a maintenance in which pods wait for their nodes. */
function budgetedRoles(spec: Written, instances: number): ('primary' | 'replica')[] {
  if (spec.enablePDB === false) return [];
  const { inProgress, reusePVC } = mappingAt(spec, ['nodeMaintenanceWindow']);
  if (inProgress === true && reusePVC !== false) return instances > 1 ? ['primary'] : [];
  return instances > 2 ? ['primary', 'replica'] : ['primary'];
}

export function objectsOfPostgresCluster(written: Written, reading: Reading): KubeObject[] {
  const [name, spec] = [nameOf(written), mappingAt(written, ['spec'])];
  const source = { written, reading, podPath: ['spec'] };
  const identity = { [CLUSTER]: name, 'cnpg.io/podRole': 'instance' };
  const affinity = mappingAt(spec, ['affinity']);
  const labels = {
    'app.kubernetes.io/name': 'postgresql',
    'app.kubernetes.io/instance': name,
    'app.kubernetes.io/component': 'database',
    'app.kubernetes.io/managed-by': 'cloudnative-pg',
    ...mappingAt(spec, ['inheritedMetadata', 'labels']),
  };
  const pods = {
    name,
    replicas: spec.instances,
    identity,
    metadata: { ...mappingAt(spec, ['inheritedMetadata']), labels },
    spec: {
      containers: [{ name: 'postgres', image: spec.imageName ?? 'postgresql', resources: spec.resources }],
      volumes: [{ name: 'scratch-data', emptyDir: {} }],
      terminationGracePeriodSeconds: spec.stopDelay ?? 1800,
      ...picked(spec, 'topologySpreadConstraints priorityClassName schedulerName'),
      ...picked(affinity, 'nodeSelector tolerations'),
      affinity: {
        nodeAffinity: affinity.nodeAffinity,
        podAffinity: affinity.additionalPodAffinity,
        podAntiAffinity: antiAffinityOf(affinity, identity),
      },
    },
  };
  const [set] = statefulSetOf(source, pods, { volumeClaimTemplates: claimsOf(spec) });
  if (!set) return [];
  if (stringAt(written, ['metadata', 'annotations', 'cnpg.io/hibernation']) === 'on') {
    reading.warn('converted', `The Cluster ${name} is hibernating, so it has no pods.`, 'metadata', 'annotations');
    return [];
  }
  reading.warn(
    'converted',
    `The CloudNativePG Cluster ${name} is simulated as its instances, with the operator’s anti-affinity, budgets and switchover. They start together, and a switchover takes no time.`,
    'kind',
  );
  if (listAt(spec, ['plugins']).length > 0)
    reading.warn('notSimulated', 'The sidecars that plugins add are not simulated.', 'spec', 'plugins');
  const workload = asCustomWorkload(set, {
    kind: 'Cluster',
    hasScale: true,
    numberAt: (place) => place + 1,
    ownLabels: (pod, place) => {
      const role = place === 0 ? 'primary' : 'replica';
      return { 'cnpg.io/instanceName': pod, [POSTGRES_ROLE]: role, role };
    },
    claimName: (template, pod) => (template === 'pgdata' ? pod : `${pod}-${template}`),
  });
  const budgets = budgetedRoles(spec, set.replicas).flatMap((role) => {
    const selector = { [CLUSTER]: name, [POSTGRES_ROLE]: role };
    return role === 'primary'
      ? budgetOf(source, `${name}-primary`, selector, 1)
      : budgetOf(source, name, selector, set.replicas - 2);
  });
  return [workload, ...budgets];
}
