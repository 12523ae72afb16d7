import { DEFAULT_ZONES } from '../../kube/capacity.ts';
import { HOSTNAME, NODE_GROUP, withLabels, ZONE, type Labels } from '../../kube/labels.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { selectsNode, type WrittenPod } from '../../kube/pod.ts';
import { sumResources } from '../../kube/resources.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { CLOUD_CLASS } from '../../kube/storage.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { isSystemPriorityClass } from '../kinds/policy.ts';
import { mappingAt, type Written } from '../../kube/written.ts';
import { conditionsOf, demandsOf, type PodDemand } from './demands.ts';
import { machineFor, starterGroups } from './starterGroups.ts';
import { joinDocuments, writtenQuantities, yamlOf } from './write.ts';

const HEADING =
  '# A starter cluster, made to suit the workloads. Its sizes, prices and priorities are guesses: edit them.\n';

/** The nodes that there are or could be, but for a NodePool's. */
const machinesOf = (objects: readonly KubeObject[]): { name: string; labels: Labels }[] =>
  objects.flatMap((object) => {
    if (object.kind === 'Node') return object;
    if (object.kind !== 'NodeGroup') return [];
    const labels = withLabels(object.template.labels, [...object.lateLabels, [NODE_GROUP, object.name]]);
    const inZones = object.zones.map((zone) => withLabels(labels, [[ZONE, zone]]));
    return (inZones.length > 0 ? inZones : [labels]).map((own) => ({ name: '', labels: own }));
  });

/** The zones that anything names, made up to three. */
function zonesFor(
  { settings, objects }: Scenario,
  machines: readonly { labels: Labels }[],
  demands: readonly PodDemand[],
): string[] {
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
  const zones = new Set([...settings.zones, ...machines.flatMap(({ labels }) => labels.get(ZONE) ?? []), ...named]);
  for (const zone of DEFAULT_ZONES) if (zones.size < DEFAULT_ZONES.length) zones.add(zone);
  return [...zones];
}

/** The missing nodes that written pods are already bound to. */
function nodesUnderPods(objects: readonly KubeObject[], zones: readonly string[]): Written[] {
  const pods = objects.filter((object): object is WrittenPod => object.kind === 'Pod' && !object.finished);
  const there = new Set(objects.flatMap(({ kind, name }) => (kind === 'Node' ? name : [])));
  return [...groupBy(pods, ({ node }) => (there.has(node ?? '') ? null : node))].map(([name, own], index) => {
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

function missingStorage(
  objects: readonly KubeObject[],
  demands: readonly PodDemand[],
  has: ReadonlySet<string>,
): Written[] {
  const mounted = demands.flatMap(({ spec, namespace, count }) =>
    spec.volumes.flatMap((volume) =>
      volume.type === 'claim' ? { kind: 'PersistentVolumeClaim', namespace, name: volume.claimName, count } : [],
    ),
  );
  const claims = [...groupBy(mounted, (claim) => (has.has(refOf(claim)) ? null : refOf(claim))).values()].map(
    ([{ kind, count, ...metadata }, other]) => ({
      apiVersion: 'v1',
      kind,
      metadata,
      spec: {
        accessModes: [other || (count ?? 2) > 1 ? 'ReadWriteMany' : 'ReadWriteOnce'],
        resources: { requests: { storage: '10Gi' } },
      },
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
  const storageClass = (name: string, annotations?: Written) => ({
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

function missingMachines(scenario: Scenario, objects: readonly KubeObject[], demands: readonly PodDemand[]): Written[] {
  if (objects.some(({ kind }) => kind === 'NodePool')) return [];
  const machines = machinesOf(objects);
  const homeless = demands.filter(
    ({ spec, count }) => machines.length === 0 || (count && !machines.some((machine) => selectsNode(spec, machine))),
  );
  const zones = zonesFor(scenario, machines, homeless);
  const taken = new Set(objects.flatMap(({ kind, name }) => (kind === 'NodeGroup' ? name : [])));
  const nodes = nodesUnderPods(objects, zones);
  const groups = homeless.length > 0 ? starterGroups(homeless, zones, taken) : [];
  // Pods that come with their nodes need the groups only to grow into.
  const empty = (group: Written) => ({ ...group, spec: { ...mappingAt(group, ['spec']), minSize: 0, size: 0 } });
  return [...(nodes.length > 0 ? groups.map(empty) : groups), ...nodes];
}

/** Whichever of nodes, priority and runtime classes and storage the `wanting` workloads ask for and the scenario lacks. */
export function starterCluster(scenario: Scenario, wanting: ReadonlySet<Ref>): { objects: Written[]; text: string } {
  const all = [
    ...scenario.objects,
    ...scenario.events.flatMap(({ action }) => (action.type === 'apply' ? action.object : [])),
  ];
  const demands = all.filter((object) => wanting.has(refOf(object))).flatMap(demandsOf);
  const machines = demands.length > 0 ? missingMachines(scenario, all, demands) : [];
  // Made-up machines can take away the only sign of a cloud, and its storage classes with it.
  const lasting = all.filter(({ annotations }) => machines.length === 0 || !annotations.has(CLOUD_CLASS));
  const has = new Set(lasting.map(refOf));
  const priorities = [...new Set(demands.map(({ spec }) => spec.priorityClassName))]
    .filter((name) => name && !isSystemPriorityClass(name) && !has.has(`PriorityClass/${name}`))
    .map((name) => ({ apiVersion: 'scheduling.k8s.io/v1', kind: 'PriorityClass', metadata: { name }, value: 1000 }));
  const runtimes = [...new Set(demands.map(({ spec }) => spec.runtimeClassName))]
    .filter((name) => name && !has.has(`RuntimeClass/${name}`))
    .map((name) => ({ apiVersion: 'node.k8s.io/v1', kind: 'RuntimeClass', metadata: { name }, handler: name }));
  const objects =
    demands.length > 0 ? [...machines, ...priorities, ...runtimes, ...missingStorage(lasting, demands, has)] : [];
  return { objects, text: objects.length > 0 ? HEADING + joinDocuments(objects.map(yamlOf)) : '' };
}
