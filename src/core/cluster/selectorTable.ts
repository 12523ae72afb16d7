import type { Labels } from '../kube/labels.ts';
import { selects, type Selector } from '../kube/selector.ts';
import { BySelector } from './counts/byLabel.ts';

interface Selecting {
  readonly namespace: string;
  readonly selector: Selector | null;
}

/** Finds the objects that select some labels without asking each: one is filed under a label that it demands. */
export class SelectorTable<Item extends Selecting> {
  readonly #byNamespace = new Map<string, BySelector<{ readonly item: Item; readonly place: number }>>();

  constructor(items: readonly Item[]) {
    items.forEach((item, place) => {
      let filed = this.#byNamespace.get(item.namespace);
      if (!filed) this.#byNamespace.set(item.namespace, (filed = new BySelector()));
      filed.add({ item, place }, item.selector?.expressions);
    });
  }

  /** In the order given. */
  selecting({ namespace, labels }: { namespace: string; labels: Labels }): Item[] {
    return (this.#byNamespace.get(namespace)?.candidates(labels) ?? [])
      .filter(({ item }) => selects(item.selector, labels))
      .sort((a, b) => a.place - b.place)
      .map(({ item }) => item);
  }
}
