/** In order of first appearance. An item whose key is null is left out. */
export function groupBy<Item, Key = string>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key | null,
): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key === null) continue;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The first item with each key. */
export const firstOfEach = <Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Item[] =>
  Array.from(groupBy(items, keyOf).values(), ([first]) => first);
