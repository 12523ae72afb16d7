import { formatDuration, HOUR, MINUTE, SECOND, type Millis } from '../../kube/time.ts';
import { LIMITS } from '../../kube/limits.ts';
import { withValue } from '../../kube/written.ts';
import type { ReplacementReport } from '../../replacement/report.ts';
import { updateSettings } from '../../scenario/edits/events.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { playStates } from '../outcome.ts';
import { scenarioOf } from '../runner.ts';
import { withRetirement } from './toPool.ts';

/** Groups that start empty have their nodes by then. */
const MOVE_AT = 5 * MINUTE;

/** How long Karpenter is given to consolidate after the last old node has gone. */
const SETTLING = 30 * MINUTE;
const LONGEST_MOVE = 48 * HOUR;

/** The move to Karpenter, played. Times are in seconds. */
export interface Migration {
  /** The scenario that plays it. */
  readonly text: string;
  readonly from: number;
  /** Null if a group was still being retired at the end. */
  readonly until: number | null;
  /** Dollars an hour; null if a node has no price. `withoutMove` is at the time of `after`, had the groups stayed. */
  readonly cost: {
    readonly before: number;
    readonly highest: number;
    readonly after: number;
    readonly withoutMove: number;
  } | null;
  readonly nodesBefore: number;
  readonly nodesAfter: number;
  readonly pendingBefore: number;
  readonly pendingAfter: number;
  readonly retirements: readonly ReplacementReport[];
}

const lasting = (text: string, duration: Millis) =>
  updateSettings(text, (scenario) => withValue(scenario, ['spec', 'duration'], formatDuration(duration)));

const rounded = (cost: number) => Number(cost.toFixed(4));

/** At `at`, the pools are applied and every group is retired. The run is made long enough to see the end of it. */
export function migrate(text: string, prices: readonly (number | null)[], at: Millis = MOVE_AT): Migration {
  const sides = withRetirement(text, prices, at);
  const scenario = scenarioOf(sides.move);
  const simulation = new Simulation(scenario).runUntil(Math.max(0, at - 1));
  const { cluster, cloud, actors } = simulation;
  const before = { cost: cloud.costPerHour(), nodes: cluster.nodes.length, pending: cluster.pendingPods().length };
  let highest = before.cost;
  let isPriced = cloud.unpricedNodes() === 0;
  const playUntil = (time: Millis) => {
    playStates(simulation, time, () => (highest = Math.max(highest, cloud.costPerHour())));
    simulation.runUntil(time);
    isPriced &&= cloud.unpricedNodes() === 0;
  };
  const isRunning = () => Boolean(actors.replacement?.running().length);
  playUntil(at);
  while (isRunning() && cluster.now < at + LONGEST_MOVE) playUntil(cluster.now + MINUTE);
  const end = Math.min(Math.max(cluster.now + SETTLING, scenario.settings.duration), LIMITS.duration);
  playUntil(end);
  const retirements = actors.replacement?.reports(({ startedAt }) => startedAt === at) ?? [];
  const unmoved = new Simulation(scenarioOf(sides.groups)).runUntil(end);
  return {
    text: end === scenario.settings.duration ? sides.move : lasting(sides.move, end),
    from: at / SECOND,
    until: isRunning() ? null : Math.max(at / SECOND, ...retirements.map(({ until }) => until ?? 0)),
    cost: isPriced
      ? {
          before: rounded(before.cost),
          highest: rounded(highest),
          after: rounded(cloud.costPerHour()),
          withoutMove: rounded(unmoved.cloud.costPerHour()),
        }
      : null,
    nodesBefore: before.nodes,
    nodesAfter: cluster.nodes.length,
    pendingBefore: before.pending,
    pendingAfter: cluster.pendingPods().length,
    retirements,
  };
}
