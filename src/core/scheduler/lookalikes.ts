import { grown } from '../cluster/counts/topology.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Trait } from './plugin.ts';

/** A step in a tree that has one level for each trait. */
interface Branch {
  kind: number;
  readonly next: Map<number, Branch>;
  /** The last lookup, since neighbouring nodes often have the same value. */
  lastValue: number;
  last: Branch | null;
}

const NO_KIND = -1;

const newBranch = (): Branch => ({ kind: NO_KIND, next: new Map(), lastValue: 0, last: null });

function descend(from: Branch, value: number): Branch {
  if (from.last && from.lastValue === value) return from.last;
  let branch = from.next.get(value);
  if (!branch) from.next.set(value, (branch = newBranch()));
  from.lastValue = value;
  return (from.last = branch);
}

/** Sorts a list of nodes into numbered kinds. Two are of one kind when they agree in their own score and every trait. */
export class Lookalikes {
  /** By kind. */
  readonly ownScores: number[] = [];
  /** By place in the list. */
  readonly kindAt: Int32Array;
  /** How many 32-bit words it takes to give each place a bit. */
  readonly words: number;
  /** For each kind in turn, that many words, in which the bits of its nodes are set. */
  members: Int32Array = new Int32Array(0);
  readonly #traits: readonly Trait[];
  readonly #root = newBranch();

  constructor(nodeCount: number, traits: readonly Trait[]) {
    this.kindAt = new Int32Array(nodeCount);
    this.words = (nodeCount + 31) >> 5;
    this.#traits = traits;
  }

  /** Files a node, for the first time or after a change. */
  file(place: number, info: NodeInfo, ownScore: number): void {
    const kind = this.#kindOf(info, ownScore);
    const { kindAt, members, words } = this;
    members[kindAt[place]! * words + (place >> 5)]! &= ~(1 << place);
    members[kind * words + (place >> 5)]! |= 1 << place;
    kindAt[place] = kind;
  }

  #kindOf(info: NodeInfo, ownScore: number): number {
    let branch = descend(this.#root, ownScore);
    for (let i = 0; i < this.#traits.length; i++) branch = descend(branch, this.#traits[i]!(info));
    if (branch.kind === NO_KIND) {
      branch.kind = this.ownScores.push(ownScore) - 1;
      this.members = grown(this.members, this.ownScores.length * this.words);
    }
    return branch.kind;
  }
}
