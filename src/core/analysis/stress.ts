import type { Cluster } from '../cluster/cluster.ts';
import { topWorkloads } from '../cluster/ownership.ts';
import { refOf, type Ref } from '../kube/meta.ts';
import type { Scenario } from '../kube/scenario.ts';
import type { Stress } from '../kube/stress.ts';
import { HOUR, MINUTE, NEVER, type Millis } from '../kube/time.ts';
import type { Workload } from '../kube/workloads.ts';
import { withSeed } from '../simulation/report.ts';
import type { Checkpoint, Simulation } from '../simulation/simulation.ts';
import { ImpactWatch, NOTICED_WITHIN, type Impact } from './impact.ts';
import { nodeShares, placementsOf, type Placement } from './placement.ts';
import { eventsUpTo, forkOf, withActions, type TimedAction } from './settle.ts';
import { sharedRun } from './sharedRuns.ts';
import { NodeUpgrade } from './nodeUpgrade.ts';

/** The replicas to try it at: as they are, or each HorizontalPodAutoscaler's bound. */
export type Size = 'current' | 'min' | 'max';

export interface StressTrial {
  readonly stress: Stress;
  readonly seed: number;
  readonly size: Size;
  /** The moment of the scenario to start from. Its later events are left out. */
  readonly at: Millis;
  /** Makes it brief: only these workloads are restarted, grown, drained and watched, and not for long. */
  readonly only?: readonly Ref[];
}

export interface StressResult {
  readonly trial: StressTrial;
  /** What to add to the scenario, and how long to run it, to see this run. */
  readonly events: readonly TimedAction[];
  readonly until: Millis;
  readonly impacts: readonly Impact[];
}

/** The longest that a stress and a brief one are watched, and how long a change of size has to settle first. */
const STRESS_TIMES = { watch: HOUR, glance: 15 * MINUTE, settle: 20 * MINUTE };

type Scalable = Extract<Workload, { replicas: number }>;

/** A DaemonSet or a Job has no count to come back to. */
const stressedWorkloads = (cluster: Cluster): Scalable[] =>
  topWorkloads(cluster).filter((workload) => 'replicas' in workload);

function actionsFor({ stress, only }: StressTrial, { cluster, scenario }: Simulation, at: Millis): TimedAction[] {
  const workloads = () => stressedWorkloads(cluster).filter((workload) => only?.includes(refOf(workload)) ?? true);
  const now = (action: TimedAction['action']) => ({ at, action });
  const outage = { type: 'outage', zone: null, node: null, lasts: NEVER, launches: 'stockout' } as const;
  switch (stress.type) {
    case 'zoneLoss':
      return [now({ ...outage, zone: stress.zone })];
    case 'nodeLoss':
      return [now({ ...outage, node: stress.node })];
    case 'rollout':
      return workloads()
        .filter(({ kind }) => kind !== 'ReplicaSet')
        .map((workload) => now({ type: 'restart', workload: refOf(workload) }));
    case 'stockout': {
      // A stockout hurts only when machines are wanted, so the Deployments grow by half meanwhile.
      const grown = workloads()
        .filter(({ kind }) => kind === 'Deployment')
        .map((workload) => {
          const replicas = Math.min(
            Math.ceil(workload.replicas * 1.5),
            scenario.replicaRanges.get(refOf(workload))?.max ?? Infinity,
          );
          return now({ type: 'scale', workload: refOf(workload), replicas: Math.max(replicas, workload.replicas) });
        });
      return [now({ type: 'cloudFault', fault: { kind: 'stockout', zone: stress.zone, lasts: NEVER } }), ...grown];
    }
    case 'drainAll':
      return [];
  }
}

/** The cluster just before a stress. Every stress forks from it, and only reads `simulation`. */
interface Start {
  readonly scenario: Scenario;
  readonly resizing: readonly TimedAction[];
  readonly simulation: Simulation;
  readonly checkpoint: Checkpoint;
  readonly placements: readonly Placement[];
}

/** It is the same for every stress, so the last one is kept. */
const lastStart = new WeakMap<Scenario, { readonly id: string; readonly start: Start }>();

export function startOf(written: Scenario, { seed, size, at }: Omit<StressTrial, 'stress'>): Start {
  const id = `${seed} ${size} ${at}`;
  const known = lastStart.get(written);
  if (known?.id === id) return known.start;
  const resizing =
    size === 'current'
      ? []
      : Array.from(written.replicaRanges, ([workload, range]): TimedAction => ({
          at,
          action: { type: 'scale', workload, replicas: range[size] },
        }));
  const scenario = withActions(withSeed(eventsUpTo(written, at), seed), resizing);
  const settledAt = at + (size === 'current' ? 0 : STRESS_TIMES.settle);
  // The stress comes on the next whole minute, so that the events read well in the text.
  const simulation = sharedRun(scenario, (Math.floor(settledAt / MINUTE) + 1) * MINUTE - 1, at);
  const stressed = new Set(stressedWorkloads(simulation.cluster).map(refOf));
  const placements = placementsOf(simulation.cluster).filter(({ ref }) => stressed.has(ref));
  const start = { scenario, resizing, simulation, checkpoint: simulation.checkpoint(), placements };
  lastStart.set(written, { id, start });
  return start;
}

/** Plays a stress until every workload has recovered and none of its events is left, or else for as long as it is watched. */
export function runStress(written: Scenario, trial: StressTrial): StressResult {
  const { scenario, resizing, simulation: before, checkpoint, placements: all } = startOf(written, trial);
  const { only } = trial;
  const placements = all.filter(({ ref }) => only?.includes(ref) ?? true);
  const fullestNodes = only && [...new Set(placements.flatMap((placement) => nodeShares(placement)[0]?.domain ?? []))];
  const start = before.cluster.now + 1;
  const upgrade = trial.stress.type === 'drainAll' ? new NodeUpgrade(before, start, fullestNodes) : null;
  const actions = upgrade?.next(before) ?? actionsFor(trial, before, start);
  const simulation = forkOf(scenario, checkpoint, actions);
  const watch = new ImpactWatch(simulation, trial.stress, placements, start);
  const play = (next: Millis) => {
    for (const node of upgrade?.overdueAt(simulation, next) ?? []) watch.noteBlockers(node);
    simulation.step();
    watch.observe();
  };
  // When an upgrade's next step comes depends on how long the last one took.
  while (upgrade?.isPlanned === false) {
    play(simulation.nextInstant());
    for (const event of upgrade.next(simulation)) {
      actions.push(event);
      simulation.append({ ...event, index: -1 });
    }
  }
  const lastAt = Math.max(actions.at(-1)?.at ?? start, simulation.cluster.now);
  const until = only
    ? lastAt + STRESS_TIMES.glance
    : Math.max(start + STRESS_TIMES.watch, Math.ceil(lastAt / MINUTE) * MINUTE + STRESS_TIMES.settle);
  for (let next = simulation.nextInstant(); next <= until; next = simulation.nextInstant()) {
    if (next > Math.max(lastAt, start + NOTICED_WITHIN) && watch.isOver) break;
    play(next);
  }
  return { trial, events: [...resizing, ...actions], until, impacts: watch.impacts(before.cluster) };
}
