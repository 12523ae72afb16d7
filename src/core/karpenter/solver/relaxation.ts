import { tolerationOf } from '../../cluster/admission/tolerations.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { describeExpression, type NodeSelectorTerm } from '../../kube/selector.ts';
import { heaviest } from '../requirements/podRequirements.ts';

export interface Dropped {
  readonly kind: 'requiredTerm' | 'podAffinity' | 'podAntiAffinity' | 'nodeAffinity' | 'spread' | 'preferNoSchedule';
  /** The term's expressions, or the rule's topology key. */
  readonly subject: string;
}

const SOFT_TAINT_TOLERATION = tolerationOf('', 'PreferNoSchedule');

const without = <Item>(items: readonly Item[], item: Item) => items.toSpliced(items.indexOf(item), 1);
const describeTerm = ({ expressions }: NodeSelectorTerm) => expressions.map(describeExpression).join(', ');

/** The spec less the next thing that Karpenter gives up; null when nothing is left. */
export function relax(spec: PodSpec): { spec: PodSpec; dropped: Dropped } | null {
  const step = (kind: Dropped['kind'], subject: string, change: Partial<PodSpec>) => ({
    spec: { ...spec, ...change },
    dropped: { kind, subject },
  });
  const [first, ...others] = spec.requiredNodeAffinity ?? [];
  if (first && others.length > 0) return step('requiredTerm', describeTerm(first), { requiredNodeAffinity: others });
  for (const [field, kind] of [
    ['affinity', 'podAffinity'],
    ['antiAffinity', 'podAntiAffinity'],
  ] as const) {
    const { required, preferred } = spec[field];
    const wish = heaviest(preferred);
    if (wish) return step(kind, wish.term.topologyKey, { [field]: { required, preferred: without(preferred, wish) } });
  }
  const wish = heaviest(spec.preferredNodeAffinity);
  if (wish)
    return step('nodeAffinity', describeTerm(wish.term), {
      preferredNodeAffinity: without(spec.preferredNodeAffinity, wish),
    });
  const soft = spec.spread.find(({ whenUnsatisfiable }) => whenUnsatisfiable === 'ScheduleAnyway');
  if (soft) return step('spread', soft.topologyKey, { spread: without(spec.spread, soft) });
  if (spec.tolerations.includes(SOFT_TAINT_TOLERATION)) return null;
  return step('preferNoSchedule', '', { tolerations: [...spec.tolerations, SOFT_TAINT_TOLERATION] });
}

/** For `preference-policy: Ignore`. */
export const withoutPreferences = (spec: PodSpec): PodSpec => ({
  ...spec,
  preferredNodeAffinity: [],
  affinity: { required: spec.affinity.required, preferred: [] },
  antiAffinity: { required: spec.antiAffinity.required, preferred: [] },
  spread: spec.spread.filter(({ whenUnsatisfiable }) => whenUnsatisfiable === 'DoNotSchedule'),
});

export const hasPreferences = ({ preferredNodeAffinity, affinity, antiAffinity, spread }: PodSpec): boolean =>
  preferredNodeAffinity.length + affinity.preferred.length + antiAffinity.preferred.length > 0 ||
  spread.some(({ whenUnsatisfiable }) => whenUnsatisfiable === 'ScheduleAnyway');
