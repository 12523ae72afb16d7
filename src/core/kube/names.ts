import { groupBy } from './groupBy.ts';
import { parseRef, type Ref } from './meta.ts';

/** Names each of these objects as briefly as still tells it from the others: `web`, `prod/web`, or its whole reference. */
export function namerOf(refs: Iterable<Ref>): (ref: Ref) => string {
  const namesakes = groupBy(new Set(refs), (ref) => parseRef(ref).name);
  return (ref) => {
    const { namespace, name } = parseRef(ref);
    const others = namesakes.get(name)?.filter((other) => other !== ref) ?? [];
    if (others.length === 0) return name;
    return others.some((other) => parseRef(other).namespace === namespace) ? ref : `${namespace}/${name}`;
  };
}

/** `stem`, or else the first of `stem-2`, `stem-3`, ... that is free. */
export function freeName(stem: string, taken: Iterable<string>): string {
  const names = new Set(taken);
  let name = stem;
  for (let number = 2; names.has(name); number++) name = `${stem}-${number}`;
  return name;
}
