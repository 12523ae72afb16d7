/** TiDB's two rules for keeping the members of a component apart, as plain arithmetic. */

export type HaComponent = 'pd' | 'tikv';

/** Members by domain. */
type Members = ReadonlyMap<string, number>;

const COPIES = 3;

/** The most members that a domain may hold; null for no limit. */
export function haCap(component: HaComponent, replicas: number, members: Members): number | null {
  if (component === 'pd') return Math.max(1, Math.floor((replicas + 1) / 2) - 1);
  if (replicas < COPIES) return null;
  return members.size < COPIES ? 1 : Math.ceil(replicas / COPIES);
}

/** The current rule: of the candidates below the cap, the least filled pass. */
export function domainsThatPass(cap: number | null, members: Members, candidates: readonly string[]): string[] {
  if (cap === null) return [...candidates];
  const held = (domain: string) => members.get(domain) ?? 0;
  const fewest = candidates.reduce((least, domain) => Math.min(least, held(domain)), Infinity);
  return fewest < cap ? candidates.filter((domain) => held(domain) === fewest) : [];
}

/** The 2017 rule: the priority of a volume on each candidate node, or null where it is removed. */
export function volumePriorities(weight: number, members: Members, candidates: readonly string[]): (number | null)[] {
  const placed = [...members.values()].reduce((sum, count) => sum + count, 0);
  return candidates.map((node) => {
    const held = members.get(node) ?? 0;
    return held > 0 && placed < COPIES ? null : 100 - weight * held;
  });
}
