import { formatDuration, HOUR, MINUTE, type Millis } from '../kube/time.ts';
import type { ReplacementReport } from '../replacement/report.ts';
import { event } from '../scenario/kinds/events.ts';
import { sentenceAbout } from '../scenario/schema/review.ts';
import type { Path } from '../kube/written.ts';
import { Simulation } from '../simulation/simulation.ts';
import { QuestionError, scenarioOf } from './runner.ts';
import { eventsUpTo, forkOf, settle, type TimedAction } from './settle.ts';

/** The fields of `replaceNodes` are as an event writes them. */
export interface ReplaceOptions {
  readonly group?: readonly string[];
  readonly at?: Millis;
  readonly maxSurge?: number | string;
  readonly maxUnavailable?: number | string;
  readonly drainTimeout?: string;
  readonly onTimeout?: string;
}

const LONGEST = 14 * 24 * HOUR;

function actionOf(nodeGroup: string, { maxSurge, maxUnavailable, drainTimeout, onTimeout }: ReplaceOptions) {
  const replaceNodes = { nodeGroup, maxSurge, maxUnavailable, drainTimeout, onTimeout };
  const { data, error } = event.safeParse({ at: formatDuration(0), replaceNodes });
  const [issue] = error?.issues ?? [];
  if (issue) throw new QuestionError(sentenceAbout(issue.path.slice(1) as Path, issue.message));
  return data?.action as TimedAction['action'];
}

/** Replaces the nodes of one group after another, each once the pods have settled from the last. */
export function replaceNodes(text: string, options: ReplaceOptions): ReplacementReport[] {
  const { at = 5 * MINUTE } = options;
  let simulation = new Simulation(eventsUpTo(scenarioOf(text), at)).runUntil(at);
  const known = simulation.cluster.objects.all('NodeGroup').map(({ name }) => name);
  const groups = options.group ?? known.filter((name) => simulation.cloud.membersOf(name).length > 0);
  const unknown = groups.find((name) => !known.includes(name));
  if (unknown !== undefined || groups.length === 0)
    throw new QuestionError(unknown ? `There is no node group ${unknown}.` : 'No node group has a node to replace.');
  return groups.flatMap((group) => {
    const from = simulation.cluster.now;
    const replacing = { at: from, action: actionOf(group, options) };
    simulation = forkOf(simulation.scenario, simulation.checkpoint(), [replacing]).runUntil(from);
    const { cluster, actors } = simulation;
    const own = actors.replacement?.state.replacements.findLast((run) => run.group === group);
    while (own?.endedAt === null && cluster.now < from + LONGEST) simulation.runUntil(cluster.now + MINUTE);
    settle(simulation);
    return actors.replacement?.reports((run) => run === own) ?? [];
  });
}
