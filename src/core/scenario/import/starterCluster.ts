import { HOSTNAME, ZONE } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import type { WrittenPod } from '../../kube/pod.ts';
import { sumResources } from '../../kube/resources.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { groupBy } from '../assemble/draft.ts';
import { isSystemPriorityClass } from '../kinds/policy.ts';
import type { Plain } from '../values.ts';
import { conditionsOf, demandsOf, type Demand } from './demands.ts';
import { machineFor, starterGroups } from './starterGroups.ts';
import { joinDocuments, writtenQuantities, yamlOf } from './write.ts';

const HEADING =
  '# A starter cluster, made to suit the workloads. Its sizes, prices and priorities are guesses: edit them.\n';
const DEFAULT_ZONES = ['zone-a', 'zone-b', 'zone-c'];

const isMachine = ({ kind }: KubeObject) => kind === 'Node' || kind === 'NodeGroup' || kind === 'NodePool';

export const needsCluster = ({ objects }: Scenario): boolean =>
  !objects.some(isMachine) && objects.some((object) => demandsOf(object).length > 0);

/** The zones that anything names, made up to three. */
function zonesFor({ settings, objects }: Scenario, demands: readonly Demand[]): string[] {
  const terms = objects.flatMap((object) =>
    object.kind === 'StorageClass'
      ? object.allowedTopologies
      : object.kind === 'PersistentVolume'
        ? (object.nodeAffinity ?? [])
        : [],
  );
  const named = [
    ...demands.flatMap(({ spec }) => conditionsOf(spec)),
    ...terms.flatMap(({ expressions }) => expressions),
  ]
    .filter(({ key, operator }) => key === ZONE && operator === 'In')
    .flatMap(({ values }) => values.filter(Boolean));
  const zones = new Set([...settings.zones, ...named]);
  for (const zone of DEFAULT_ZONES) if (zones.size < DEFAULT_ZONES.length) zones.add(zone);
  return [...zones];
}

/** The nodes that written pods are already bound to. */
function nodesUnderPods(objects: readonly KubeObject[], zones: readonly string[]): Plain[] {
  const pods = objects.filter((object): object is WrittenPod => object.kind === 'Pod' && !object.finished);
  return [...groupBy(pods, ({ node }) => node)].map(([name, own], index) => {
    const spec = { ...own[0].spec, requests: sumResources(own.map(({ spec }) => spec.requests)) };
    const selected = own.flatMap(({ spec }) => [...spec.nodeSelector]);
    const hostname = name.slice(0, 63).replace(/[-.]+$/, '');
    return {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: {
        name,
        labels: { [HOSTNAME]: hostname, [ZONE]: zones[index % zones.length], ...Object.fromEntries(selected) },
      },
      status: { allocatable: writtenQuantities(machineFor([{ spec, namespace: '', count: 1, claims: [] }])) },
    };
  });
}

function missingStorage(objects: readonly KubeObject[], demands: readonly Demand[], has: ReadonlySet<string>): Plain[] {
  const mounted = demands.flatMap(({ spec, namespace }) =>
    spec.volumes.flatMap((volume) =>
      volume.type === 'claim' ? { kind: 'PersistentVolumeClaim', namespace, name: volume.claimName } : [],
    ),
  );
  const claims = [...groupBy(mounted, (claim) => (has.has(refOf(claim)) ? null : refOf(claim))).values()].map(
    ([{ kind, ...metadata }]) => ({
      apiVersion: 'v1',
      kind,
      metadata,
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } } },
    }),
  );
  const wanted = new Set(
    [
      ...demands.flatMap((demand) => demand.claims),
      ...objects.filter((object) => object.kind === 'PersistentVolumeClaim'),
    ].map(({ storageClassName }) => storageClassName),
  );
  const needsDefault =
    (wanted.has(null) || claims.length > 0) &&
    !objects.some((object) => object.kind === 'StorageClass' && object.isDefault);
  const storageClass = (name: string, annotations?: Plain) => ({
    apiVersion: 'storage.k8s.io/v1',
    kind: 'StorageClass',
    metadata: { name, annotations },
    provisioner: 'disk.example',
    volumeBindingMode: 'WaitForFirstConsumer',
  });
  return [
    ...(needsDefault
      ? [storageClass('starter-default', { 'storageclass.kubernetes.io/is-default-class': 'true' })]
      : []),
    ...[...wanted].flatMap((name) => (name && !has.has(`StorageClass/${name}`) ? storageClass(name) : [])),
    ...claims,
  ];
}

/** YAML to add to a scenario: whichever of nodes, priority classes and storage its workloads ask for and it lacks. */
export function starterCluster(scenario: Scenario): string {
  const objects = [
    ...scenario.objects,
    ...scenario.events.flatMap(({ action }) => (action.type === 'apply' ? action.object : [])),
  ];
  const has = new Set(objects.map(refOf));
  const demands = objects.flatMap(demandsOf);
  const zones = zonesFor(scenario, demands);
  const priorities = [...new Set(demands.map(({ spec }) => spec.priorityClassName))]
    .filter((name) => name && !isSystemPriorityClass(name) && !has.has(`PriorityClass/${name}`))
    .map((name) => ({ apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name }, value: 1000 }));
  const machines = objects.some(isMachine) ? [] : [...starterGroups(demands, zones), ...nodesUnderPods(objects, zones)];
  const text = joinDocuments([...machines, ...priorities, ...missingStorage(objects, demands, has)].map(yamlOf));
  return text && HEADING + text;
}
