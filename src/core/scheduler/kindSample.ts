import type { Lookalikes } from './lookalikes.ts';

const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function lowestBits(bits: number, count: number): number {
  let others = bits;
  for (let i = 0; i < count; i++) others &= others - 1;
  return bits ^ others;
}

/** The feasible nodes that a search finds, as in `sample`. It takes 32 nodes at a step, and asks about each kind once. */
export class KindSample {
  found = 0;
  examined = 0;
  /** The place of one found node of each kind. */
  examples: number[] = [];
  readonly #kinds: Lookalikes;
  readonly #fits: (place: number) => boolean;
  /** A bit for each node that was found. */
  readonly #chosen: Int32Array;
  /** By kind: the number of the last search that asked about it, negative if it did not fit. */
  readonly #verdicts: number[] = [];
  #search = 0;

  constructor(kinds: Lookalikes, fits: (place: number) => boolean) {
    this.#kinds = kinds;
    this.#fits = fits;
    this.#chosen = new Int32Array(kinds.words);
  }

  take(start: number, enough: number): void {
    const total = this.#kinds.kindAt.length;
    const chosen = this.#chosen;
    while (this.#verdicts.length < this.#kinds.ownScores.length) this.#verdicts.push(0);
    for (let word = 0; word < chosen.length; word++) chosen[word] = 0;
    this.#search++;
    this.examples = [];
    let found = 0;
    let examined = 0;
    while (examined < total && found < enough) {
      const place = (start + examined) % total;
      const first = place & 31;
      let span = Math.min(32 - first, total - place, total - examined);
      let fit = this.#fitAmong(place >> 5, (-1 >>> (32 - span)) << first);
      if (found + countBits(fit) >= enough) {
        fit = lowestBits(fit, enough - found);
        span = 32 - Math.clz32(fit) - first;
      }
      chosen[place >> 5]! |= fit;
      found += countBits(fit);
      examined += span;
    }
    // The last step may have looked past the end of the sample.
    while (this.examples.length > 0 && !this.#has(this.examples.at(-1)!)) this.examples.pop();
    this.found = found;
    this.examined = examined;
  }

  #has(place: number): boolean {
    return (this.#chosen[place >> 5]! & (1 << place)) !== 0;
  }

  /** Visits the place of each found node of a kind. */
  forEachOf(kind: number, visit: (place: number) => void): void {
    const { members, words } = this.#kinds;
    const chosen = this.#chosen;
    for (let word = 0; word < words; word++)
      for (let bits = members[kind * words + word]! & chosen[word]!; bits !== 0; bits &= bits - 1)
        visit((word << 5) + lowestBit(bits));
  }

  /** Those of a word's `bits` whose nodes fit. */
  #fitAmong(word: number, bits: number): number {
    const { kindAt, members, words } = this.#kinds;
    const verdicts = this.#verdicts;
    const search = this.#search;
    let fit = 0;
    for (let unseen = bits; unseen !== 0;) {
      const place = (word << 5) + lowestBit(unseen);
      const kind = kindAt[place]!;
      const alike = members[kind * words + word]!;
      unseen &= ~alike;
      let verdict = verdicts[kind]!;
      if (verdict !== search && verdict !== -search) {
        verdict = verdicts[kind] = this.#fits(place) ? search : -search;
        if (verdict > 0) this.examples.push(place);
      }
      fit |= alike & ~(verdict >> 31);
    }
    return fit & bits;
  }
}
