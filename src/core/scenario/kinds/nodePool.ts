import type { NodePool, PoolBudget } from '../../kube/capacity.ts';
import { HOSTNAME, NODE_POOL } from '../../kube/labels.ts';
import { POOL_OPERATORS } from '../../kube/selector.ts';
import { HOUR } from '../../kube/time.ts';
import {
  choice,
  duration,
  durationOrNever,
  fields,
  integer,
  into,
  list,
  notSimulated,
  oneOf,
  optional,
  or,
  scalar,
  section,
} from '../schema/fields.ts';
import { budgetSchedule, parsesInKarpenter } from '../schema/budgetSchedule.ts';
import { annotations, labelKey, labels, labelValue } from '../schema/names.ts';
import { taints } from '../schema/placement.ts';
import { resources } from '../schema/resources.ts';
import { checkValues } from '../schema/selectors.ts';
import { stringAt } from '../../kube/written.ts';
import { shown } from '../values.ts';
import { defineKind, objectOf } from './reader.ts';

const requirement = into(
  fields({
    key: labelKey,
    operator: oneOf(...POOL_OPERATORS),
    values: list(labelValue),
    minValues: optional(integer(1, 50)),
  }),
  ({ minValues = null, ...expression }, fail) => {
    const { key, operator, values } = expression;
    if (operator !== 'NotIn') checkValues(expression, fail);
    if (key === HOSTNAME || key === NODE_POOL) fail(`cannot be ${key}, which Karpenter sets itself`, 'key');
    if (/^[GL]t/.test(operator) && !/^\d+$/.test(values[0] ?? '0'))
      fail(`must be a whole number for ${operator}`, 'values', 0);
    if (operator === 'In' && values.length < (minValues ?? 0))
      fail('must not exceed the number of values', 'minValues');
    return { ...expression, minValues };
  },
);

const budgetNodes = scalar({ type: 'string' }, (value, fail) => {
  const text = typeof value === 'number' || typeof value === 'string' ? String(value) : '';
  if (!/^((100|\d{1,2})%|\d{1,9})$/.test(text)) fail(`must be a count or a percentage up to 100%, not ${shown(value)}`);
  return { value: Number.parseInt(text), percent: text.endsWith('%') };
});

const budget = into(
  fields({
    nodes: or(budgetNodes, '10%'),
    reasons: list(oneOf('Empty', 'Drifted', 'Underutilized')),
    schedule: optional(budgetSchedule),
    duration: optional(duration),
  }),
  ({ nodes, reasons, schedule, duration }, fail): PoolBudget => {
    if (schedule !== undefined && duration !== undefined)
      return { nodes, reasons, window: { schedule, duration, parses: parsesInKarpenter(schedule) } };
    if (schedule !== undefined || duration !== undefined) fail('needs both schedule and duration, or neither');
    return { nodes, reasons, window: null };
  },
);

export const nodePool = defineKind(
  { versions: ['karpenter.sh/v1', 'karpenter.sh/v1beta1'] },
  objectOf({
    spec: fields({
      weight: or(integer(0, 100), 0),
      limits: resources,
      replicas: notSimulated('A static NodePool’s replicas are not simulated: nodes are launched only for pods.'),
      template: section(
        fields({
          metadata: section(fields({ labels, annotations })),
          spec: section(
            fields(
              {
                requirements: list(requirement),
                nodeClassRef: optional(scalar({ type: 'object' }, (written) => written)),
                taints,
                startupTaints: taints,
                expireAfter: optional(durationOrNever),
                terminationGracePeriod: optional(duration),
                kubelet: notSimulated(
                  'kubelet settings are not simulated: write them in the pool’s node class, as v1 does.',
                ),
              },
              'resources',
            ),
          ),
        }),
      ),
      disruption: section(
        fields({
          consolidationPolicy: choice('WhenEmptyOrUnderutilized', 'WhenEmpty', 'WhenUnderutilized', 'Balanced'),
          consolidateAfter: or(durationOrNever, '0s'),
          expireAfter: optional(durationOrNever),
          budgets: or(list(budget), [{}]),
        }),
      ),
    }),
  }),
  ({ spec: { weight, limits, template, disruption } }, meta, { fail, warn }, written): NodePool => {
    if (stringAt(written, ['apiVersion']).endsWith('v1beta1'))
      warn('converted', `The v1beta1 NodePool ${meta.name} is read as its v1 equivalent.`, 'apiVersion');
    else if (disruption.consolidationPolicy === 'WhenUnderutilized')
      fail('is called WhenEmptyOrUnderutilized in v1', 'spec', 'disruption', 'consolidationPolicy');
    else if (disruption.expireAfter !== undefined)
      fail('belongs in spec.template.spec in v1', 'spec', 'disruption', 'expireAfter');
    const referred = (field: string) => stringAt(template.spec.nodeClassRef, [field]);
    if (disruption.consolidationPolicy === 'Balanced')
      warn(
        'notSimulated',
        'Balanced is a policy of Karpenter 1.14. It is simulated as WhenEmptyOrUnderutilized, which disrupts for smaller savings too.',
        'spec',
        'disruption',
        'consolidationPolicy',
      );
    if (
      disruption.budgets.length > 0 &&
      disruption.budgets.every(({ window, nodes }) => window?.parses && nodes.value > 0)
    )
      warn(
        'slip',
        `Outside its budgets’ schedules, the pool ${meta.name} may disrupt any number of nodes. To keep disruption to a window, give the other hours a budget of 0.`,
        'spec',
        'disruption',
        'budgets',
      );
    disruption.budgets.forEach(({ window }, index) => {
      if (window?.parses === false)
        warn(
          'slip',
          `Karpenter cannot parse the schedule ${shown(window.schedule)}, so the pool ${meta.name} allows no disruption at any time. It takes five fields, with weekdays from 0 (Sunday) to 6.`,
          'spec',
          'disruption',
          'budgets',
          index,
          'schedule',
        );
    });
    return {
      kind: 'NodePool',
      ...meta,
      weight,
      nodeClassRef: referred('name') ? { kind: referred('kind'), name: referred('name') } : null,
      limits,
      requirements: template.spec.requirements,
      nodeLabels: template.metadata.labels,
      nodeAnnotations: template.metadata.annotations,
      taints: template.spec.taints,
      startupTaints: template.spec.startupTaints,
      expireAfter: template.spec.expireAfter ?? disruption.expireAfter ?? 720 * HOUR,
      terminationGracePeriod: template.spec.terminationGracePeriod ?? null,
      consolidationPolicy: disruption.consolidationPolicy === 'WhenEmpty' ? 'WhenEmpty' : 'WhenEmptyOrUnderutilized',
      consolidateAfter: disruption.consolidateAfter,
      budgets: disruption.budgets,
    };
  },
);
