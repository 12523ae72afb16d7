import { catalogueOf } from '../../catalogue/catalogue.ts';
import type { NodeGroup } from '../../kube/capacity.ts';
import { firstOfEach } from '../../kube/groupBy.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE, NODE_GROUP, zoneOf } from '../../kube/labels.ts';
import { freeName } from '../../kube/names.ts';
import type { Node } from '../../kube/node.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { formatDuration, type Millis } from '../../kube/time.ts';
import { listAt, mapValues, textAt, withValue, type Written } from '../../kube/written.ts';
import { isAutoscalerStatus } from '../../scenario/convert/converters.ts';
import { addEvent, eventsOf, updateEvents, updateSettings } from '../../scenario/edits/events.ts';
import { updateObjects } from '../../scenario/edits/objects.ts';
import { renderBlock } from '../../scenario/edits/render.ts';
import { joinDocuments, writtenGroup, yamlOf } from '../../scenario/import/write.ts';
import { QuestionError, scenarioOf } from '../runner.ts';
import { convertEvents, type EventChange } from './events.ts';
import { labelUsers, unprotected, type LabelUser, type Unprotected } from './exposure.ts';
import { inPool, standingCloud, writtenNode } from './nodes.ts';
import { cpuLimitOf, distinct, groupNamesOf, poolsOf, writtenPool } from './pools.ts';
import { instanceTypesOf, priceRows, writtenType, type PriceRow } from './prices.ts';
import { NO_ZONE, slicesOf, type Slice } from './slices.ts';

/** What turning a scenario's node groups into NodePools comes to. */
export interface Conversion {
  readonly pools: readonly { readonly name: string; readonly groups: readonly string[]; readonly cpuLimit: number }[];
  readonly prices: readonly PriceRow[];
  /** Other pools have prices, beside which unpriced nodes would look like a saving. */
  readonly needsPrices: boolean;
  readonly unprotected: readonly Unprotected[];
  /** With only the keys that a pool's nodes lack. */
  readonly oldLabelUsers: readonly LabelUser[];
  readonly events: readonly EventChange[];
  readonly groupsWithMinimum: readonly string[];
  readonly groupsWithoutZone: readonly string[];
}

const nameOf = (object: unknown) => textAt(object, ['metadata', 'name']);

/** A written node may stand in a zone that its group does not launch in, and needs a price there too. */
function withStrays(slices: readonly Slice[], nodes: readonly Node[]): Slice[] {
  const all = [...slices];
  for (const { labels } of nodes) {
    const own = all.filter(({ group }) => group.name === labels.get(NODE_GROUP));
    const zone = zoneOf(labels) ?? NO_ZONE;
    if (own[0] && !own.some((slice) => slice.zone === zone)) all.push({ ...own[0], zone });
  }
  return all;
}

/** The groups whose nodes an event takes back, which makes them spot unless their labels say otherwise. */
function interruptedGroups({ events }: Scenario, nodes: readonly Node[]): Set<string> {
  const names = events.flatMap(({ action }) => (action.type === 'interrupt' ? action.node : []));
  return new Set(
    names.map((name) => nodes.find((node) => node.name === name)?.labels.get(NODE_GROUP) ?? name.replace(/-\d+$/, '')),
  );
}

function readGroups(text: string) {
  const scenario = scenarioOf(text);
  const { cluster, cloud } = standingCloud(scenario);
  const groups = scenario.objects.filter((object) => object.kind === 'NodeGroup');
  const otherPools = cluster.objects.all('NodePool').map(({ name }) => name);
  const typesWritten = cluster.objects.count('InstanceType') > 0;
  const typeOf = ({ template }: NodeGroup) => template.labels.get(INSTANCE_TYPE);
  const offered = typesWritten ? [''] : otherPools;
  const otherTypes = firstOfEach(
    offered.flatMap((pool) => cloud.launcher.instanceTypes(pool)),
    ({ name }) => name,
  );
  // Beside pools that launch from a cloud's catalogue, the new ones do too, if it has their machines.
  const usesCatalogue =
    scenario.settings.cloud !== null &&
    !typesWritten &&
    otherPools.length > 0 &&
    groups.every((group) => cloud.launcher.instanceTypes().some(({ name }) => name === typeOf(group)));
  const all = cluster.nodes.map(({ node }) => node);
  const nodes = all.filter(({ labels }) => cluster.objects.get('NodeGroup', labels.get(NODE_GROUP) ?? ''));
  const users = labelUsers(scenario);
  const usedKeys = new Set(users.flatMap(({ keys }) => keys));
  const takenTypes = new Set(usesCatalogue ? [] : otherTypes.map(({ name }) => name));
  const slices = withStrays(slicesOf(groups, usedKeys, takenTypes, interruptedGroups(scenario, nodes)), nodes);
  const pools = poolsOf(slices, otherPools);
  const events = convertEvents(scenario.events, eventsOf(text), pools, new Set(all.map(({ name }) => name)));
  // Written types put an end to the built-in catalogue, which the other pools still need.
  const catalogue = typesWritten ? [] : otherTypes;
  return {
    scenario,
    groups,
    nodes,
    users,
    slices,
    pools,
    events,
    catalogue,
    usesCatalogue,
    needsPrices: otherPools.length > 0,
  };
}

export function describeConversion(text: string): Conversion {
  const { scenario, groups, nodes, users, slices, pools, events, needsPrices } = readGroups(text);
  const lost = new Set(slices.flatMap(({ lostLabels }) => [...lostLabels.keys()]));
  return {
    pools: pools.map((pool) => ({ name: pool.name, groups: groupNamesOf(pool), cpuLimit: cpuLimitOf(pool) })),
    prices: priceRows(slices),
    needsPrices,
    unprotected: unprotected(scenario, nodes),
    oldLabelUsers: users
      .map(({ object, keys }) => ({ object, keys: keys.filter((key) => lost.has(key)) }))
      .filter(({ keys }) => keys.length > 0),
    events: events.changes,
    groupsWithMinimum: groups.filter(({ minSize }) => minSize > 0).map(({ name }) => name),
    groupsWithoutZone: distinct(slices.flatMap(({ zone, group }) => (zone === NO_ZONE ? group.name : []))),
  };
}

const withoutKind = (text: string, unwanted: string) =>
  updateObjects(text, unwanted, (object, kind) => (kind === unwanted ? null : object));

/** Groups that are inferred, or converted from eksctl's, are written out to take a price. */
function repriced(text: string, groups: readonly NodeGroup[], prices: ReadonlyMap<string, number>): string {
  const priceOf = (name: string) => prices.get(name) ?? 0;
  const changed = new Set(groups.flatMap(({ name, pricePerHour }) => (pricePerHour === priceOf(name) ? [] : name)));
  const written = new Set<string>();
  const edited = updateObjects(text, 'NodeGroup', (object, kind) => {
    if (kind !== 'NodeGroup') return object;
    const name = nameOf(object);
    written.add(name);
    return changed.has(name) ? withValue(object, ['spec', 'pricePerHour'], prices.get(name)) : object;
  });
  const unwritten = groups.filter(({ name }) => !written.has(name));
  if (!unwritten.some(({ name }) => changed.has(name))) return edited;
  const added = unwritten.map((group) =>
    yamlOf(writtenGroup({ ...group, pricePerHour: priceOf(group.name), pricedByType: undefined })),
  );
  return joinDocuments([withoutKind(edited, 'ClusterConfig'), ...added]);
}

type Groups = ReturnType<typeof readGroups>;

/** By group. If one is missing, there are none. */
function pricesFrom({ slices, needsPrices }: Groups, table: readonly (number | null)[]): Map<string, number> {
  const rows = priceRows(slices);
  const priced = rows.every((_, index) => (table[index] ?? 0) > 0);
  if (needsPrices && !priced)
    throw new QuestionError('The scenario’s other NodePools have prices, so the groups need them too.');
  return new Map(
    priced ? rows.flatMap((row, index) => row.groups.map((name) => [name, table[index] as number] as const)) : [],
  );
}

/** The text with the groups' machines on offer to the pools, at the groups' prices. */
function withMachines(text: string, read: Groups, prices: ReadonlyMap<string, number>): string {
  const { scenario, slices, catalogue, usesCatalogue } = read;
  if (!usesCatalogue)
    return withDocuments(text, [
      ...instanceTypesOf(slices, prices),
      ...catalogue.map((type) => writtenType(type, type.offerings)),
    ]);
  const listed = catalogueOf(scenario.settings);
  const own = priceRows(slices).flatMap(({ instanceType, capacityType, groups: [group = ''] }) => {
    const pricePerHour = prices.get(group);
    const known = listed.priceOf(
      new Map([
        [INSTANCE_TYPE, instanceType],
        [CAPACITY_TYPE, capacityType],
      ]),
    );
    return pricePerHour === known ? [] : { instanceType, capacityType, pricePerHour };
  });
  if (own.length === 0) return text;
  const path = ['spec', 'prices'];
  return updateSettings(text, (written) => withValue(written, path, [...listAt(written, path), ...own]));
}

const withDocuments = (text: string, objects: readonly Written[]) =>
  joinDocuments([text, ...objects.map((object) => `${renderBlock(object)}\n`)]);

/** The scenario with its groups priced, and the same with the move: at `at` the pools are applied and the groups retired. */
export function withRetirement(written: string, table: readonly (number | null)[], at: Millis) {
  // A group that is being replaced cannot be retired meanwhile.
  const isKept = (event: Written) => !event.replaceNodes && !event.retireNodes;
  const text = eventsOf(written).every(isKept) ? written : updateEvents(written, (events) => events.filter(isKept));
  const read = readGroups(text);
  const prices = pricesFrom(read, table);
  const groups = repriced(text, read.groups, prices);
  // A name of its own tells a pool's nodes from its group's while both have some.
  const taken = new Set(read.scenario.objects.map(({ name }) => name));
  const pools = read.pools.map((pool) => ({ ...pool, name: freeName(`${pool.name}-pool`, taken) }));
  const actions = [
    ...pools.map((pool) => ({ apply: writtenPool(pool, read.scenario.settings.clusterAutoscaler) })),
    ...read.groups.map(({ name }) => ({ retireNodes: { nodeGroup: name } })),
  ];
  // `mapValues` leaves out the fields that are undefined.
  const move = actions.reduce(
    (result, action) => addEvent(result, mapValues({ at: formatDuration(at), ...action }, (value) => value) as Written),
    withMachines(groups, read, prices),
  );
  return { groups, move };
}

/** The two sides of the comparison, given a price for each row. If one is missing, neither side has any. */
export function convertToPools(text: string, table: readonly (number | null)[]): { groups: string; pools: string } {
  const read = readGroups(text);
  const { scenario, groups, nodes, pools, events } = read;
  const prices = pricesFrom(read, table);
  const members = new Map(nodes.map((node) => [node.name, node]));
  const relabelled = updateObjects(
    withoutKind(withoutKind(text, 'NodeGroup'), 'ClusterConfig'),
    'Node',
    (object, kind) => {
      const node = kind === 'Node' && members.get(nameOf(object));
      return node ? inPool(object, node, pools) : object;
    },
  );
  const kept = updateObjects(relabelled, 'cluster-autoscaler-status', (object) =>
    isAutoscalerStatus(object) ? null : object,
  );
  const written = new Set(scenario.objects.flatMap(({ kind, name }) => (kind === 'Node' ? name : [])));
  const added = [
    ...pools.map((pool) => writtenPool(pool, scenario.settings.clusterAutoscaler)),
    ...nodes.filter(({ name }) => !written.has(name)).map((node) => inPool(writtenNode(node), node, pools)),
  ];
  return {
    groups: repriced(text, groups, prices),
    pools: withMachines(
      withDocuments(events.changes.length > 0 ? updateEvents(kept, () => events.events) : kept, added),
      read,
      prices,
    ),
  };
}
