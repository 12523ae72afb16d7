import type { Node } from '../kube/node.ts';
import { amountOf } from '../kube/resources.ts';
import type { Loop } from './context.ts';
import { upcomingNodes } from './health.ts';
import { templateOf } from './templates.ts';

/** What the cluster's limits count, in the units of their flags. */
export interface Totals {
  nodes: number;
  cpu: number;
  memory: number;
}

const LIMITED = [
  ['cpu', 'cores-total'],
  ['memory', 'memory-total'],
] as const;

const sizeOf = ({ capacity }: Node) => ({
  cpu: Math.ceil(amountOf(capacity, 'cpu') / 1000),
  memory: amountOf(capacity, 'memory') / 2 ** 30,
});

export function addNodes(totals: Totals, node: Node, count: number): void {
  const { cpu, memory } = sizeOf(node);
  totals.nodes += count;
  totals.cpu += count * cpu;
  totals.memory += count * memory;
}

export function realTotals({ nodes }: Loop): Totals {
  const totals = { nodes: 0, cpu: 0, memory: 0 };
  for (const { node } of nodes) addNodes(totals, node, 1);
  return totals;
}

export function totalsWithUpcoming(loop: Loop): Totals {
  const totals = realTotals(loop);
  for (const group of loop.groups) {
    const count = upcomingNodes(loop, group);
    if (count === 0) continue;
    addNodes(totals, templateOf(loop, group), count);
    for (const node of group.starting) addNodes(totals, node, -1);
  }
  return totals;
}

export const roomForNodes = ({ flags }: Loop, totals: Totals): number =>
  flags['max-nodes-total'] > 0 ? Math.max(0, flags['max-nodes-total'] - totals.nodes) : Infinity;

/** How many more such nodes each of `cores-total` and `memory-total` allows. */
export function roomByResource({ flags }: Loop, totals: Totals, node: Node) {
  const size = sizeOf(node);
  return LIMITED.map(([resource, flag]) => {
    const [used, limit, each] = [totals[resource], flags[flag][1], size[resource]];
    const room = each > 0 ? Math.max(0, Math.floor((limit - used) / each)) : Infinity;
    return { resource, flag, used, limit, each, room };
  });
}

export type ResourceRoom = ReturnType<typeof roomByResource>[number];

export const roomForResources = (loop: Loop, totals: Totals, node: Node): number =>
  Math.min(...roomByResource(loop, totals, node).map(({ room }) => room));

export function breaksFloor({ flags }: Loop, totals: Totals, node: Node): boolean {
  const size = sizeOf(node);
  return LIMITED.some(([resource, flag]) => flags[flag][0] > 0 && totals[resource] - size[resource] < flags[flag][0]);
}
