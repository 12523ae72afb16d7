import { domainNoun, withoutPrefix } from '../../../core/kube/labels.ts';
import { describeTaint, NOT_READY, UNREACHABLE } from '../../../core/kube/taints.ts';
import { formatClock } from '../../../core/kube/time.ts';
import type {
  AttemptReport,
  Bottleneck,
  RefusalGroup,
  ScoreTable,
} from '../../../core/scheduler/explain/attemptReport.ts';
import type { PreemptionReport } from '../../../core/scheduler/explain/preemptionReport.ts';
import type { NameSample } from '../../../core/scheduler/explain/spreadTables.ts';
import type { Cause } from '../../../core/scheduler/verdict.ts';
import type { Whereabouts } from '../../../core/simulation/queries/scheduler.ts';
import { listOf, plural, someOf } from '../../wording/amounts.ts';
import { longCause, missingLabels } from '../../wording/causes.ts';

export const namesOf = ({ count, names }: NameSample): string => someOf(names, count);

/** What to say of one node, and of several. */
function predicate(cause: Cause): readonly [one: string, many: string] {
  const is = (rest: string) => [`is ${rest}`, `are ${rest}`] as const;
  const has = (rest: string) => [`has ${rest}`, `have ${rest}`] as const;
  switch (cause.type) {
    case 'cordoned':
      return is('cordoned');
    case 'taint':
      if (cause.taint.key === UNREACHABLE) return is('unreachable');
      if (cause.taint.key === NOT_READY) return is('not Ready');
      return has(`a taint that the pod does not tolerate (${describeTaint(cause.taint)})`);
    case 'nodeAffinity': {
      const labels = missingLabels(cause.unmet);
      if (labels) return [`lacks ${labels}`, `lack ${labels}`];
      return [`does not match ${listOf(cause.unmet)}`, `do not match ${listOf(cause.unmet)}`];
    }
    case 'port':
      return has(`host port ${cause.port.port} taken`);
    case 'room': {
      const resources = cause.short.map(({ resource }) => (resource === 'cpu' ? 'CPU' : resource));
      return resources.includes('pods') ? is('full') : has(`too little ${listOf(resources)} free`);
    }
    case 'volume':
      if (cause.problem === 'noneFree') return has(`no free volume for ${cause.claim}`);
      return cause.problem === 'elsewhere' ? is('out of reach of its volume') : is(`unable to mount ${cause.claim}`);
    case 'attachLimit':
      return has(`no room for more disks (the limit is ${cause.limit})`);
    case 'missingLabel':
      return has(`no ${cause.key} label`);
    case 'skew':
      return [`would break its ${domainNoun(cause.key)} spread`, `would break its ${domainNoun(cause.key)} spread`];
    case 'affinity':
      return has(`no pod matching ${cause.selector || 'its affinity'} in the same ${domainNoun(cause.key)}`);
    case 'antiAffinity':
      return is(`ruled out by ${cause.theirs ? "another pod's" : 'its'} anti-affinity`);
    case 'haRule':
      return is("ruled out by TiDB's HA rule");
  }
}

function saidOf({ count, nodes: [first] }: RefusalGroup): string {
  if (!first) return '';
  const forms = first.reserved
    ? ['is held for a nominated pod', 'are held for nominated pods']
    : predicate(first.cause);
  return forms[count === 1 ? 0 : 1] ?? '';
}

const GROUPS_NAMED = 3;

function tally(groups: readonly RefusalGroup[]): string {
  const parts = groups
    .slice(0, GROUPS_NAMED)
    .map((group) => `${group.count === 1 ? group.nodes[0]?.name : plural(group.count, 'node')} ${saidOf(group)}`);
  const rest = groups.slice(GROUPS_NAMED).reduce((sum, { count }) => sum + count, 0);
  return listOf(rest > 0 ? [...parts, `${rest} ${rest === 1 ? 'fails' : 'fail'} for other reasons`] : parts);
}

const allOf = (count: number) => (count === 2 ? 'both' : `all ${count.toLocaleString('en')}`);

const onlyOpen = ({ open, maxSkew }: Bottleneck) =>
  `${namesOf(open)} ${open.count === 1 ? 'keeps' : 'keep'} the skew within ${maxSkew}`;

function whySkewed(bottleneck: Bottleneck, { spread }: AttemptReport): string {
  const { key, maxSkew, open, nodeCount, refusals } = bottleneck;
  const noun = domainNoun(key);
  if (open.count === 0) {
    const table = spread.find((candidate) => candidate.hard && candidate.key === key);
    return `It sees only ${plural(table?.domainCount ?? 0, noun)} and minDomains is ${table?.minDomains}, so the minimum counts as 0 and no ${noun} may hold more than ${maxSkew}.`;
  }
  const [group] = refusals;
  const their = open.count === 1 ? 'its' : 'their';
  if (!group || refusals.length > 1) return `Only ${onlyOpen(bottleneck)}, but there ${tally(refusals)}.`;
  const byNode = open.count === 1 ? 'it' : 'they';
  const subject = noun === 'node' ? byNode : nodeCount === 1 ? 'its one node' : `${allOf(nodeCount)} of ${their} nodes`;
  return `Only ${onlyOpen(bottleneck)}, and ${subject} ${saidOf(group)}.`;
}

function whyNowhere(attempt: AttemptReport): string {
  const { nodeCount, outright, ha, bottleneck, refusals, message } = attempt;
  if (nodeCount === 0) return 'The cluster has no nodes.';
  if (outright) return longCause(outright);
  if (ha?.domains.length) {
    const noun = domainNoun(ha.key);
    const name = ha.component === 'pd' ? 'PD' : 'TiKV';
    if (ha.rule === '2017')
      return `TiDB's HA rule of 2017 keeps the first three ${name} members on different nodes, and every node that fits already has one, so it waits for another node.`;
    return `TiDB's HA rule allows ${plural(ha.cap ?? 1, `${name} member`)} to a ${noun}, and every ${noun} that fits already has that many, so it waits for another ${noun}.`;
  }
  if (bottleneck) return whySkewed(bottleneck, attempt);
  const [group] = refusals;
  if (!group) return `No node fits: ${message}`;
  if (refusals.length > 1) return `No node fits: ${tally(refusals)}.`;
  return `No node fits: ${nodeCount === 1 ? 'the only node' : `${allOf(nodeCount)} nodes`} ${saidOf(group)}.`;
}

const MERITS = new Map([
  ['TaintToleration', 'has fewer taints that the pod would rather avoid'],
  ['NodeAffinity', "better matches the pod's preferred node affinity"],
  ['PodTopologySpread', 'has fewer pods like this one nearby'],
  ['InterPodAffinity', 'better suits the preferences between pods'],
  ['NodeResourcesFit', 'scores better for how full it is'],
  ['NodeResourcesBalancedAllocation', 'keeps CPU and memory more evenly used'],
]);

function whyWinner({ plugins, rows: [winner, runnerUp], tied }: ScoreTable, feasible: number): string {
  if (!winner || !runnerUp) return '';
  const among = tied === feasible ? `${allOf(feasible)} nodes that fit` : `${tied} of the ${feasible} nodes that fit`;
  if (tied > 1) return `${winner.node} won a draw: ${among} tied for the top score.`;
  const leads = winner.scores.map((score, index) => score - (runnerUp.scores[index] ?? 0));
  const merit = MERITS.get(plugins[leads.indexOf(Math.max(...leads))]?.name ?? '');
  return `${winner.node} scored highest of the ${feasible} nodes that fit, ahead of ${runnerUp.node} mainly because it ${merit}.`;
}

const DOMAINS_NAMED = 3;

function whyThere(
  node: string,
  { byNomination, scores, feasible, bottleneck, ha, nodeCount, refusals }: AttemptReport,
): string {
  if (byNomination) return `It was nominated for ${node}, and went there as soon as there was room.`;
  const narrowed = bottleneck ? `Only ${onlyOpen(bottleneck)}` : null;
  const barred = ha?.domains.filter(({ passes }) => !passes).map(({ name }) => name) ?? [];
  const byHaRule =
    barred.length > 0 && `TiDB's HA rule excluded ${someOf(barred.slice(0, DOMAINS_NAMED), barred.length)}`;
  if (scores) return [narrowed, byHaRule, whyWinner(scores, feasible.count)].filter(Boolean).join('. ');
  if (byHaRule) return `${node} was the only node that fitted and that TiDB's HA rule allowed.`;
  if (narrowed) return `${narrowed}, and ${node} was the only node that fitted.`;
  if (nodeCount === 1) return `${node} was the only node.`;
  return refusals.length > 0 ? `Only ${node} fits: ${tally(refusals)}.` : `${node} was the first node found to fit.`;
}

/** The one sentence that answers "why is this pod here?". */
export function leadFor(placement: Whereabouts): string {
  switch (placement.type) {
    case 'gated':
      return `The scheduler will not look at it until ${listOf(placement.gates)} ${placement.gates.length === 1 ? 'is' : 'are'} removed from its scheduling gates.`;
    case 'noScheduler':
      return `It asks for the scheduler ${placement.scheduler}, and none of that name runs here.`;
    case 'nodeMissing':
      return `It is bound to ${placement.node}, and there is no such node.`;
    case 'pending': {
      const { attempt, preemption, nominatedNode } = placement;
      if (preemption === 'awaitingVictims')
        return `It waits for pods of lower priority to leave ${nominatedNode}, where room is held for it.`;
      if (attempt.feasible.count === 0) return whyNowhere(attempt);
      return `It would fit on ${namesOf(attempt.feasible)} now, but nothing has prompted another try. The scheduler looks again within 5 minutes.`;
    }
    case 'scheduled':
      return whyThere(placement.node, placement.attempt);
    case 'drag':
    case 'text': {
      const how =
        placement.type === 'drag'
          ? `It was moved to ${placement.node} by hand`
          : `Its nodeName puts it on ${placement.node}`;
      const { length } = placement.broken;
      return `${how}, so the scheduler had no say, and it breaks ${length === 0 ? 'no rule' : plural(length, 'rule')} there.`;
    }
  }
}

const NODE_CHOICES: Record<PreemptionReport['decidedBy'], string> = {
  only: 'was the only node where evicting pods would help',
  brokenBudgets: 'was chosen because it breaks the fewest disruption budgets',
  topPriority: 'was chosen because its most important victim has the lowest priority',
  prioritySum: "was chosen because its victims' number and priorities add up to the least",
  victimCount: 'was chosen because it has the fewest victims',
  latestStart: 'was chosen because its victims started last',
  draw: 'won a draw among equally good nodes',
};

export const whyThatNode = ({ node, decidedBy }: PreemptionReport): string => `${node} ${NODE_CHOICES[decidedBy]}.`;

export const whyPreempted = ({ at, preemptor, node }: PreemptionReport, priority: number): string =>
  `It was preempted at ${formatClock(at)} to make room on ${node} for ${withoutPrefix(preemptor.key)}, whose priority of ${preemptor.priority} is above its ${priority}.`;
