import { isMapping, type Path } from '../kube/written.ts';

export const formatPath = (path: Path): string =>
  path
    .map((key, index) => (typeof key === 'number' || /[./]/.test(key) ? `[${key}]` : index ? `.${key}` : key))
    .join('');

/** A value as a message quotes it. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 70 ? `${value.slice(0, 70)}…` : value);
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  return Array.isArray(value) ? 'a list' : isMapping(value) ? 'a map' : 'nothing';
}
