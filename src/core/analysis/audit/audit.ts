import type { Cluster } from '../../cluster/cluster.ts';
import { zoneOf } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import { isServerless } from '../../kube/node.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { isAtLeast } from '../../kube/severity.ts';
import { formatClock, MINUTE, SECOND, type Millis } from '../../kube/time.ts';
import { isStarterGroup } from '../../scenario/import/starterGroups.ts';
import type { Checkpoint } from '../../simulation/simulation.ts';
import { isReplicated, placementsOf, zonesOf, type Placement } from '../placement.ts';
import { eventsUpTo, forkOf, settle } from '../settle.ts';
import { sharedRun } from '../sharedRuns.ts';
import { counted } from '../words.ts';
import { acceptanceOf, faultyAcceptances } from './acceptance.ts';
import type { Accepted, Audit, Known, NotJudged, Showing } from './finding.ts';
import { findingsOf, weigh, type Ranked } from './rank.ts';
import type { AuditContext, Hit } from './rule.ts';
import { RULES } from './rules.ts';

export interface AuditScope {
  /** The moment to judge, or the first after it at which the pods have settled. By default 0. */
  readonly at?: Millis;
  /** An earlier audit's verdicts, which are left out unless they have got worse. */
  readonly baseline?: readonly Known[];
}

const UNJUDGED_KINDS: Partial<Record<string, string>> = {
  DaemonSet: 'A DaemonSet goes with its nodes, so it is judged only for pods that are not running.',
  Job: 'A Job runs to its end, so it is judged only for its budgets.',
  Pod: 'Nothing makes a bare pod again, so it is judged only for its budgets and for not running.',
};

/** Whatever a rule does to the cluster happens then, so that the events read well in the text. */
const startAfter = (now: Millis) => (Math.floor(now / (10 * SECOND)) + 1) * 10 * SECOND;

/** Live pods that came without their nodes are given some, whose zones say nothing of the real ones. */
const hasMadeUpZones = ({ objects }: Scenario): boolean =>
  objects.some((object) => object.kind === 'NodeGroup' && isStarterGroup(object)) &&
  objects.some(({ kind, live }) => kind === 'Pod' && live) &&
  !objects.some(({ kind, live }) => kind === 'Node' && live);

const runsServerless = (cluster: Cluster, { pods }: Placement): boolean =>
  pods.some(({ node }) => {
    const info = cluster.node(node);
    return info !== undefined && isServerless(info.node);
  });

export function contextOf(written: Scenario, at: Millis, skip: AuditContext['skip'] = () => {}): AuditContext {
  const scenario = eventsUpTo(written, at);
  const simulation = settle(sharedRun(scenario, at, at));
  const { cluster } = simulation;
  const placements = placementsOf(cluster);
  const start = startAfter(cluster.now);
  let checkpoint: Checkpoint | undefined;
  return {
    simulation,
    cluster,
    placements,
    services: placements.filter(
      (placement) => isReplicated(placement) && placement.wanted > 0 && !runsServerless(cluster, placement),
    ),
    zones: hasMadeUpZones(scenario) ? [] : zonesOf(cluster),
    skip,
    fork(actions) {
      checkpoint ??= simulation.checkpoint();
      const events = actions.map((action) => ({ at: start, action }));
      return forkOf(scenario, checkpoint, events).runUntil(start);
    },
  };
}

function skipWhatNoRuleJudges(scenario: Scenario, at: Millis, context: AuditContext): void {
  const { cluster, placements, zones, skip } = context;
  const whole = `Scenario/${scenario.name}`;
  if (cluster.objects.all('NodeGroup').some(isStarterGroup))
    skip(whole, 'The nodes are a starter cluster’s, so your own cluster’s room, zones and placement were not judged.');
  for (const placement of placements) {
    const { ref, kind, wanted } = placement;
    const reason = UNJUDGED_KINDS[kind] ?? (wanted === 0 && 'It is scaled to 0.');
    if (reason) skip(ref, reason);
    else if (runsServerless(cluster, placement))
      skip(ref, 'It runs on Fargate or a virtual node, so it is judged only for its budgets and for not running.');
  }
  const later = scenario.events.filter((event) => event.at > at).length;
  if (later > 0) skip(whole, `The scenario’s ${counted(later, 'event')} after ${formatClock(at)} did not play.`);
  if (context.placements.length === 0) skip(whole, 'The input holds no workload or pod.');
  if (zones.length === 0) skip(whole, 'No node’s zone is known, so no zone’s loss was tried.');
  else
    for (const { node } of cluster.nodes)
      if (!zoneOf(node.labels)) skip(refOf(node), 'It has no zone label, so it is lost with no zone.');
}

function showingOf({ cluster }: AuditContext, at: Millis, { shownBy }: Hit): Showing {
  const start = startAfter(cluster.now);
  const time = shownBy ? start + shownBy.after : cluster.now;
  const events = shownBy?.actions.map((action) => ({ at: start, action })) ?? [];
  const until = (Math.floor(time / MINUTE) + 10) * MINUTE;
  return { seed: cluster.settings.seed, stress: { at, events, until }, time };
}

/** `onStep` gets the audit so far, after each rule. */
export function audit(
  scenario: Scenario,
  { at = 0, baseline = [] }: AuditScope = {},
  onStep?: (soFar: Audit) => void,
): Audit {
  const notJudged: NotJudged[] = [];
  const context = contextOf(scenario, at, (object, reason) => notJudged.push({ object, reason }));
  skipWhatNoRuleJudges(scenario, at, context);
  notJudged.push(...faultyAcceptances(context, RULES));
  const earlier = new Map(baseline.map(({ rule, object, severity }) => [`${rule} ${object}`, severity]));
  const [fresh, accepted, known]: [Ranked[], Accepted[], Known[]] = [[], [], []];
  const soFar = (rulesLeft: number): Audit => ({
    at: context.cluster.now,
    workloads: context.placements.length,
    nodes: context.cluster.nodes.length,
    findings: findingsOf(fresh, (hit) => showingOf(context, at, hit)),
    accepted,
    known,
    notJudged,
    rulesLeft,
  });
  for (const [index, { name: rule, find }] of RULES.entries()) {
    for (const hit of find(context)) {
      const ranked = weigh(rule, hit);
      const { object, severity } = ranked;
      const [reason, was] = [acceptanceOf(context.cluster, rule, hit), earlier.get(`${rule} ${object}`)];
      if (reason) accepted.push({ rule, object, reason });
      else if (was && isAtLeast(was, severity)) known.push({ rule, object, severity });
      else fresh.push(ranked);
    }
    onStep?.(soFar(RULES.length - index - 1));
  }
  return soFar(0);
}
