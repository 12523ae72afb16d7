import { amountOf, NO_RESOURCES, sumResources, type Resources, type SplitResources } from '../../kube/resources.ts';

/** What pods take, or the room that there is for them. */
export type NodeLoad = SplitResources;

export const NO_LOAD: NodeLoad = { cpu: 0, memory: 0, pods: 0, other: NO_RESOURCES };

export const resourcesOf = ({ cpu, memory, pods, other }: NodeLoad): Resources =>
  new Map([['cpu', cpu], ['memory', memory], ['pods', pods], ...other]);

export function plus(a: NodeLoad, b: NodeLoad): NodeLoad {
  const other = b.other.size === 0 ? a.other : sumResources([a.other, b.other]);
  return { cpu: a.cpu + b.cpu, memory: a.memory + b.memory, pods: a.pods + b.pods, other };
}

/** Never below zero. */
export function minus(a: NodeLoad, b: NodeLoad): NodeLoad {
  const less = (from: number, taken: number) => Math.max(0, from - taken);
  const other =
    b.other.size === 0
      ? a.other
      : new Map([...a.other].map(([name, amount]) => [name, less(amount, amountOf(b.other, name))]));
  return { cpu: less(a.cpu, b.cpu), memory: less(a.memory, b.memory), pods: less(a.pods, b.pods), other };
}

export function fitsIn(load: NodeLoad, room: NodeLoad): boolean {
  if (load.cpu > room.cpu || load.memory > room.memory || load.pods > room.pods) return false;
  if (load.other.size > 0)
    for (const [name, amount] of load.other) if (amount > amountOf(room.other, name)) return false;
  return true;
}
