import { addTaint, removeTaint } from '../../cluster/nodeOperations.ts';
import { BETA_REGION, REGION, zoneOf } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import { taintOf } from '../../kube/taints.ts';
import { NEVER, SECOND, type Millis } from '../../kube/time.ts';
import { isDue, type Plane } from '../plane.ts';
import { conditionTaintKey } from './lifecycle.ts';

const NORMAL_INTERVAL = 10 * SECOND;
const REDUCED_INTERVAL = 100 * SECOND;
const LARGE_ZONE = 50;
const UNHEALTHY_PERCENT = 55;
const EXCLUDED = 'node.kubernetes.io/exclude-disruption';

export interface ZoneHealth {
  nodes: number;
  down: number;
}

/** When a node that is not Ready gets its NoExecute taint. */
export interface TaintTurn extends Readonly<ZoneHealth> {
  readonly at: Millis;
  /** Why that is `NEVER`. */
  readonly halted: 'zone' | 'cluster' | null;
}

const zoneKey = ({ labels }: Node) => `${labels.get(REGION) ?? labels.get(BETA_REGION) ?? ''}/${zoneOf(labels) ?? ''}`;

const hasEvictingTaint = (node: Node) =>
  node.taints.some(({ key, effect }) => key === conditionTaintKey(node) && effect === 'NoExecute');

function healthByZone({ cluster }: Plane): Map<string, ZoneHealth> {
  const zones = new Map<string, ZoneHealth>();
  for (const { node } of cluster.nodes) {
    if (node.labels.has(EXCLUDED)) continue;
    const key = zoneKey(node);
    const health = zones.get(key) ?? { nodes: 0, down: 0 };
    health.nodes++;
    if (node.condition !== 'Ready') health.down++;
    zones.set(key, health);
  }
  return zones;
}

/** A zone that is mostly, but not wholly, down looks like a network fault, so eviction slows or stops there. */
function intervalOf({ nodes, down }: ZoneHealth): Millis {
  if (down === nodes || down < 3 || down * 100 < nodes * UNHEALTHY_PERCENT) return NORMAL_INTERVAL;
  return nodes > LARGE_ZONE ? REDUCED_INTERVAL : NEVER;
}

/** For each node that waits for its NoExecute taint or, with the whole cluster down, must lose it. */
export function taintTurns(plane: Plane): Map<string, TaintTurn> {
  const { cluster, state } = plane;
  const turns = new Map<string, TaintTurn>();
  if (state.down.size === 0) return turns;
  const zones = healthByZone(plane);
  const allDown = zones.size > 0 && [...zones.values()].every(({ nodes, down }) => nodes === down);
  const lastTurn = new Map(state.taintedAt);
  for (const name of state.down) {
    const node = cluster.node(name)?.node;
    if (!node || (hasEvictingTaint(node) && !allDown)) continue;
    const zone = zoneKey(node);
    const health = zones.get(zone) ?? { nodes: 0, down: 0 };
    const interval = allDown ? NEVER : intervalOf(health);
    const at = interval === NEVER ? NEVER : Math.max(cluster.now, (lastTurn.get(zone) ?? -interval) + interval);
    lastTurn.set(zone, at);
    turns.set(name, { ...health, at, halted: allDown ? 'cluster' : at === NEVER ? 'zone' : null });
  }
  return turns;
}

export function syncZones(plane: Plane): void {
  const { cluster, state } = plane;
  for (const [name, { at, halted }] of taintTurns(plane)) {
    const node = cluster.node(name)?.node as Node;
    if (halted === 'cluster') removeTaint(cluster, name, conditionTaintKey(node), 'NoExecute');
    if (!isDue(plane, at, 'zones', '')) continue;
    state.taintedAt.set(zoneKey(node), cluster.now);
    addTaint(cluster, name, taintOf(conditionTaintKey(node), 'NoExecute'));
  }
}
