/** Helpers for values as the parser gives them, before any schema has vouched for their shape. */
export type Plain = Record<string, unknown>;
export type Path = readonly (string | number)[];

export const isPlain = (value: unknown): value is Plain =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function valueAt(value: unknown, ...path: Path): unknown {
  let current = value;
  for (const key of path) {
    if (typeof current !== 'object' || current === null || !Object.hasOwn(current, key)) return undefined;
    current = (current as Plain)[key];
  }
  return current;
}

export function textAt(value: unknown, ...path: Path): string {
  const found = valueAt(value, ...path);
  return typeof found === 'string' ? found : '';
}

/** Empty for anything but text, a number or a boolean. */
export const scalarText = (value: unknown): string =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean' ? String(value) : '';

export function listAt(value: unknown, ...path: Path): unknown[] {
  const found = valueAt(value, ...path);
  return Array.isArray(found) ? found : [];
}

export function plainAt(value: unknown, ...path: Path): Plain {
  const found = valueAt(value, ...path);
  return isPlain(found) ? found : {};
}

export const formatPath = (path: Path): string =>
  path
    .map((key, index) => (typeof key === 'number' || /[./]/.test(key) ? `[${key}]` : index ? `.${key}` : key))
    .join('');

/** A value as a message quotes it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 70 ? `${value.slice(0, 70)}…` : value);
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? 'a list' : isPlain(value) ? 'a map' : 'nothing';
}
