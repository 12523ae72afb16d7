import type { Labels } from './labels.ts';
import { compareText } from './order.ts';

export const SET_OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist'] as const;
export const NODE_OPERATORS = [...SET_OPERATORS, 'Gt', 'Lt'] as const;
export const POOL_OPERATORS = [...NODE_OPERATORS, 'Gte', 'Lte'] as const;
export type Operator = (typeof POOL_OPERATORS)[number];

export interface Expression {
  readonly key: string;
  readonly operator: Operator;
  readonly values: readonly string[];
}

/** A label selector, with `matchLabels` turned into `In`. A missing selector is null, which is not the empty one. */
export interface Selector {
  readonly expressions: readonly Expression[];
  /** Equal for equal selectors, and readable: `app=web,tier notin (back)`. */
  readonly id: string;
}

export interface NodeSelectorTerm {
  readonly expressions: readonly Expression[];
  /** `matchFields`, whose only key is `metadata.name`. */
  readonly fields: readonly Expression[];
}

export function describeExpression({ key, operator, values }: Expression): string {
  if (operator === 'Exists') return key;
  if (operator === 'DoesNotExist') return `!${key}`;
  if (operator === 'In' && values.length === 1) return `${key}=${values[0]}`;
  return `${key} ${operator.toLowerCase()} (${[...values].sort(compareText).join(',')})`;
}

export function selectorOf(expressions: readonly Expression[]): Selector {
  return { expressions, id: [...new Set(expressions.map(describeExpression))].sort(compareText).join(',') };
}

export const expressionsOf = (labels: Labels): Expression[] =>
  [...labels].map(([key, value]) => ({ key, operator: 'In', values: [value] }));

const asInteger = (text: string | undefined) => (text !== undefined && /^[+-]?\d+$/.test(text) ? Number(text) : NaN);

export function satisfies({ operator, values }: Expression, value: string | undefined): boolean {
  switch (operator) {
    case 'In':
      return value !== undefined && values.includes(value);
    case 'NotIn':
      return value === undefined || !values.includes(value);
    case 'Exists':
      return value !== undefined;
    case 'DoesNotExist':
      return value === undefined;
    case 'Gt':
      return asInteger(value) > asInteger(values[0]);
    case 'Lt':
      return asInteger(value) < asInteger(values[0]);
    case 'Gte':
      return asInteger(value) >= asInteger(values[0]);
    case 'Lte':
      return asInteger(value) <= asInteger(values[0]);
  }
}

function satisfiesAll(expressions: readonly Expression[], labels: Labels): boolean {
  for (const expression of expressions) if (!satisfies(expression, labels.get(expression.key))) return false;
  return true;
}

/** A missing selector matches nothing, and an empty one everything. */
export const selects = (selector: Selector | null, labels: Labels): boolean =>
  selector !== null && satisfiesAll(selector.expressions, labels);

export function hasLabels(labels: Labels, wanted: Labels): boolean {
  for (const [key, value] of wanted) if (labels.get(key) !== value) return false;
  return true;
}

/** An empty term matches no node. */
export function termMatchesNode(
  { expressions, fields }: NodeSelectorTerm,
  node: { name: string; labels: Labels },
): boolean {
  return (
    expressions.length + fields.length > 0 &&
    satisfiesAll(expressions, node.labels) &&
    fields.every((field) => satisfies(field, node.name))
  );
}
