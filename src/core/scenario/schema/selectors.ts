import * as z from 'zod/mini';
import {
  NODE_OPERATORS,
  SET_OPERATORS,
  expressionsOf,
  selectorOf,
  type Expression,
  type NodeSelectorTerm,
  type Operator,
} from '../../kube/selector.ts';
import { isMapping, type Written } from '../../kube/written.ts';
import { shown } from '../values.ts';
import { fields, into, list, nonEmpty, oneOf, optional, scalar, text, type Fail, type Schema } from './fields.ts';
import { labelKey, labels, labelValue, subdomain } from './names.ts';

export function checkValues({ operator, values }: Expression, fail: Fail): void {
  if (operator === 'In' || operator === 'NotIn') {
    if (values.length === 0) fail(`needs at least one entry when the operator is ${operator}`, 'values');
  } else if (operator === 'Exists' || operator === 'DoesNotExist') {
    if (values.length > 0) fail(`must be left out when the operator is ${operator}`, 'values');
  } else if (values.length !== 1) fail(`needs exactly one entry when the operator is ${operator}`, 'values');
}

const expression = (operators: readonly Operator[], value: Schema<string>) =>
  into(fields({ key: labelKey, operator: oneOf(...operators), values: list(value) }), (read, fail): Expression => {
    checkValues(read, fail);
    return read;
  });

export const labelSelector = into(
  fields({ matchLabels: labels, matchExpressions: list(expression(SET_OPERATORS, labelValue)) }),
  ({ matchLabels, matchExpressions }) => selectorOf([...expressionsOf(matchLabels), ...matchExpressions]),
);

export const optionalSelector = optional(labelSelector);

const REQUIREMENT = /^(!?)\s*([^\s=!()]+)\s*(?:(==?|!=)\s*([^\s=!()]*)|\s(in|notin)\s*\(([^()]*)\))?$/;

function expressionInText(part: string, fail: Fail): Written {
  const [, not, key, sign, value, verb, values] = REQUIREMENT.exec(part.trim()) ?? [];
  if (!key || (not && (sign ?? verb)))
    return fail(`must be like app=web,tier!=back or app in (web,api), not ${shown(part)}`);
  if (!sign && !verb) return { key, operator: not ? 'DoesNotExist' : 'Exists' };
  const operator = sign === '!=' || verb === 'notin' ? 'NotIn' : 'In';
  return { key, operator, values: values?.split(',').map((each) => each.trim()) ?? [value] };
}

/** As kubectl's `-l` takes it, or a map of labels, or a whole label selector. */
export const kubectlSelector = z.pipe(
  scalar({ type: ['string', 'object'] }, (written, fail): unknown => {
    if (typeof written === 'string')
      return { matchExpressions: written.split(/,(?![^(]*\))/).map((part) => expressionInText(part, fail)) };
    if (!isMapping(written) || Object.keys(written).length === 0) return fail('must name labels, as in app=web');
    return 'matchLabels' in written || 'matchExpressions' in written ? written : { matchLabels: written };
  }),
  labelSelector,
);

const fieldExpression = into(
  fields({ key: oneOf('metadata.name'), operator: oneOf('In', 'NotIn'), values: list(subdomain) }),
  (read, fail) => (read.values.length === 1 ? read : fail('needs exactly one node name', 'values')),
);

const nodeTerm = (value: Schema<string>) =>
  into(
    fields({ matchExpressions: list(expression(NODE_OPERATORS, value)), matchFields: list(fieldExpression) }),
    (term): NodeSelectorTerm => ({ expressions: term.matchExpressions, fields: term.matchFields }),
  );

/** The API server does not check the values of a preference. */
export const preferredNodeTerm = nodeTerm(text);

export const requiredNodeTerms = into(
  fields({ nodeSelectorTerms: nonEmpty(nodeTerm(labelValue)) }),
  (read) => read.nodeSelectorTerms,
);
