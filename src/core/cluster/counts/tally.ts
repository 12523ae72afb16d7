import type { NodeInfo } from '../nodeInfo.ts';
import { grown, NO_DOMAIN, type Scope } from './topology.ts';

/** How many pods of some description each domain holds. */
export class Tally {
  readonly scope: Scope;
  total = 0;
  #counts: Int32Array = new Int32Array(0);
  #occupied = 0;
  /** How many domains hold each count above 0, so that the minimum needs no pass over the domains. */
  #domainsHolding: Int32Array = new Int32Array(8);
  /** No occupied domain holds fewer. */
  #floor = 1;

  constructor(scope: Scope) {
    this.scope = scope;
  }

  /** By domain. */
  get counts(): Int32Array {
    return (this.#counts = grown(this.#counts, this.scope.topology.names.length));
  }

  /** By slot. */
  get domainOf(): Int32Array {
    return this.scope.topology.domainOf;
  }

  /** The count of the emptiest domain that takes part. */
  get min(): number {
    if (this.#occupied === 0 || this.#occupied < this.scope.domainCount) return 0;
    while (this.#domainsHolding[this.#floor] === 0) this.#floor++;
    return this.#floor;
  }

  countAt({ slot }: NodeInfo): number {
    return this.counts[this.domainOf[slot]!]!;
  }

  /** Equal for nodes that have the same count, and will have until a pod comes to one of the two or leaves it. */
  traitOf({ slot }: NodeInfo): number {
    const { topology } = this.scope;
    const domain = topology.domainOf[slot]!;
    return topology.holdsOneNode(domain) ? -1 - this.counts[domain]! : domain;
  }

  add(slot: number, change: number): void {
    const domain = this.scope.countedIn[slot]!;
    if (domain === NO_DOMAIN) return;
    const { counts } = this;
    const before = counts[domain]!;
    const after = before + change;
    counts[domain] = after;
    this.total += change;
    if (before === 0) this.#occupied++;
    else this.#domainsHolding[before]!--;
    if (after === 0) this.#occupied--;
    else {
      this.#domainsHolding = grown(this.#domainsHolding, after + 1);
      this.#domainsHolding[after]!++;
      this.#floor = Math.min(this.#floor, after);
    }
  }
}

/** By slot. Working space, all 0 between uses. */
let netCounts: Int32Array = new Int32Array(0);

/** Bound pods that every tally counts alike. It is sparse, so the many that no pod asks about cost little. */
export class CountedPods {
  /** The slot of each pod that came, and `~slot` of each that left. Trials move pods so often that a map is too slow. */
  #moves: number[] = [];
  #tallies: Tally[] = [];
  #pods = 0;

  get isEmpty(): boolean {
    return this.#pods === 0;
  }

  add({ slot }: NodeInfo, change: 1 | -1): void {
    this.#pods += change;
    if (this.#moves.push(change > 0 ? slot : ~slot) > 4 * this.#pods + 32) this.#cancelOut();
    for (const tally of this.#tallies) tally.add(slot, change);
  }

  /** From now on the tally counts this group's pods. */
  feed(tally: Tally): void {
    this.#tallies.push(tally);
    if (this.#moves.length > this.#pods) this.#cancelOut();
    for (const slot of this.#moves) tally.add(slot, 1);
  }

  /** Leaves one move for each pod that is there now. */
  #cancelOut(): void {
    for (const move of this.#moves) {
      if (move >= netCounts.length) netCounts = grown(netCounts, move + 1);
      if (move < 0) netCounts[~move]!--;
      else netCounts[move]!++;
    }
    this.#moves = this.#moves.filter((move) => move >= 0 && netCounts[move]! > 0 && netCounts[move]!-- > 0);
  }

  dropTallies(): void {
    if (this.#tallies.length > 0) this.#tallies = [];
  }
}
