import { createContext, use, type ReactNode } from 'react';
import { valueAt, withValue, type Path, type Written } from '../../../core/kube/written.ts';

interface Scope {
  readonly value: unknown;
  readonly set: (path: Path, value: unknown) => void;
}

const ScopeContext = createContext<Scope>({ value: undefined, set: () => {} });

/** A field's name, or several for one that lies deeper. */
export type At = string | Path;

const pathOf = (at: At): Path => (typeof at === 'string' ? [at] : at);

/** The object that the fields within edit, as it will be written. What they do not show, they leave alone. */
export function Draft({
  value,
  onChange,
  children,
}: {
  value: Written;
  onChange: (value: Written) => void;
  children: ReactNode;
}) {
  const set = (path: Path, next: unknown) => onChange(withValue(value, path, next));
  return <ScopeContext value={{ value, set }}>{children}</ScopeContext>;
}

/** Undefined deletes the field, so that its default applies. */
export function useField(at: At): [value: unknown, set: (value: unknown) => void] {
  const { value, set } = use(ScopeContext);
  return [valueAt(value, pathOf(at)), (next) => set(pathOf(at), next)];
}

/** Makes the fields within relative to a part of the draft. */
export function Within({ at, children }: { at: At; children: ReactNode }) {
  const { value, set } = use(ScopeContext);
  const scope: Scope = { value: valueAt(value, pathOf(at)), set: (path, next) => set([...pathOf(at), ...path], next) };
  return <ScopeContext value={scope}>{children}</ScopeContext>;
}
