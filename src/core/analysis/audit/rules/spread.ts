import { sum } from 'd3-array';
import { spreadOf } from '../../../cluster/spread.ts';
import { domainNoun, hashLabelIn, HOSTNAME, isTemplateHash } from '../../../kube/labels.ts';
import type { SpreadConstraint } from '../../../kube/pod.ts';
import { selects } from '../../../kube/selector.ts';
import { spreadOfWorkload } from '../../../scheduler/explain/spreadNow.ts';
import { restartMoves } from '../../fixes/disruptionMoves.ts';
import { tighteningMoves } from '../../fixes/spreadMoves.ts';
import { nodeShares, nodesOf, zoneShares, type Placement } from '../../placement.ts';
import { possessive } from '../../words.ts';
import { spreadMove } from '../moves.ts';
import { placesOf } from '../places.ts';
import type { AuditContext, Hit, Rule } from '../rule.ts';

const COUNTS_SHOWN = 6;

/** What keeps a rule from counting the workload's own pods, if anything. */
function faultOf(context: AuditContext, { labels }: Placement, rule: SpreadConstraint): string | null {
  const { selector, matchLabelKeys, topologyKey } = rule;
  const hasOwnKeys = matchLabelKeys.some((key) => labels.has(key) || key.endsWith('-hash'));
  if (!selector || (selector.id === '' && !hasOwnKeys)) return 'has no labels to select';
  const ownLabels = { ...selector, expressions: selector.expressions.filter(({ key }) => !isTemplateHash(key)) };
  if (!selects(ownLabels, labels)) return `selects ${selector.id}, which its pods do not carry`;
  // A hard rule on a key that no node has leaves its pods Pending, which is another finding.
  const isLabelled = (key: string) => key === HOSTNAME || placesOf(context).some((place) => place.labels.has(key));
  return rule.whenUnsatisfiable === 'ScheduleAnyway' && !isLabelled(topologyKey)
    ? `names ${topologyKey}, a label that no node has`
    : null;
}

export const spreadSelectsNothing: Rule = {
  name: 'spread-selects-nothing',
  summary: 'A spread rule does not count the workload’s own pods, so it spreads nothing.',
  find: (context) =>
    context.services.flatMap((workload): Hit | [] => {
      const { name, spec, ready, wanted } = workload;
      const rule = spec.spread.find((each) => faultOf(context, workload, each));
      if (!rule) return [];
      return {
        workload,
        severity: wanted > 1 ? 'medium' : 'low',
        trigger: 'routine',
        title: `${possessive(name)} spread rule spreads nothing`,
        titleOfMany: (count) => `Spread rules of ${count} workloads spread nothing`,
        why: `${possessive(name)} spread by ${domainNoun(rule.topologyKey)} ${faultOf(context, workload, rule)}, so it counts 0 of its ${wanted} pods and allows any placement.`,
        fix: 'Give the rule the workload’s own selector, and a topology key that the nodes carry.',
        nodes: nodesOf(ready),
        moves: (subjects) => subjects.flatMap((subject) => tighteningMoves(subject, rule.topologyKey)),
      };
    }),
};

/** Fullest first, over the domains that its pods can use. Null if the rule holds. */
function brokenCounts({ cluster }: AuditContext, { ref }: Placement, rule: SpreadConstraint): readonly number[] | null {
  const { topologyKey, maxSkew, whenUnsatisfiable } = rule;
  // A preference by node gives way to every other score, so one pod too many is its ordinary state.
  const allowed = maxSkew + Number(topologyKey === HOSTNAME && whenUnsatisfiable === 'ScheduleAnyway');
  const own = spreadOf(cluster, ref, topologyKey);
  if (!own || own.skew <= allowed) return null;
  // The selector may take in other workloads' pods, which can even the count out.
  const counts = (spreadOfWorkload(cluster, ref, topologyKey)?.domains ?? [])
    .map(({ count }) => count)
    .sort((a, b) => b - a);
  if (sum(counts) <= sum(own.counts)) return own.counts;
  const usable = counts.slice(0, own.counts.length);
  return (usable[0] ?? 0) - (usable.at(-1) ?? 0) > allowed ? usable : null;
}

export const spreadBroken: Rule = {
  name: 'spread-broken',
  summary: 'A workload’s pods are more skewed now than its spread rule allows.',
  find: (context) =>
    context.services.flatMap((workload) => {
      const { name, spec, ready, wanted } = workload;
      const shares = [nodeShares(workload), context.zones.length > 1 ? zoneShares(context.cluster, workload) : []];
      // Missing pods, and pods that are all in one place, have findings of their own.
      if (ready.length < wanted || shares.some(({ length }) => length === 1)) return [];
      const hits = spec.spread.flatMap((rule): Hit | [] => {
        const counts = !faultOf(context, workload, rule) && brokenCounts(context, workload, rule);
        if (!counts) return [];
        const [noun, isHard] = [domainNoun(rule.topologyKey), rule.whenUnsatisfiable === 'DoNotSchedule'];
        const [most = 0, least = 0] = [counts[0], counts.at(-1)];
        const shown = counts.length > COUNTS_SHOWN ? `from ${least} to ${most}` : counts.join('/');
        return {
          workload,
          severity: isHard || (noun !== 'node' && most - least > rule.maxSkew + 1) ? 'medium' : 'low',
          trigger: 'now',
          title: `${possessive(name)} spread by ${noun} is broken`,
          titleOfMany: (count) => `Spread rules of ${count} workloads are broken`,
          why: `${name} has ${shown} pods by ${noun}, a skew of ${most} − ${least} = ${most - least}, above its maxSkew of ${rule.maxSkew}. Nothing moves a pod that is running.`,
          fix: `Restart it to even it out. DoNotSchedule with matchLabelKeys: [${hashLabelIn(ready[0]?.labels ?? workload.labels)}] keeps rollouts from skewing it.`,
          nodes: nodesOf(ready),
          moves: (subjects) =>
            subjects.flatMap((subject) => [spreadMove(subject, rule.topologyKey), ...restartMoves(subject)]),
        };
      });
      return hits.slice(0, 1);
    }),
};
