import { setupOf, unjudged, type Catalogue } from '../../catalogue/catalogue.ts';
import type { Cloud } from '../../catalogue/cloud.ts';
import { cloudNamed } from '../../catalogue/clouds.ts';
import { catalogues } from '../../catalogue/onDemand.ts';
import type { InstanceType, NodePool } from '../../kube/capacity.ts';
import { isNodeClass, NODE_CLASS_CLOUDS, nodeClassOf, type CloudName, type OwnPrice } from '../../kube/cloud.ts';
import type { AutoscalerFlags } from '../../kube/flags.ts';
import { INSTANCE_TYPE, NO_LABELS, REGION, withLabels, zoneOf } from '../../kube/labels.ts';
import type { PodSpec } from '../../kube/pod.ts';
import type { Settings } from '../../kube/scenario.ts';
import type { ProfileConfig } from '../../kube/schedulerConfig.ts';
import { CLOUD_CLASS } from '../../kube/storage.ts';
import { formatSpan } from '../../kube/time.ts';
import { listAt, mappingAt } from '../../kube/written.ts';
import { isAutoscalerContainer } from '../convert/autoscalerFlags.ts';
import type { Entry } from '../entries.ts';
import { alternativesOf, demandsOf } from '../import/demands.ts';
import { didYouMean } from '../suggest.ts';
import { checkOwnPrices, settlePrices } from './cloudPrices.ts';
import { canMeet, cloudAskedFor, valueOn } from './cloudSigns.ts';
import { derived, type ScenarioDraft, type Placed } from './draft.ts';

const PACKING_SCHEDULER = 'gke.io/optimize-utilization-scheduler';
const REQUIREMENTS = ['spec', 'template', 'spec', 'requirements'];
const BUILT_IN = { namespace: '', labels: NO_LABELS, annotations: NO_LABELS, owner: null, createdAt: 0, live: false };

export interface CloudChoice extends Pick<Settings, 'cloud' | 'prices'> {
  /** What the cloud's own autoscaler runs with. */
  readonly flags: Partial<AutoscalerFlags>;
  /** The labels that its pools' machines can have. */
  readonly machineKeys: readonly string[];
}

/** Each distinct spec, with the first object that has it. */
type Specs = ReadonlyMap<PodSpec, Placed>;

function spansZones(placed: readonly Placed[]): boolean {
  const zones = placed.flatMap(({ object }) => {
    if (object.kind === 'NodeGroup') return [...object.zones, zoneOf(object.template.labels) ?? []].flat();
    return (object.kind === 'Node' && zoneOf(object.labels)) || [];
  });
  return new Set(zones).size > 1 || placed.some(({ object }) => object.kind === 'NodePool');
}

/** A dump that holds any StorageClass holds all that its cluster has. */
function addStorageClasses(draft: ScenarioDraft, placed: readonly Placed[], { service, storageClasses }: Cloud): void {
  const written = placed.flatMap(({ object }) => (object.kind === 'StorageClass' ? object : []));
  if (written.some(({ live }) => live)) return;
  const hasDefault = written.some(({ isDefault }) => isDefault);
  const taken = new Set(written.map(({ name }) => name));
  for (const { object, entry } of placed) {
    const unbound = object.kind === 'PersistentVolumeClaim' && !object.volumeName;
    for (const { storageClassName: wanted } of unbound ? [object] : demandsOf(object).flatMap(({ claims }) => claims)) {
      const found = storageClasses.find(({ name, isDefault }) =>
        wanted === null ? isDefault && !hasDefault : name === wanted,
      );
      if (!found || taken.has(found.name)) continue;
      taken.add(found.name);
      const isDefault = found.isDefault && !hasDefault;
      const zoneRedundant = found.zoneRedundant && spansZones(placed);
      draft.put(
        {
          kind: 'StorageClass',
          ...BUILT_IN,
          annotations: new Map([[CLOUD_CLASS, 'true']]),
          allowedTopologies: [],
          reclaimPolicy: 'Delete',
          ...found,
          isDefault,
          zoneRedundant,
        },
        entry,
      );
      const binds = found.bindingMode === 'Immediate' ? 'binds at once' : 'waits for its first consumer';
      const message = `The StorageClass ${found.name} is taken to be ${service}’s ${isDefault ? 'default' : 'own'}, which ${binds}${zoneRedundant ? ' and makes disks that any zone can attach' : ''}.`;
      draft.note(entry, 'assumed', message, 'spec');
    }
  }
}

/** Only where pods ask for it and nothing in the input has it, since it can make two groups dissimilar. */
function labelGroups(draft: ScenarioDraft, specs: Specs, { service, groupLabel }: Cloud): void {
  const groups = draft.all('NodeGroup').filter(({ entry }) => entry.item.kind === 'NodeGroup');
  const isAskedFor = [...specs.keys()].some((spec) =>
    alternativesOf(spec)
      .flat()
      .some(({ key }) => key === groupLabel),
  );
  const written = [
    ...draft.all('Node').map(({ object }) => object.labels),
    ...groups.flatMap(({ object }) => [object.template.labels, object.lateLabels]),
  ];
  if (!groups[0] || !isAskedFor || written.some((labels) => labels.has(groupLabel))) return;
  for (const { object, entry } of groups) {
    const template = { ...object.template, labels: withLabels(object.template.labels, [[groupLabel, object.name]]) };
    draft.put(
      derived(object.template, `${groupLabel} ${object.pricePerHour}`, () => ({ ...object, template })),
      entry,
    );
  }
  draft.note(
    groups[0].entry,
    'assumed',
    `${service} is taken to label a group’s nodes with its name, as ${groupLabel}.`,
    'spec',
  );
}

/** With that profile on, GKE writes the scheduler's name into every new pod, whatever its template says. */
function addPackingScheduler(draft: ScenarioDraft, specs: Specs): void {
  const users = [...specs].flatMap(([{ schedulerName }, user]) => (schedulerName === PACKING_SCHEDULER ? user : []));
  const config = draft.get('KubeSchedulerConfiguration', 'default');
  const written = config?.object.profiles ?? [];
  const isWritten = (name: string) => written.some(({ schedulerName }) => schedulerName === name);
  if (!users[0] || isWritten(PACKING_SCHEDULER)) return;
  const everyPod = users.some(({ object }) => object.live) && !isWritten('default-scheduler');
  const added = [PACKING_SCHEDULER, ...(everyPod ? ['default-scheduler'] : [])].map((schedulerName): ProfileConfig => ({
    schedulerName,
    plugins: new Map(),
    fitStrategy: 'MostAllocated',
  }));
  const { object = { kind: 'KubeSchedulerConfiguration', name: 'default', ...BUILT_IN } as const } = config ?? {};
  draft.put({ ...object, profiles: [...written, ...added] }, config?.entry ?? users[0].entry);
  draft.note(
    users[0].entry,
    'assumed',
    `GKE’s optimize-utilization scheduler is taken to score by MostAllocated${everyPod ? ', and to place every new pod' : ''}. Its weights, and its autoscaler’s faster scale-down, are not published.`,
    'spec',
  );
}

/** A cluster that runs an autoscaler of its own does not have the managed one. */
function autoscalerFlags(draft: ScenarioDraft, { service, autoscaler }: Cloud, scriptEntry: Entry | undefined) {
  const containersOf = ({ entry }: Placed) => listAt(entry.item.value, ['spec', 'template', 'spec', 'containers']);
  if (draft.all('Deployment').flatMap(containersOf).some(isAutoscalerContainer)) return {};
  const own = mappingAt(scriptEntry?.item.value, ['spec', 'clusterAutoscaler']);
  const assumed = Object.entries(autoscaler).filter(([name]) => !(name in own || `--${name}` in own));
  const [group] = draft.all('NodeGroup');
  const flags = assumed.map(([name, value]) => `${name}=${String(value)}`).join(' and ');
  if (group && flags) draft.note(group.entry, 'assumed', `${service}’s autoscaler is taken to run with ${flags}.`);
  return autoscaler;
}

function noteUpgradeDefaults(draft: ScenarioDraft, { service, upgrade }: Cloud, entry: Entry): void {
  const { drainTimeout, onTimeout, surgePerZone } = upgrade;
  for (const { action, index } of entry.script?.events ?? []) {
    if (action.type !== 'replaceNodes' && action.type !== 'retireNodes') continue;
    const surge = surgePerZone ? `up to ${surgePerZone} new nodes for each zone` : '1 new node';
    const assumed = [
      action.type === 'replaceNodes' && !action.maxSurge && `launch ${surge} ahead`,
      action.drainTimeout === undefined && `give a drain ${formatSpan(drainTimeout)}`,
      !action.onTimeout && `${onTimeout === 'stop' ? 'stop' : 'delete the pods'} when a drain times out`,
    ].filter(Boolean);
    if (assumed.length > 0)
      draft.note(entry, 'assumed', `${service} is taken to ${assumed.join(', and to ')}.`, 'spec', 'events', index);
  }
}

/** Only where some pod has a disk, and no CSINode says better. */
function noteAttachLimits(draft: ScenarioDraft, placed: readonly Placed[], { title }: Cloud): void {
  const user = placed.find(
    ({ object }) =>
      object.kind === 'PersistentVolumeClaim' || demandsOf(object).some(({ claims }) => claims.length > 0),
  );
  if (user && draft.all('CSINode').length === 0)
    draft.note(
      user.entry,
      'assumed',
      `A machine is taken to attach as many disks as ${title} allows its instance type.`,
      'spec',
    );
}

const cannotJudge = (key: string, title: string, consequence: string, types: readonly InstanceType[]) =>
  `${title} has no figure here for ${key}, so ${consequence}. Remove the requirement, or write InstanceTypes with that label.${didYouMean(key, keysOf(types))}`;

const keysOf = (types: readonly InstanceType[]) => new Set(types.flatMap(({ nodeLabels }) => [...nodeLabels.keys()]));

function checkPool(
  draft: ScenarioDraft,
  { object, entry }: Placed<NodePool>,
  types: readonly InstanceType[],
  title: string,
) {
  const at = (index: number) => (entry.script ? [] : [...REQUIREMENTS, index]);
  const unknown = unjudged(object.requirements, types);
  const consequence = `the NodePool ${object.name} launches nothing`;
  for (const each of unknown)
    draft.note(
      entry,
      'notSimulated',
      cannotJudge(each.key, title, consequence, types),
      ...at(object.requirements.indexOf(each)),
    );
  const carried = keysOf(types).add(INSTANCE_TYPE);
  const judged = object.requirements.filter(({ key }) => carried.has(key));
  for (const each of judged) {
    if (each.operator !== 'In' || !/(family|instance-type|category|sku-name|series)$/.test(each.key)) continue;
    const lacking = each.values.filter((value) => !types.some((type) => valueOn(type, each.key) === value));
    const message = `${title} has no ${each.key.replace(/.*[/-]/, '')} ${lacking.join(' or ')} here, so the NodePool ${object.name} never launches one.`;
    if (lacking.length > 0) draft.note(entry, 'notSimulated', message, ...at(object.requirements.indexOf(each)));
  }
  if (unknown.length === 0 && !canMeet(types, judged))
    draft.note(entry, 'slip', `No machine in the catalogue meets all the requirements, so ${consequence}.`, ...at(0));
}

/** Returns the labels that the pools' machines can have. */
function checkPools(draft: ScenarioDraft, placed: readonly Placed[], specs: Specs, catalogue: Catalogue): string[] {
  const classes = placed.map(({ object }) => object).filter(isNodeClass);
  const title = catalogue.list.priceList ? `The catalogue of ${catalogue.list.title}` : catalogue.list.title;
  const lists = new Set<readonly InstanceType[]>();
  for (const { object, entry } of placed) {
    if (object.kind !== 'NodePool') continue;
    const types = catalogue.instanceTypes([], setupOf(object, classes));
    lists.add(types);
    checkPool(draft, { object, entry }, types, title);
    const { name, kind } = object.nodeClassRef ?? {};
    if (catalogue.list.priceList && name && !nodeClassOf(object, classes))
      draft.note(entry, 'assumed', `The ${kind || 'node class'} ${name} is not here, so its defaults are assumed.`);
  }
  const types = [...lists].flat();
  for (const [spec, { object, entry }] of specs)
    for (const { key } of object.kind === 'DaemonSet' ? [] : unjudged(alternativesOf(spec).flat(), types))
      draft.note(entry, 'notSimulated', cannotJudge(key, title, 'no pool launches a node for it', types), 'spec');
  return [...keysOf(types), ...(catalogue.list.priceList ? [REGION] : [])];
}

function noteNodeClasses(
  draft: ScenarioDraft,
  placed: readonly Placed[],
  cloud: CloudName | null,
  launches: boolean,
): void {
  for (const { object, entry } of placed) {
    if (!isNodeClass(object)) continue;
    if (NODE_CLASS_CLOUDS[object.kind] !== cloud)
      draft.note(
        entry,
        'slip',
        `This ${object.kind} is for ${NODE_CLASS_CLOUDS[object.kind]}, which is not the cloud.`,
      );
    else if (!launches && draft.all('InstanceType').length > 0)
      draft.note(entry, 'notSimulated', 'A node class does not change InstanceTypes that are written out.', 'kind');
    else if (cloud === 'aws')
      draft.note(entry, 'assumed', 'A node class’s subnets are taken to be in all of the scenario’s zones.', 'spec');
  }
}

/** `shown.cloud` is undefined if neither the Scenario nor any object says which cloud it is. */
export function applyCloud(
  draft: ScenarioDraft,
  placed: readonly Placed[],
  shown: { readonly cloud: CloudName | null | undefined; readonly prices: readonly OwnPrice[] },
  scriptEntry: Entry | undefined,
): CloudChoice {
  const specs = new Map<PodSpec, Placed>();
  for (const each of placed) for (const { spec } of demandsOf(each.object)) if (!specs.has(spec)) specs.set(spec, each);
  const objects = placed.map(({ object }) => object);
  const { prices, cloud = cloudAskedFor(objects, [...specs.keys()], prices) } = shown;
  const catalogue = catalogues().catalogueOf({ cloud, prices });
  const typesWritten = objects.some(({ kind }) => kind === 'InstanceType');
  const launching = typesWritten ? undefined : placed.find(({ object }) => object.kind === 'NodePool')?.entry;

  settlePrices(draft, catalogue, launching);
  if (scriptEntry) checkOwnPrices(draft, catalogue, prices, scriptEntry);
  noteNodeClasses(draft, placed, cloud, launching !== undefined);
  const machineKeys = launching ? checkPools(draft, placed, specs, catalogue) : [];
  if (!cloud) return { cloud, prices, flags: {}, machineKeys };
  addStorageClasses(draft, placed, cloudNamed(cloud));
  labelGroups(draft, specs, cloudNamed(cloud));
  noteAttachLimits(draft, placed, cloudNamed(cloud));
  if (scriptEntry) noteUpgradeDefaults(draft, cloudNamed(cloud), scriptEntry);
  if (cloud === 'gcp') addPackingScheduler(draft, specs);
  return { cloud, prices, flags: autoscalerFlags(draft, cloudNamed(cloud), scriptEntry), machineKeys };
}
