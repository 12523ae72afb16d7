import { memoized } from '../../kube/memoized.ts';
import { amountOf, NO_RESOURCES, sumResources, type Resources } from '../../kube/resources.ts';

/** Resources with the three that every check reads taken out of the map. */
export interface Load {
  readonly cpu: number;
  readonly memory: number;
  readonly pods: number;
  readonly other: Resources;
}

export const NO_LOAD: Load = { cpu: 0, memory: 0, pods: 0, other: NO_RESOURCES };

const COMMON = new Set(['cpu', 'memory', 'pods']);

export function loadOf(resources: Resources, pods = amountOf(resources, 'pods')): Load {
  const other = [...resources].filter(([name, amount]) => !COMMON.has(name) && amount !== 0);
  return {
    cpu: amountOf(resources, 'cpu'),
    memory: amountOf(resources, 'memory'),
    pods,
    other: other.length > 0 ? new Map(other) : NO_RESOURCES,
  };
}

export const podLoadOf = memoized((requests: Resources) => loadOf(requests, 1));

export const resourcesOf = ({ cpu, memory, pods, other }: Load): Resources =>
  new Map([['cpu', cpu], ['memory', memory], ['pods', pods], ...other]);

export function plus(a: Load, b: Load): Load {
  const other = b.other.size === 0 ? a.other : sumResources([a.other, b.other]);
  return { cpu: a.cpu + b.cpu, memory: a.memory + b.memory, pods: a.pods + b.pods, other };
}

/** Never below zero. */
export function minus(a: Load, b: Load): Load {
  const less = (from: number, taken: number) => Math.max(0, from - taken);
  const other =
    b.other.size === 0
      ? a.other
      : new Map([...a.other].map(([name, amount]) => [name, less(amount, amountOf(b.other, name))]));
  return { cpu: less(a.cpu, b.cpu), memory: less(a.memory, b.memory), pods: less(a.pods, b.pods), other };
}

export function fitsIn(load: Load, room: Load): boolean {
  if (load.cpu > room.cpu || load.memory > room.memory || load.pods > room.pods) return false;
  if (load.other.size > 0)
    for (const [name, amount] of load.other) if (amount > amountOf(room.other, name)) return false;
  return true;
}
