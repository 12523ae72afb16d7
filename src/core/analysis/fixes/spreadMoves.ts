import { podsOfWorkload } from '../../cluster/ownership.ts';
import { spreadOf } from '../../cluster/spread.ts';
import { isTemplateHash, withoutPrefix } from '../../kube/labels.ts';
import type { SpreadConstraint } from '../../kube/pod.ts';
import { selects } from '../../kube/selector.ts';
import { hashLabelOf } from '../../kube/workloads.ts';
import type { Written } from '../../kube/written.ts';
import { patch, when, type Move } from './move.ts';
import { ownSelector, specPath, type Subject } from './subject.ts';

interface Rule extends SpreadConstraint {
  readonly hard: boolean;
  /** The move that sets these fields on the rule. */
  set(title: string, fields: Written, more?: Pick<Move, 'caution' | 'family'>): Move;
}

const rulesOf = (subject: Subject): Rule[] =>
  subject.spec.spread.map((rule, index) => ({
    ...rule,
    hard: rule.whenUnsatisfiable === 'DoNotSchedule',
    set: (title, fields, { caution, family } = {}) => ({
      title: `${title} in ${subject.name}’s spread by ${withoutPrefix(rule.topologyKey)}`,
      caution,
      family: family && `${subject.ref} ${index} ${family}`,
      edit: patch(
        subject.ref,
        ...Object.entries(fields).map(
          ([field, value]) => [specPath(subject, 'topologySpreadConstraints', index, field), value] as const,
        ),
      ),
    }),
  }));

/** Which pods and domains a rule counts. These can cure both too much skew and too little room. */
function countingMoves(subject: Subject, rule: Rule): Move[] {
  const { cluster, ref, labels } = subject;
  const object = cluster.objects.find(ref);
  const hash = object?.kind === 'Deployment' ? hashLabelOf(object) : '';
  const labelSelector = ownSelector(subject);
  return [
    ...when(!selects(rule.selector, labels), () => rule.set('Select its own pods', { labelSelector })),
    ...(['nodeTaintsPolicy', 'nodeAffinityPolicy'] as const)
      .filter((policy) => rule[policy] === 'Ignore')
      .map((policy) => rule.set(`Set ${policy}: Honor`, { [policy]: 'Honor' })),
    ...when(hash !== '' && !rule.matchLabelKeys.includes(hash), () =>
      rule.set(`Add matchLabelKeys: [${hash}]`, {
        matchLabelKeys: [...rule.matchLabelKeys.filter((key) => !isTemplateHash(key)), hash],
      }),
    ),
  ];
}

export const tighteningMoves = (subject: Subject, key: string): Move[] =>
  rulesOf(subject)
    .filter(({ topologyKey }) => topologyKey === key)
    .flatMap((rule) => {
      const minDomains = spreadOf(subject.cluster, subject.ref, key)?.counts.length ?? 0;
      const hardening = { whenUnsatisfiable: 'DoNotSchedule' };
      const caution = 'A pod that cannot be spread will stay Pending.';
      return [
        ...countingMoves(subject, rule),
        ...when(!rule.hard, () => rule.set('Use DoNotSchedule', hardening, { caution, family: 'harder' })),
        ...when(minDomains > rule.minDomains, () =>
          rule.set(
            `${rule.hard ? 'Set' : 'Use DoNotSchedule with'} minDomains: ${minDomains}`,
            { ...hardening, minDomains },
            { caution: `With fewer than ${minDomains} domains, pods will stay Pending.`, family: 'harder' },
          ),
        ),
      ];
    });

export const looseningMoves = (subject: Subject): Move[] =>
  rulesOf(subject).flatMap((rule) => {
    const pods = podsOfWorkload(subject.cluster, subject.ref).length;
    const steps = [...new Set([1, 2, 3, 4, Math.ceil(pods / 4), Math.ceil(pods / 2)])].sort((a, b) => a - b);
    // A maxSkew that lets one domain hold every pod is no rule at all.
    const wider = steps.map((step) => rule.maxSkew + step).filter((maxSkew) => maxSkew < pods);
    const fewer = { family: 'minDomains', caution: 'It will no longer insist on so many domains.' };
    return [
      ...(selects(rule.selector, subject.labels) ? countingMoves(subject, rule) : []),
      ...when(rule.minDomains > 2, () =>
        rule.set(`Lower minDomains to ${rule.minDomains - 1}`, { minDomains: rule.minDomains - 1 }, fewer),
      ),
      ...when(rule.minDomains > 1, () => rule.set('Remove minDomains', { minDomains: undefined }, fewer)),
      ...wider.map((maxSkew) => rule.set(`Raise maxSkew to ${maxSkew}`, { maxSkew }, { family: 'maxSkew' })),
      ...when(rule.hard, () =>
        rule.set(
          'Use ScheduleAnyway',
          { whenUnsatisfiable: 'ScheduleAnyway', minDomains: undefined },
          { caution: 'The spread is then a preference, and no longer a promise.' },
        ),
      ),
    ];
  });
