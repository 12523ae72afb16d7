/** Orders by code unit, as Go does, so that no locale changes a run. */
export const compareText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

/** As `compareText`, but `n2` comes before `n10`. For display. */
export function compareNames(a: string, b: string): number {
  const padded = (name: string) => name.replace(/\d+/g, (digits) => digits.padStart(12, '0'));
  return compareText(padded(a), padded(b));
}

/** Mixes two 32-bit hashes into one. */
export function mixHash(a: number, b: number): number {
  let hash = Math.imul(a ^ Math.imul(b, 0x9e3779b1), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return mixHash(hash, text.length);
}

/**
 * Stands in for a random draw. It depends on the seed and on the things tied alone, so an edit to one
 * workload does not reshuffle the others.
 */
export function tieBreak(seed: number, ...names: readonly string[]): number {
  let hash = mixHash(seed, 0x5bd1e995);
  for (const name of names) hash = mixHash(hash, hashText(name));
  return hash;
}
