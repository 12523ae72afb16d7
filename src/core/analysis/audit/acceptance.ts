import type { Cluster } from '../../cluster/cluster.ts';
import { didYouMean } from '../../scenario/suggest.ts';
import type { NotJudged } from './finding.ts';
import type { AuditContext, Hit, Rule } from './rule.ts';

/** Followed by a rule's name. Its value is the reason. */
const ACCEPT = 'skewlab/accept-';

/** The reason that the workload, or another object concerned, gives for living with this hit. */
export function acceptanceOf(cluster: Cluster, rule: string, { workload, objects = [] }: Hit): string | undefined {
  const annotated = [
    workload,
    ...objects.map((ref) => cluster.objects.find(ref) ?? cluster.node(ref.slice('Node/'.length))?.node),
  ];
  return annotated.map((object) => object?.annotations.get(ACCEPT + rule)?.trim()).find(Boolean);
}

/** Annotations that were meant to accept something, and do not. */
export function faultyAcceptances({ placements }: AuditContext, rules: readonly Rule[]): NotJudged[] {
  const names = new Set(rules.map(({ name }) => name));
  return placements.flatMap(({ ref, annotations }) =>
    [...annotations]
      .filter(([key]) => key.startsWith(ACCEPT))
      .flatMap(([key, reason]) => {
        const rule = key.slice(ACCEPT.length);
        const fault = names.has(rule)
          ? reason.trim() === '' && 'it gives no reason.'
          : `there is no such rule.${didYouMean(rule, names)}`;
        return fault ? { object: ref, reason: `Its annotation ${key} accepts nothing: ${fault}` } : [];
      }),
  );
}
