import { createHash } from 'node:crypto';

/** Random choices that depend on the seed alone. */
export function diceFor(seed) {
  let throws = 0;
  const next = () => createHash('sha1').update(`${seed} ${throws++}`).digest().readUInt32BE() / 2 ** 32;
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  const chance = (share) => next() < share;
  const some = (items, most = items.length) =>
    items
      .map((item) => [next(), item])
      .sort(([a], [b]) => a - b)
      .slice(0, between(1, most))
      .map(([, item]) => item);
  return {
    between,
    chance,
    some,
    pick: (...items) => items[between(0, items.length - 1)],
    /** Undefined leaves a field out of the JSON. */
    maybe: (share, make) => (chance(share) ? make() : undefined),
    times: (low, high, make) => Array.from({ length: between(low, high) }, (_, index) => make(index)),
  };
}
