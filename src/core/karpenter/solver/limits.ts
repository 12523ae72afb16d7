import type { NodePool } from '../../kube/capacity.ts';
import { amountOf, type Resources } from '../../kube/resources.ts';
import type { Machine } from './machines.ts';
import type { StateNode } from './stateNode.ts';

const chargeOf = (capacity: Resources, name: string) => (name === 'nodes' ? 1 : amountOf(capacity, name));

/** How much of each of the pool's limits these nodes take. */
export function limitsUsed({ name, limits }: NodePool, stateNodes: readonly StateNode[]): Resources {
  const own = stateNodes.filter(({ pool }) => pool === name);
  return new Map(
    [...limits.keys()].map((limit) => [limit, own.reduce((sum, { capacity }) => sum + chargeOf(capacity, limit), 0)]),
  );
}

export function withinLimits(machines: readonly Machine[], limits: Resources, used: Resources): readonly Machine[] {
  let within = machines;
  for (const [name, limit] of limits)
    within = within.filter(({ type }) => amountOf(used, name) + chargeOf(type.capacity, name) <= limit);
  return within;
}

/** A new claim is charged as the largest type that it still allows. */
export function withLargest(used: Resources, machines: readonly Machine[]): Resources {
  const largest = (name: string) => Math.max(...machines.map(({ type }) => chargeOf(type.capacity, name)));
  return new Map([...used].map(([name, amount]) => [name, amount + largest(name)]));
}
