import { capacityTypeOf } from '../../kube/capacityType.ts';
import {
  CAPACITY_TYPE,
  HOSTNAME,
  INITIALIZED,
  INSTANCE_TYPE,
  REGISTERED,
  NODE_GROUP,
  NODE_POOL,
  ZONE,
  zoneOf,
  type Labels,
} from '../../kube/labels.ts';
import { groupBy } from '../../kube/groupBy.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { PREFERRED, REQUIRED, type PodSpec } from '../../kube/pod.ts';
import type { Resources } from '../../kube/resources.ts';
import { allObjectsOf, type Action, type CloudFault } from '../../kube/scenario.ts';
import { expressionsOf, selects, type Expression } from '../../kube/selector.ts';
import type { Entry } from '../entries.ts';
import { topologyRulesOf } from '../kinds/pod.ts';
import { isSystemPriorityClass } from '../kinds/policy.ts';
import { didYouMean, didYouMeanObject } from '../suggest.ts';
import { stringAt, type Path } from '../../kube/written.ts';
import { Machines, type CloudSettings } from './machines.ts';
import type { ScenarioDraft } from './draft.ts';

type Slip = (message: string, ...path: Path) => void;

const below =
  (slip: Slip, ...prefix: Path): Slip =>
  (message, ...path) =>
    slip(message, ...prefix, ...path);

/** The keys that Karpenter's nodes carry whatever the pool says. */
const POOL_KEYS = [
  HOSTNAME,
  ZONE,
  INSTANCE_TYPE,
  CAPACITY_TYPE,
  NODE_POOL,
  REGISTERED,
  INITIALIZED,
  'kubernetes.io/arch',
  'kubernetes.io/os',
];

function nodeKeysOf(object: KubeObject): Iterable<string> {
  if (object.kind === 'Node') return object.labels.keys();
  if (object.kind === 'InstanceType') return object.nodeLabels.keys();
  if (object.kind === 'NodePool')
    return [...POOL_KEYS, ...object.nodeLabels.keys(), ...object.requirements.map(({ key }) => key)];
  if (object.kind !== 'NodeGroup') return [];
  return [
    HOSTNAME,
    NODE_GROUP,
    ...(object.zones.length > 0 ? [ZONE] : []),
    ...object.template.labels.keys(),
    ...object.lateLabels.keys(),
  ];
}

/** The names that exist at time 0 or that an event applies. */
class Known {
  readonly nodeKeys = new Set<string>();
  readonly schedulers = new Set(['default-scheduler', 'tidb-scheduler']);
  readonly objects: readonly KubeObject[];
  readonly machines: Machines;
  readonly #names = new Map<string, Set<string>>();

  constructor(objects: readonly KubeObject[], machines: Machines) {
    this.objects = objects;
    this.machines = machines;
    for (const object of objects) {
      this.#names.set(
        object.kind,
        this.names(object.kind).add(object.namespace ? `${object.namespace}/${object.name}` : object.name),
      );
      for (const key of nodeKeysOf(object)) this.nodeKeys.add(key);
      if (object.kind === 'KubeSchedulerConfiguration')
        for (const { schedulerName } of object.profiles) this.schedulers.add(schedulerName);
    }
  }

  names(kind: string): Set<string> {
    return this.#names.get(kind) ?? new Set();
  }

  /** A sentence if there is no such object. */
  missing(kind: string, name: string, consequence: string): string {
    const names = this.names(kind);
    return names.has(name)
      ? ''
      : `There is no ${kind} ${name}, so ${consequence}.${names.size < 1000 ? didYouMeanObject(name, [...names]) : ''}`;
  }
}

function checkPodSpec(
  { spec, labels }: { spec: PodSpec; labels: Labels },
  namespace: string,
  known: Known,
  slip: Slip,
): void {
  const checkKey = (key: string, ...path: Path) => {
    if (known.nodeKeys.size > 0 && !known.nodeKeys.has(key))
      slip(`No node, node group or pool has the label ${key}.${didYouMean(key, known.nodeKeys)}`, ...path);
  };
  for (const { rule, path } of topologyRulesOf(spec)) checkKey(rule.topologyKey, ...path, 'topologyKey');
  for (const key of spec.nodeSelector.keys()) checkKey(key, 'nodeSelector', key);
  spec.spread.forEach(({ selector, matchLabelKeys }, index) => {
    const path = ['topologySpreadConstraints', index, 'labelSelector'];
    if (!selector || (selector.id === '' && !matchLabelKeys.some((key) => labels.has(key) || key.endsWith('-hash'))))
      slip('This constraint has no labels to select, so it counts no pods and spreads nothing.', ...path);
    else if (!selects(selector, labels))
      slip(
        `The selector ${selector.id} does not match these pods’ own labels, so they are not spread from each other.`,
        ...path,
      );
  });
  const { priorityClassName, schedulerName } = spec;
  if (priorityClassName && !isSystemPriorityClass(priorityClassName))
    slip(known.missing('PriorityClass', priorityClassName, 'these pods cannot be created'), 'priorityClassName');
  if (spec.runtimeClassName)
    slip(known.missing('RuntimeClass', spec.runtimeClassName, 'these pods cannot be created'), 'runtimeClassName');
  if (!known.schedulers.has(schedulerName))
    slip(
      `No scheduler is called ${schedulerName}, so these pods stay Pending.${didYouMean(schedulerName, known.schedulers)}`,
      'schedulerName',
    );
  for (const volume of spec.volumes)
    if (volume.type === 'claim')
      slip(
        known.missing('PersistentVolumeClaim', `${namespace}/${volume.claimName}`, 'pods that mount it stay Pending'),
        'volumes',
      );
}

function checkValues(expressions: readonly Expression[], known: Known, slip: Slip): void {
  expressions.forEach(({ key, operator, values }, index) => {
    if (operator === 'In') slip(known.machines.missing(key, values), index, 'values');
  });
}

function checkMachineWishes(
  { nodeSelector, requiredNodeAffinity, preferredNodeAffinity, requests }: PodSpec,
  known: Known,
  slip: Slip,
): void {
  const affinity = (...path: Path) => below(slip, 'affinity', 'nodeAffinity', ...path, 'matchExpressions');
  for (const { key, values } of expressionsOf(nodeSelector))
    slip(known.machines.missing(key, values), 'nodeSelector', key);
  requiredNodeAffinity?.forEach(({ expressions }, index) =>
    checkValues(expressions, known, affinity(REQUIRED, 'nodeSelectorTerms', index)),
  );
  preferredNodeAffinity.forEach(({ term }, index) =>
    checkValues(term.expressions, known, affinity(PREFERRED, index, 'preference')),
  );
  for (const [name, amount] of requests) if (amount > 0) slip(known.machines.missingResource(name), 'containers');
}

const NODE_RESOURCES = ['cpu', 'memory', 'pods', 'ephemeral-storage', 'storage', 'nodes'];

function checkResourceNames(resources: Resources, slip: Slip): void {
  for (const name of resources.keys())
    if (!NODE_RESOURCES.includes(name) && !/\/|^(hugepages|attachable-volumes)-/.test(name))
      slip(`No pod can request the resource ${name}.${didYouMean(name, [...NODE_RESOURCES, 'nvidia.com/gpu'])}`, name);
}

/** A dump is what it is, and a DaemonSet that suits no node has simply nothing to do. */
function checkMachineNames(object: KubeObject, known: Known, slip: Slip): void {
  if (object.live || object.kind === 'DaemonSet') return;
  if (object.kind === 'Pod') checkMachineWishes(object.spec, known, below(slip, 'spec'));
  else if (object.kind === 'Node') checkResourceNames(object.allocatable, below(slip, 'status', 'allocatable'));
  else if (object.kind === 'InstanceType') checkResourceNames(object.allocatable, below(slip, 'spec', 'allocatable'));
  else if (object.kind === 'NodeGroup')
    checkResourceNames(object.template.allocatable, below(slip, 'spec', 'template', 'status', 'allocatable'));
  else if (object.kind === 'NodePool') {
    checkResourceNames(object.limits, below(slip, 'spec', 'limits'));
    checkValues(object.requirements, known, below(slip, 'spec', 'template', 'spec', 'requirements'));
  } else if ('template' in object)
    checkMachineWishes(object.template.spec, known, below(slip, 'spec', 'template', 'spec'));
}

function checkStorageClass(name: string | null, draft: ScenarioDraft, known: Known, slip: Slip): void {
  if (known.names('PersistentVolume').size > 0 || name === '') return;
  if (name !== null) slip(known.missing('StorageClass', name, 'this claim is never bound'));
  else if (!draft.all('StorageClass').some(({ object }) => object.isDefault))
    slip('There is no default StorageClass, so this claim is never bound.');
}

function checkObject(object: KubeObject, draft: ScenarioDraft, known: Known, slip: Slip): void {
  checkMachineNames(object, known, slip);
  const { namespace } = object;
  if (object.kind === 'Pod' && !object.finished) {
    if (!object.owner) checkPodSpec(object, namespace, known, below(slip, 'spec'));
    const generated = known.names('NodeGroup').has(object.node?.replace(/-\d+$/, '') ?? '');
    if (object.node && !generated)
      slip(known.missing('Node', object.node, 'its pods have nowhere to run'), 'spec', 'nodeName');
  } else if (object.kind === 'Node') {
    const group = object.labels.get(NODE_GROUP);
    const pool = object.labels.get(NODE_POOL);
    if (group ?? pool)
      slip(
        known.missing(group ? 'NodeGroup' : 'NodePool', group ?? pool ?? '', 'no autoscaler manages its nodes'),
        'metadata',
        'labels',
      );
  } else if (object.kind === 'TidbCluster') {
    for (const { name, template, storage } of object.components) {
      checkPodSpec(template, namespace, known, below(slip, 'spec', name));
      if (storage)
        checkStorageClass(storage.storageClassName, draft, known, below(slip, 'spec', name, 'storageClassName'));
    }
  } else if ('template' in object && object.kind !== 'NodeGroup' && !(object.kind === 'ReplicaSet' && object.owner))
    checkPodSpec(object.template, namespace, known, below(slip, 'spec', 'template', 'spec'));
  if (object.kind === 'PersistentVolumeClaim' && !object.volumeName)
    checkStorageClass(object.storageClassName, draft, known, below(slip, 'spec', 'storageClassName'));
  if ('claimTemplates' in object)
    object.claimTemplates.forEach(({ spec }, index) =>
      checkStorageClass(
        spec.storageClassName,
        draft,
        known,
        below(slip, 'spec', 'volumeClaimTemplates', index, 'spec', 'storageClassName'),
      ),
    );
}

function couldStop({ nodeGroup, zone, instanceType, capacityType }: CloudFault, object: KubeObject): boolean {
  if ((nodeGroup ?? object.name) !== object.name) return false;
  if (object.kind !== 'NodeGroup') return object.kind === 'NodePool';
  const { labels } = object.template;
  return (
    (!zone || zone === zoneOf(labels) || object.zones.includes(zone)) &&
    (!instanceType || instanceType === labels.get(INSTANCE_TYPE)) &&
    (!capacityType || capacityType === capacityTypeOf(labels))
  );
}

function checkFault(fault: CloudFault, known: Known, slip: Slip): void {
  const { nodeGroup, zone, instanceType } = fault;
  const slips = Object.entries({
    nodeGroup:
      nodeGroup &&
      !known.names('NodePool').has(nodeGroup) &&
      known.missing('NodeGroup', nodeGroup, 'this fault stops nothing'),
    zone: zone && known.machines.missing(ZONE, [zone]),
    instanceType: instanceType && known.machines.missing(INSTANCE_TYPE, [instanceType]),
  }).filter(([, message]) => message);
  for (const [field, message] of slips) slip(message || '', field);
  if (slips.length === 0 && !known.objects.some((object) => couldStop(fault, object)))
    slip('No node group or pool launches such nodes, so this fault stops nothing.');
}

function checkAction(action: Action, draft: ScenarioDraft, known: Known, slip: Slip): void {
  if (action.type === 'apply') checkObject(action.object, draft, known, slip);
  if (action.type === 'cloudFault') checkFault(action.fault, known, slip);
  if ('zone' in action && action.zone) slip(known.machines.missing(ZONE, [action.zone]), 'zone');
  if ('node' in action && action.node) slip(known.machines.missing(HOSTNAME, [action.node]), 'node');
  if ('workload' in action && known.names('TidbCluster').size === 0) {
    const [kind = '', ...name] = action.workload.split('/');
    slip(known.missing(kind, name.join('/'), 'this event is skipped'), 'workload');
  }
}

/** Once is enough, since every node of a dump has the same ones. */
function noteStaticPods(draft: ScenarioDraft): void {
  const inGroup = (node: string | null) => draft.get('Node', node ?? '')?.object.labels.has(NODE_GROUP);
  const found = draft
    .all('Pod')
    .find(({ object }) => object.annotations.has('kubernetes.io/config.mirror') && inGroup(object.node));
  const message =
    'Static pods are not simulated on new nodes, which so have more room than real ones. Write a DaemonSet for them.';
  if (found) draft.note(found.entry, 'notSimulated', message, 'metadata', 'annotations');
}

/** Helm and kubectl put such a manifest in the namespace that they are given, and here it would be a second copy. */
function noteMissingNamespaces(draft: ScenarioDraft): void {
  const placed = [...draft.objects.values()];
  const strays = placed.filter(
    ({ object, entry }) => object.namespace && !object.live && !stringAt(entry.item.value, ['metadata', 'namespace']),
  );
  if (strays.length === 0) return;
  const live = groupBy(placed, ({ object }) => (object.live ? `${object.kind} ${object.name}` : null));
  for (const { object, entry } of strays) {
    const name = `${object.kind} ${object.name}`;
    const namespace = live.get(name)?.[0].object.namespace;
    if (namespace && namespace !== object.namespace)
      draft.note(
        entry,
        'slip',
        `${name} has no namespace, so it is a second one in default. To apply it over the live one, write namespace: ${namespace}, or pass --namespace ${namespace}.`,
        'metadata',
      );
  }
}

/** Warns of what the API server would accept but the author cannot have meant. */
export function noteSlips(
  draft: ScenarioDraft,
  scriptEntry: Entry | undefined,
  { machineKeys, ...cloud }: CloudSettings & { machineKeys: readonly string[] },
): void {
  const events = scriptEntry?.script?.events ?? [];
  const placed = [...draft.objects.values(), ...draft.rollouts.values()];
  const movedTo = events.flatMap(({ action }) => (action.type === 'moveNode' ? action.zone : []));
  const zones = [...(scriptEntry?.script?.settings.zones ?? []), ...movedTo];
  const objects = allObjectsOf({ objects: placed.map(({ object }) => object), events });
  const known = new Known(objects, new Machines(objects, zones, cloud));
  for (const key of machineKeys) known.nodeKeys.add(key);
  const slipAt =
    (entry: Entry, ...prefix: Path): Slip =>
    (message, ...path) => {
      if (message) draft.note(entry, 'slip', message, ...prefix, ...path);
    };
  for (const { object, entry } of placed) checkObject(object, draft, known, slipAt(entry));
  noteStaticPods(draft);
  noteMissingNamespaces(draft);
  if (!scriptEntry) return;
  for (const { action, index } of events)
    checkAction(action, draft, known, slipAt(scriptEntry, 'spec', 'events', index, action.type));
}
