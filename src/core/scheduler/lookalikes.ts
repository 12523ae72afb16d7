import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Trait } from './plugin.ts';

/** A step in a tree that has one level for each trait. */
interface Branch {
  kind: number;
  readonly next: Map<number, Branch>;
}

const NO_KIND = -1;

function descend({ next }: Branch, value: number): Branch {
  let branch = next.get(value);
  if (!branch) next.set(value, (branch = { kind: NO_KIND, next: new Map() }));
  return branch;
}

/** Numbers the kinds of node. Two are of one kind when they agree in their own score and in every trait. */
export class Lookalikes {
  /** By kind. */
  readonly ownScores: number[] = [];
  readonly #traits: readonly Trait[];
  readonly #root: Branch = { kind: NO_KIND, next: new Map() };

  constructor(traits: readonly Trait[]) {
    this.#traits = traits;
  }

  kindOf(info: NodeInfo, ownScore: number): number {
    let branch = descend(this.#root, ownScore);
    for (const trait of this.#traits) branch = descend(branch, trait(info));
    if (branch.kind === NO_KIND) branch.kind = this.ownScores.push(ownScore) - 1;
    return branch.kind;
  }
}
