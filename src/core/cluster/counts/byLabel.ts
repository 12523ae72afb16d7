import type { Labels } from '../../kube/labels.ts';
import type { Expression } from '../../kube/selector.ts';

const NOTHING: ReadonlySet<never> = new Set();

/** Items filed under labels, so that matching labels with selectors never has to try every pair. */
export class ByLabel<Item> {
  readonly #byKey = new Map<string, Map<string, Set<Item>>>();

  get(key: string, value: string): ReadonlySet<Item> {
    return this.#byKey.get(key)?.get(value) ?? NOTHING;
  }

  add(key: string, value: string, item: Item): void {
    const byValue = this.#byKey.get(key) ?? new Map<string, Set<Item>>();
    this.#byKey.set(key, byValue.set(value, (byValue.get(value) ?? new Set<Item>()).add(item)));
  }

  delete(key: string, value: string, item: Item): void {
    const byValue = this.#byKey.get(key);
    const items = byValue?.get(value);
    if (items?.delete(item) && items.size === 0) byValue?.delete(value);
  }

  /** What is filed under any of these labels. */
  under(labels: Labels): Item[] {
    const found: Item[] = [];
    if (this.#byKey.size === 0) return found;
    for (const [key, value] of labels) for (const item of this.get(key, value)) found.push(item);
    return found;
  }

  /** The `In` expression with the fewest items filed under its values. */
  narrowest(expressions: readonly Expression[]): Expression | undefined {
    const filed = ({ key, values }: Expression) => values.reduce((sum, value) => sum + this.get(key, value).size, 0);
    return expressions.filter(({ operator }) => operator === 'In').sort((a, b) => filed(a) - filed(b))[0];
  }
}
