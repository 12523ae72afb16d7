import { PREFERRED, REQUIRED, type AffinityRules, type AffinityTerm, type SpreadConstraint } from '../../kube/pod.ts';
import type { Selector } from '../../kube/selector.ts';
import type { Taint, Toleration } from '../../kube/taints.ts';
import { stringAt } from '../../kube/written.ts';
import {
  choice,
  emptyAs,
  fields,
  filledText,
  forbidTwins,
  integer,
  into,
  list,
  oneOf,
  optional,
  or,
  seconds,
  section,
  withTraits,
  type Fail,
} from './fields.ts';
import { dnsLabel, labelKey, labelKeyOrEmpty, labelValue } from './names.ts';
import { optionalSelector, preferredNodeTerm, requiredNodeTerms } from './selectors.ts';

const weight = integer(1, 100);
const effect = oneOf('NoSchedule', 'PreferNoSchedule', 'NoExecute');

function needSelector(selector: Selector | undefined, keys: readonly string[], field: string, fail: Fail): void {
  if (!selector && keys.length > 0) fail('needs a labelSelector beside it', field);
}

const spreadConstraint = into(
  fields({
    maxSkew: integer(1),
    topologyKey: filledText,
    whenUnsatisfiable: oneOf('DoNotSchedule', 'ScheduleAnyway'),
    labelSelector: optionalSelector,
    matchLabelKeys: list(labelKey),
    minDomains: optional(integer(1)),
    nodeAffinityPolicy: or(oneOf('Honor', 'Ignore'), 'Honor'),
    nodeTaintsPolicy: or(oneOf('Honor', 'Ignore'), 'Ignore'),
  }),
  ({ labelSelector, minDomains, ...rule }, fail): SpreadConstraint => {
    if (minDomains !== undefined && rule.whenUnsatisfiable !== 'DoNotSchedule')
      fail('is allowed only with whenUnsatisfiable: DoNotSchedule', 'minDomains');
    needSelector(labelSelector, rule.matchLabelKeys, 'matchLabelKeys', fail);
    return { ...rule, selector: labelSelector ?? null, minDomains: minDomains ?? 1 };
  },
);

export const spreadConstraints = into(list(spreadConstraint), (rules, fail) => {
  forbidTwins(
    rules,
    (rule) => `${rule.topologyKey} ${rule.whenUnsatisfiable}`,
    (index) => fail('has the same topologyKey and whenUnsatisfiable as an earlier constraint', index),
  );
  return rules;
});

const affinityTerm = into(
  fields({
    topologyKey: labelKey,
    labelSelector: optionalSelector,
    namespaces: list(dnsLabel),
    namespaceSelector: optionalSelector,
    matchLabelKeys: list(labelKey),
    mismatchLabelKeys: list(labelKey),
  }),
  ({ labelSelector, namespaceSelector, ...term }, fail): AffinityTerm => {
    needSelector(labelSelector, term.matchLabelKeys, 'matchLabelKeys', fail);
    needSelector(labelSelector, term.mismatchLabelKeys, 'mismatchLabelKeys', fail);
    term.matchLabelKeys.forEach((key, index) => {
      if (term.mismatchLabelKeys.includes(key)) fail('is also in mismatchLabelKeys', 'matchLabelKeys', index);
    });
    return { ...term, selector: labelSelector ?? null, namespaceSelector: namespaceSelector ?? null };
  },
);

const NO_RULES: AffinityRules = { required: [], preferred: [] };

const podRules = optional(
  into(
    fields({
      [REQUIRED]: list(affinityTerm),
      [PREFERRED]: list(fields({ weight, podAffinityTerm: section(affinityTerm) })),
    }),
    (rules): AffinityRules => ({
      required: rules[REQUIRED],
      preferred: rules[PREFERRED].map((entry) => ({ weight: entry.weight, term: entry.podAffinityTerm })),
    }),
  ),
);

export const nodeAffinity = into(
  fields({
    [REQUIRED]: optional(requiredNodeTerms),
    [PREFERRED]: list(fields({ weight, preference: section(preferredNodeTerm) })),
  }),
  (rules) => ({
    requiredNodeAffinity: rules[REQUIRED] ?? null,
    preferredNodeAffinity: rules[PREFERRED].map((entry) => ({ weight: entry.weight, term: entry.preference })),
  }),
);

export const affinity = into(
  fields({ nodeAffinity: section(nodeAffinity), podAffinity: podRules, podAntiAffinity: podRules }),
  (read) => ({
    ...read.nodeAffinity,
    affinity: read.podAffinity ?? NO_RULES,
    antiAffinity: read.podAntiAffinity ?? NO_RULES,
  }),
);

export const tolerations = list(
  into(
    fields({
      key: or(labelKeyOrEmpty, ''),
      operator: choice('Equal', 'Exists'),
      value: or(labelValue, ''),
      effect: optional(emptyAs(undefined, optional(effect))),
      tolerationSeconds: optional(seconds(-(2 ** 63))),
    }),
    ({ key, operator, value, effect = null, tolerationSeconds = null }, fail): Toleration => {
      if (!key && operator !== 'Exists') fail('must be Exists when there is no key', 'operator');
      if (value && operator === 'Exists') fail('must be Equal when there is a value', 'operator');
      if (tolerationSeconds !== null && effect !== 'NoExecute')
        fail('must be NoExecute when tolerationSeconds is set', 'effect');
      return { key, operator, value, effect, lasts: tolerationSeconds };
    },
  ),
);

export const STARTUP_TAINT = /^(startup|ignore)-taint\.cluster-autoscaler\.kubernetes\.io\//;
const AUTOSCALER_TAINT = /^(startup|status|ignore)-taint\.cluster-autoscaler\.kubernetes\.io\//;

const nodeTaint = withTraits(fields({ key: labelKey, value: or(labelValue, ''), effect }, 'timeAdded'), {
  advise: (written, warn) => {
    if (AUTOSCALER_TAINT.test(stringAt(written, ['key'])))
      warn(
        'notSimulated',
        'The autoscaler’s startup and status taints are not simulated. A node group’s startup taints are gone when its nodes join, and any other counts like an ordinary taint.',
        'key',
      );
  },
});

export const taints = into(list(nodeTaint), (read, fail): Taint[] => {
  forbidTwins(
    read,
    (taint) => `${taint.key} ${taint.effect}`,
    (index) => fail('has the same key and effect as an earlier taint', index),
  );
  return read;
});
