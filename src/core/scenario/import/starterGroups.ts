import { CAPACITY_TYPE, HOSTNAME, REGION, ZONE } from '../../kube/labels.ts';
import { amountOf, sumResources, type Resources } from '../../kube/resources.ts';
import { satisfies, type Expression } from '../../kube/selector.ts';
import { asObjectName } from '../../kube/meta.ts';
import { topologyRulesOf } from '../kinds/pod.ts';
import { labelKeyFault } from '../schema/names.ts';
import type { Written } from '../../kube/written.ts';
import { conditionsOf, valueFor, type PodDemand } from './demands.ts';
import { writtenQuantities } from './write.ts';

const SMALLEST_MACHINE: Resources = new Map([
  ['cpu', 4000],
  ['memory', 16 * 2 ** 30],
  ['ephemeral-storage', 100 * 2 ** 30],
]);
const PODS_A_NODE = 110;
const PRICE_PER_CPU = 0.048;

const ownConditions = ({ spec }: PodDemand) => conditionsOf(spec).filter(({ key }) => key !== ZONE && key !== HOSTNAME);

/** Labels that meet every condition; undefined if we find none. */
function labelsMeeting(conditions: readonly Expression[]): Map<string, string> | undefined {
  const labels = new Map([
    ['kubernetes.io/os', 'linux'],
    ['kubernetes.io/arch', 'amd64'],
  ]);
  for (const condition of conditions) {
    if (satisfies(condition, labels.get(condition.key))) continue;
    const value = valueFor(condition);
    if (value === undefined) labels.delete(condition.key);
    else labels.set(condition.key, value);
  }
  return conditions.every((condition) => satisfies(condition, labels.get(condition.key))) ? labels : undefined;
}

/** Demands that one kind of node can serve go together. */
function compatibleSets(demands: readonly PodDemand[]): PodDemand[][] {
  const sets: { conditions: Expression[]; members: PodDemand[] }[] = [{ conditions: [], members: [] }];
  for (const demand of demands) {
    const own = ownConditions(demand);
    const set = sets.find(({ conditions }) => own.length === 0 || labelsMeeting([...conditions, ...own]));
    set?.conditions.push(...own);
    if (!set?.members.push(demand)) sets.push({ conditions: own, members: [demand] });
  }
  return sets.map(({ members }) => members);
}

/** Room for the largest pod beside the DaemonSets. */
export function machineFor(demands: readonly PodDemand[]): Resources {
  const daemons = sumResources(demands.filter(({ count }) => count === null).map(({ spec }) => spec.requests));
  const machine = new Map([...SMALLEST_MACHINE, ['pods', PODS_A_NODE]]);
  for (const { spec } of demands)
    for (const [name, amount] of spec.requests)
      while (amountOf(machine, name) < amount + amountOf(daemons, name))
        machine.set(name, 2 * amountOf(machine, name) || 1);
  return machine;
}

const needsOwnNode = ({ spec }: PodDemand) =>
  spec.hostPorts.length > 0 || spec.antiAffinity.required.some(({ topologyKey }) => topologyKey === HOSTNAME);

function nodesFor(demands: readonly PodDemand[], machine: Resources): number {
  const filled = Array.from(
    machine,
    ([name, room]) =>
      demands.reduce(
        (sum, { spec, count }) => sum + (count ?? 0) * (name === 'pods' ? 1 : amountOf(spec.requests, name)),
        0,
      ) / room,
  );
  return Math.max(1, ...filled, ...demands.filter(needsOwnNode).map(({ count }) => count ?? 0));
}

function domainFor(key: string, zone: string, index: number): string {
  if (key === CAPACITY_TYPE) return index % 2 === 0 ? 'on-demand' : 'spot';
  return key === REGION ? 'region-1' : /zone/.test(key) ? zone : `domain-${index + 1}`;
}

export const isStarterGroup = ({ name }: { name: string }): boolean => /^starter\d*-/.test(name);

/** A group in each zone for each kind of node that the demands call for. */
export function starterGroups(
  demands: readonly PodDemand[],
  zones: readonly string[],
  taken: ReadonlySet<string>,
): Written[] {
  const keys = new Set(demands.flatMap(({ spec }) => topologyRulesOf(spec).map(({ rule }) => rule.topologyKey)));
  keys.delete(HOSTNAME);
  const nameFor = (kind: number, zone: string) => asObjectName(`starter${kind > 1 ? kind : ''}-${zone}`);
  let kind = 0;
  return compatibleSets(demands).flatMap((members) => {
    do kind++;
    while (zones.some((zone) => taken.has(nameFor(kind, zone))));
    const machine = machineFor([...new Set([...members, ...demands.filter(({ count }) => count === null)])]);
    const size = Math.ceil(nodesFor(members, machine) / zones.length);
    return zones.map((zone, index) => {
      const domains = Array.from(keys, (key) => [key, domainFor(key, zone, index)] as const).filter(
        ([key]) => !labelKeyFault(key),
      );
      const labels = Object.fromEntries([
        ...domains,
        ...(labelsMeeting(members.flatMap(ownConditions)) ?? []),
        [ZONE, zone],
      ]);
      return {
        apiVersion: 'skewlab/v1',
        kind: 'NodeGroup',
        metadata: { name: nameFor(kind, zone) },
        spec: {
          minSize: 1,
          maxSize: Math.max(10, 3 * size),
          size,
          pricePerHour: Number(((amountOf(machine, 'cpu') / 1000) * PRICE_PER_CPU).toFixed(3)),
          template: { metadata: { labels }, status: { allocatable: writtenQuantities(machine) } },
        },
      };
    });
  });
}
