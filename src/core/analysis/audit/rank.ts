import { groupBy } from '../../kube/groupBy.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import { compareNames } from '../../kube/order.ts';
import { SEVERITIES, type Severity } from '../../kube/severity.ts';
import { dependenceOf, priorityOf, type Dependence } from '../dependence.ts';
import type { Finding, FindingInstance, Showing } from './finding.ts';
import { TRIGGERS, type Hit } from './rule.ts';

/** A hit, weighed by how much depends on its workload. */
export interface Ranked {
  readonly rule: string;
  readonly hit: Hit;
  readonly object: Ref;
  readonly severity: Severity;
  readonly dependence: Dependence | null;
}

export function weigh(rule: string, hit: Hit): Ranked {
  const { workload, objects = [], takesDown } = hit;
  const dependence = workload && dependenceOf(workload);
  const rank = SEVERITIES.indexOf(hit.severity) - Number(Boolean(takesDown && dependence?.raises));
  const severity = workload && priorityOf(workload) < 0 ? 'low' : (SEVERITIES[rank] ?? 'critical');
  return { rule, hit, object: workload?.ref ?? objects[0] ?? '', severity, dependence };
}

const worstFirst = (a: Ranked, b: Ranked) =>
  SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
  (b.dependence?.weight ?? 0) - (a.dependence?.weight ?? 0) ||
  TRIGGERS.indexOf(a.hit.trigger) - TRIGGERS.indexOf(b.hit.trigger) ||
  (b.hit.workload?.wanted ?? 0) - (a.hit.workload?.wanted ?? 0) ||
  compareNames(a.object, b.object);

const idOf = ({ rule, severity, hit }: Ranked): string => [rule, severity, hit.cause].filter(Boolean).join('/');

/** One finding for each cause, worst first. */
export function findingsOf(ranked: readonly Ranked[], showingOf: (hit: Hit) => Showing): Finding[] {
  const instanceOf = ({ object, hit, dependence }: Ranked): FindingInstance => ({
    object,
    name: hit.workload?.name ?? parseRef(object).name,
    why: [hit.why, dependence?.words].filter(Boolean).join(' '),
    nodes: hit.nodes,
    run: showingOf(hit),
  });
  return Array.from(groupBy(ranked.toSorted(worstFirst), idOf), ([id, [worst, ...rest]]) => {
    const [all, first] = [[worst, ...rest], instanceOf(worst)];
    return {
      id,
      rule: worst.rule,
      severity: worst.severity,
      title: rest.length === 0 ? worst.hit.title : worst.hit.titleOfMany(all.length),
      objects: [...new Set([...all.map(({ object }) => object), ...all.flatMap(({ hit }) => hit.objects ?? [])])],
      why: [first.why, worst.hit.background].filter(Boolean).join(' '),
      fix: worst.hit.fix,
      instances: [first, ...rest.map(instanceOf)],
    };
  });
}
