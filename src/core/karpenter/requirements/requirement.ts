import { compareText } from '../../kube/order.ts';
import type { Expression } from '../../kube/selector.ts';

/** The values that one label may have: `values`, or with `complement` all others within the bounds. */
export interface Requirement {
  readonly complement: boolean;
  readonly values: ReadonlySet<string>;
  /** Inclusive, and infinite when there is none. Only a complement has bounds. */
  readonly lowest: number;
  readonly highest: number;
  /** How many different values the instance types must still offer. */
  readonly minValues: number;
}

export const ANY: Requirement = {
  complement: true,
  values: new Set(),
  lowest: -Infinity,
  highest: Infinity,
  minValues: 0,
};

export const oneOf = (values: Iterable<string>, minValues = 0): Requirement => ({
  complement: false,
  values: new Set(values),
  lowest: -Infinity,
  highest: Infinity,
  minValues,
});

export function requirementOf({ operator, values }: Omit<Expression, 'key'>, minValues = 0): Requirement {
  const open = { ...ANY, minValues };
  const bound = Number(values[0]);
  switch (operator) {
    case 'In':
      return oneOf(values, minValues);
    case 'DoesNotExist':
      return oneOf([], minValues);
    case 'NotIn':
      return { ...open, values: new Set(values) };
    case 'Exists':
      return open;
    case 'Gt':
      return { ...open, lowest: bound + 1 };
    case 'Gte':
      return { ...open, lowest: bound };
    case 'Lt':
      return { ...open, highest: bound - 1 };
    case 'Lte':
      return { ...open, highest: bound };
  }
}

const isBounded = ({ lowest, highest }: Requirement) => lowest !== -Infinity || highest !== Infinity;

export function allows(requirement: Requirement, value: string): boolean {
  if (requirement.values.has(value) === requirement.complement) return false;
  if (!isBounded(requirement)) return true;
  return /^[+-]?\d+$/.test(value) && Number(value) >= requirement.lowest && Number(value) <= requirement.highest;
}

/** Returns `a` itself when `b` takes nothing from a finite `a`, so that a caller can tell what changed. */
export function intersection(a: Requirement, b: Requirement): Requirement {
  const minValues = Math.max(a.minValues, b.minValues);
  if (!a.complement || !b.complement) {
    const [finite, other] = a.complement ? [b, a] : [a, b];
    const kept = [...finite.values].filter((value) => allows(other, value));
    return kept.length === finite.values.size && minValues === finite.minValues ? finite : oneOf(kept, minValues);
  }
  const range = { ...ANY, lowest: Math.max(a.lowest, b.lowest), highest: Math.min(a.highest, b.highest), minValues };
  if (range.lowest > range.highest) return oneOf([], minValues);
  return { ...range, values: new Set([...a.values, ...b.values].filter((value) => allows(range, value))) };
}

/** `NotIn` or `DoesNotExist`, which a missing label meets. */
export const isNegative = ({ complement, values }: Requirement): boolean => complement === values.size > 0;

/** They have a value in common, or a missing label meets both. */
export function overlaps(a: Requirement, b: Requirement): boolean {
  if (a.complement && b.complement) {
    if (Math.max(a.lowest, b.lowest) <= Math.min(a.highest, b.highest)) return true;
  } else {
    const other = a.complement ? a : b;
    for (const value of (a.complement ? b : a).values) if (allows(other, value)) return true;
  }
  return isNegative(a) && isNegative(b);
}

export function onlyValue({ complement, values }: Requirement): string | undefined {
  return !complement && values.size === 1 ? values.values().next().value : undefined;
}

/** Some allowed value, chosen by the number `draw`; undefined if there is none. */
export function anyValue(requirement: Requirement, draw: number): string | undefined {
  const { complement, values, lowest, highest } = requirement;
  if (!complement) return [...values].sort(compareText)[draw % values.size];
  let number = lowest === -Infinity ? Math.min(0, highest - values.size) : lowest;
  while (values.has(String(number))) number++;
  return number <= highest ? String(number) : undefined;
}

const LISTED_VALUES = 5;

/** As Karpenter prints it: `zone In [a b]`. */
export function describeRequirement(key: string, requirement: Requirement): string {
  const { complement, values, lowest, highest, minValues } = requirement;
  const listed = [...values].sort(compareText).slice(0, LISTED_VALUES);
  if (values.size > LISTED_VALUES) listed.push(`and ${values.size - LISTED_VALUES} others`);
  const [withValues, without] = complement ? ['NotIn', 'Exists'] : ['In', 'DoesNotExist'];
  return [
    key,
    values.size > 0 ? `${withValues} [${listed.join(' ')}]` : without,
    lowest !== -Infinity && `>=${lowest}`,
    highest !== Infinity && `<=${highest}`,
    minValues > 0 && `minValues ${minValues}`,
  ]
    .filter(Boolean)
    .join(' ');
}
