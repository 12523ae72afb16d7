import type { Action, ScenarioEvent } from '../../kube/scenario.ts';
import type { Millis } from '../../kube/time.ts';
import { mappingAt, type Written } from '../../kube/written.ts';
import { firstOfEach } from '../../kube/groupBy.ts';
import { distinct, groupNamesOf, type Pool } from './pools.ts';
import type { Slice } from './slices.ts';

export interface EventChange {
  readonly at: Millis;
  readonly type: Action['type'];
  /** The group or node that it names. */
  readonly target: string;
  /**
   * `widened`: a fault also hits what another group launched, which the pool cannot tell apart.
   * `stranded`: it names a node that only the group would have launched, and is left as it is.
   */
  readonly outcome: 'rewritten' | 'widened' | 'removed' | 'stranded';
}

const TRAITS = ['zone', 'instanceType', 'capacityType'] as const;

const hits = (fault: Written, slice: Slice) => TRAITS.every((trait) => (fault[trait] ?? slice[trait]) === slice[trait]);

/** Faults that hit what the group launched, each naming only what tells that from the rest of its pool. */
function faultsOn(group: string, fault: Written, pools: readonly Pool[]): Written[] {
  const faults = pools.flatMap(({ name, slices }) => {
    const hit = slices.filter((slice) => slice.group.name === group && hits(fault, slice));
    const telling = TRAITS.filter(
      (trait) =>
        distinct(slices.map((slice) => slice[trait])).length > distinct(hit.map((slice) => slice[trait])).length,
    );
    return hit.map((slice) => ({
      ...fault,
      nodeGroup: name,
      ...Object.fromEntries(telling.map((trait) => [trait, slice[trait]])),
    }));
  });
  return firstOfEach(faults, (each) => JSON.stringify(each));
}

function hitsOthers(group: string, faults: readonly Written[], pools: readonly Pool[]): boolean {
  return pools.some(({ name, slices }) =>
    slices.some(
      (slice) => slice.group.name !== group && faults.some((fault) => fault.nodeGroup === name && hits(fault, slice)),
    ),
  );
}

/** What takes an event's place, if it names a group. */
function replacement(action: Action, written: Written, pools: readonly Pool[]) {
  const isGroup = (name?: string) => pools.some((pool) => groupNamesOf(pool).includes(name ?? ''));
  if (action.type === 'cloudFault' && isGroup(action.fault.nodeGroup)) {
    const target = action.fault.nodeGroup as string;
    const faults = faultsOn(target, mappingAt(written, ['cloudFault']), pools);
    return {
      target,
      widened: hitsOthers(target, faults, pools),
      events: faults.map((cloudFault) => ({ ...written, cloudFault })),
    };
  }
  if (action.type === 'delete' && action.object.startsWith('NodeGroup/')) {
    const target = action.object.slice('NodeGroup/'.length);
    const own = pools.filter((pool) => groupNamesOf(pool).join() === target);
    return { target, events: own.map(({ name }) => ({ ...written, delete: { object: `NodePool/${name}` } })) };
  }
  if ('nodeGroup' in action) return { target: action.nodeGroup, events: [] };
  return action.type === 'apply' && action.object.kind === 'NodeGroup'
    ? { target: action.object.name, events: [] }
    : null;
}

function nodeNamedBy(action: Action): string | null {
  if (action.type === 'delete') return /^Node\/(.*)/.exec(action.object)?.[1] ?? null;
  return 'node' in action ? action.node : null;
}

/** Nodes that stand at time 0 keep their names, so the events that name them need no change. */
export function convertEvents(
  events: readonly ScenarioEvent[],
  written: readonly Written[],
  pools: readonly Pool[],
  standing: ReadonlySet<string>,
): { events: Written[]; changes: EventChange[] } {
  const byIndex = new Map(events.map((event) => [event.index, event]));
  // A pool that has its group's name goes on naming nodes as the group did.
  const renamed = pools.flatMap((pool) => groupNamesOf(pool).filter((name) => name !== pool.name));
  const changes: EventChange[] = [];
  const converted = written.flatMap((event, index) => {
    const { at, action } = byIndex.get(index) as ScenarioEvent;
    const replaced = replacement(action, event, pools);
    const node = nodeNamedBy(action);
    const { type } = action;
    if (replaced)
      changes.push({
        at,
        type,
        target: replaced.target,
        outcome: replaced.widened ? 'widened' : replaced.events.length > 0 ? 'rewritten' : 'removed',
      });
    else if (node && !standing.has(node) && renamed.includes(node.replace(/-\d+$/, '')))
      changes.push({ at, type, target: node, outcome: 'stranded' });
    return replaced?.events ?? [event];
  });
  return { events: converted, changes };
}
