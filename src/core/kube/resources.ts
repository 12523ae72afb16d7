import { memoized } from './memoized.ts';

/** Amounts by resource name: `cpu` in millicores, all others in units. */
export type Resources = ReadonlyMap<string, number>;

export const NO_RESOURCES: Resources = new Map();

export const amountOf = (resources: Resources, name: string): number => resources.get(name) ?? 0;

export function sumResources(parts: Iterable<Resources>): Map<string, number> {
  const total = new Map<string, number>();
  for (const part of parts) for (const [name, amount] of part) total.set(name, amountOf(total, name) + amount);
  return total;
}

const BINARY_SUFFIXES = ['Ki', 'Mi', 'Gi', 'Ti', 'Pi'];

/** An exact Kubernetes quantity: `500m`, `2`, `16Gi`. */
export function formatQuantity(name: string, amount: number): string {
  if (name === 'cpu') return amount % 1000 === 0 ? String(amount / 1000) : `${amount}m`;
  let suffix = '';
  let value = amount;
  for (const larger of /memory|storage|hugepages/.test(name) ? BINARY_SUFFIXES : []) {
    if (value === 0 || value % 1024 !== 0) break;
    value /= 1024;
    suffix = larger;
  }
  return `${value}${suffix}`;
}

const DECIMAL_SUFFIXES = ['m', '', 'k', 'M', 'G', 'T', 'P'];

/** As the API server would print a quantity that was written in its shortest form. */
export function formatThousandths(name: string, size: number): string {
  if (size === 0) return '0';
  const power = DECIMAL_SUFFIXES.findLastIndex((_, each) => size % 1000 ** each === 0);
  const decimal = `${size / 1000 ** power}${DECIMAL_SUFFIXES[power]}`;
  const binary = power > 0 ? formatQuantity(name.replace(/^cpu$/, ''), size / 1000) : '';
  return binary.endsWith('i') && binary.length <= decimal.length + 1 ? binary : decimal;
}

/** Resources with the three that every check reads taken out of the map. */
export interface SplitResources {
  readonly cpu: number;
  readonly memory: number;
  readonly pods: number;
  readonly other: Resources;
}

const COMMON = new Set(['cpu', 'memory', 'pods']);

export function splitResources(resources: Resources, pods = amountOf(resources, 'pods')): SplitResources {
  const other = [...resources].filter(([name, amount]) => !COMMON.has(name) && amount !== 0);
  return {
    cpu: amountOf(resources, 'cpu'),
    memory: amountOf(resources, 'memory'),
    pods,
    other: other.length > 0 ? new Map(other) : NO_RESOURCES,
  };
}

/** What one pod with these requests takes of a node. */
export const requestsOf = memoized((requests: Resources) => splitResources(requests, 1));
