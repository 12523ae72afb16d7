import type { ClusterIndex } from '../cluster.ts';
import type { Pod } from '../pod.ts';

export const nominationOf = (pod: Pod | undefined): string | null => (pod?.node === null ? pod.nominatedNode : null);

/** The Pending pods that wait for room which a preemption is making for them. */
export class Nominations implements ClusterIndex {
  readonly #byNode = new Map<string, Pod[]>();

  get isEmpty(): boolean {
    return this.#byNode.size === 0;
  }

  on(node: string): readonly Pod[] {
    return this.#byNode.get(node) ?? [];
  }

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    const from = nominationOf(before);
    const to = nominationOf(after);
    if (from !== null) {
      const others = this.on(from).filter((pod) => pod !== before);
      if (others.length > 0) this.#byNode.set(from, others);
      else this.#byNode.delete(from);
    }
    if (after && to !== null)
      this.#byNode.set(
        to,
        [...this.on(to), after].sort((a, b) => a.serial - b.serial),
      );
  }
}
