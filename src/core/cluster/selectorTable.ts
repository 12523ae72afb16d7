import type { Labels } from '../kube/labels.ts';
import { selects, type Selector } from '../kube/selector.ts';

interface Selecting {
  readonly namespace: string;
  readonly selector: Selector | null;
}

/** Finds the objects that select some labels without asking each: one is filed under a label that it demands. */
export class SelectorTable<Item extends Selecting> {
  readonly #items: readonly Item[];
  readonly #shelves = new Map<string, number[]>();

  constructor(items: readonly Item[]) {
    this.#items = items;
    items.forEach((item, place) => {
      for (const name of this.#emptiestShelves(item)) {
        const shelf = this.#shelves.get(name);
        if (shelf) shelf.push(place);
        else this.#shelves.set(name, [place]);
      }
    });
  }

  /** In the order given. */
  selecting({ namespace, labels }: { namespace: string; labels: Labels }): Item[] {
    const places = [...(this.#shelves.get(namespace) ?? [])];
    for (const [key, value] of labels) places.push(...(this.#shelves.get(`${namespace} ${key}=${value}`) ?? []));
    return places
      .sort((a, b) => a - b)
      .map((place) => this.#items[place] as Item)
      .filter(({ selector }) => selects(selector, labels));
  }

  #emptiestShelves({ namespace, selector }: Item): string[] {
    const load = (names: string[]) => names.reduce((sum, name) => sum + (this.#shelves.get(name)?.length ?? 0), 0);
    const choices = (selector?.expressions ?? [])
      .filter(({ operator }) => operator === 'In')
      .map(({ key, values }) => [...new Set(values)].map((value) => `${namespace} ${key}=${value}`));
    return choices.sort((a, b) => load(a) - load(b))[0] ?? [namespace];
  }
}
