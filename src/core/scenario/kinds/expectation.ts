import { BOUNDS, type Expectation } from '../../kube/expectation.ts';
import {
  amount,
  count,
  duration,
  fields,
  integer,
  into,
  optional,
  or,
  readDuration,
  scalar,
} from '../schema/fields.ts';
import { labelKey } from '../schema/names.ts';
import { workload } from './events.ts';

const when = scalar({ type: 'string' }, (value, fail) =>
  value === 'always' || value === 'end'
    ? value
    : readDuration(value, () => fail('must be always, end, or a time such as 10m')),
);

export const expectation = into(
  fields({
    skewAtMost: optional(count),
    domainsAtLeast: optional(count),
    readyAtLeast: optional(count),
    pendingAtMost: optional(count),
    nodesAtMost: optional(count),
    costAtMost: optional(amount),
    workload: optional(workload),
    key: optional(labelKey),
    when: or(when, 'end'),
    from: optional(duration),
    seeds: or(integer(1, 10_000), 1),
  }),
  ({ workload = null, key = null, when, from = null, seeds, ...bounds }, fail): Expectation => {
    const [bound, second] = BOUNDS.filter((name) => bounds[name] !== undefined);
    if (!bound || second) return fail(`needs exactly one of ${BOUNDS.join(', ')}`);
    if (!workload && (bound === 'skewAtMost' || bound === 'domainsAtLeast'))
      fail(`is required with ${bound}`, 'workload');
    return { bound, value: bounds[bound] ?? 0, workload, key, when, from, seeds };
  },
);
