/** A mapping as the text has it, before any default or check. */
export type Written = { readonly [field: string]: unknown };

export type Path = readonly (string | number)[];

export const isMapping = (value: unknown): value is Written =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Own fields only, so that a key such as `constructor` is only a key. */
export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, step) =>
      typeof value === 'object' && value !== null && Object.hasOwn(value, step) ? (value as Written)[step] : undefined,
    root,
  );
}

/** Empty for anything but a string, a number or a boolean. */
export const scalarText = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

export const textAt = (root: unknown, path: Path): string => scalarText(valueAt(root, path));

/** As `textAt`, but a number or a boolean is empty too. */
export function stringAt(root: unknown, path: Path): string {
  const value = valueAt(root, path);
  return typeof value === 'string' ? value : '';
}

export function listAt(root: unknown, path: Path): readonly unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : [];
}

export function mappingAt(root: unknown, path: Path): Written {
  const value = valueAt(root, path);
  return isMapping(value) ? value : {};
}

function replaced(root: unknown, [step, ...rest]: Path, value: unknown): unknown {
  if (step === undefined) return value;
  const child = replaced(valueAt(root, [step]), rest, value);
  const gone = child === undefined || (rest.length > 0 && Object.keys(child as object).length === 0);
  if (typeof step === 'number') return listAt(root, []).toSpliced(step, 1, ...(child === undefined ? [] : [child]));
  const { [step]: _before, ...others } = mappingAt(root, []);
  return gone ? others : { ...mappingAt(root, []), [step]: child };
}

/** A copy with one value set. Undefined deletes it, and with it the fields that this leaves empty. */
export function withValue<Root>(root: Root, path: Path, value: unknown): Root {
  return value === undefined && valueAt(root, path) === undefined ? root : (replaced(root, path, value) as Root);
}

/** Whatever the order of their keys. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => sameValue(valueAt(a, [key]), valueAt(b, [key])));
}

/** A copy in which `change` has had its say on each value, parents first. Undefined leaves a field out. */
export function mapValues(root: unknown, change: (value: unknown, path: Path) => unknown, path: Path = []): unknown {
  const value = change(root, path);
  if (Array.isArray(value)) return value.map((item, index) => mapValues(item, change, [...path, index]));
  if (!isMapping(value)) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, mapValues(item, change, [...path, key])]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}
