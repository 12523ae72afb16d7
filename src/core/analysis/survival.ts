import type { Cluster } from '../cluster/cluster.ts';
import { isDaemon } from '../cluster/pod.ts';
import { launchZonesOf } from '../kube/capacity.ts';
import type { Ref } from '../kube/meta.ts';
import { compareNames } from '../kube/order.ts';
import { describeStress, GRADES, STRESS_TYPES, type Grade, type Stress } from '../kube/stress.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import { dependenceOf } from './dependence.ts';
import type { Impact } from './impact.ts';
import { nodeShares, takesQuorum, zoneShares, zonesOf, type Placement } from './placement.ts';
import { scenarioOf, seedsOf, type Runner, type SeedOptions } from './runner.ts';
import { startOf, type Size, type StressResult } from './stress.ts';

export interface SurvivalOptions extends SeedOptions<Survival> {
  /** The moment to start from; by default the scenario's end. */
  readonly at?: Millis;
  /** How many nodes' losses to try, most harmful first. By default 24, and any more that would take replicas or a quorum down. */
  readonly maxNodes?: number;
  /** By default all. */
  readonly cases?: readonly Stress['type'][];
  /** Whether a workload gets a row. By default each does. */
  readonly isWanted?: (workload: Ref) => boolean;
  /** A brief matrix: these workloads as they are sized now, and of the zones only the one with most of their pods. */
  readonly only?: readonly Ref[];
}

/** The worst of the seeds, with what it takes to open that run. */
export interface SurvivalCell extends Impact, Pick<StressResult, 'events' | 'until'> {
  readonly grade: Grade;
  /** For sorting: higher is worse. */
  readonly harm: number;
  readonly seed: number;
}

export interface SurvivalRow {
  readonly workload: Ref;
  /** The workload's name, with its namespace or kind only where two would share one. */
  readonly name: string;
  readonly size: Size;
  /** One for each stress. */
  readonly cells: readonly (SurvivalCell | null)[];
}

export interface Survival {
  readonly at: Millis;
  readonly stresses: readonly Stress[];
  readonly rows: readonly SurvivalRow[];
  /** Nodes whose loss was not tried. */
  readonly nodesLeftOut: number;
}

const DEFAULT_MAX_NODES = 24;
const SIZES: readonly Size[] = ['current', 'min', 'max'];

/** How ordinary each stress is. */
const LIKELIHOOD: Record<Stress['type'], number> = { rollout: 4, drainAll: 3, nodeLoss: 2, zoneLoss: 1, stockout: 0 };

function gradeOf({ wanted, before, lowestReady, recovery, blocksDrain, quorum }: Impact): Grade {
  if (wanted === 0) return 'idle';
  if (lowestReady === 0 || quorum === 'lost') return 'down';
  if (recovery === null || blocksDrain) return 'stuck';
  return lowestReady < before ? 'dips' : 'fine';
}

/**
 * By grade, then by what depends on it, and then by how ordinary the stress is. The owner of a single replica knows that
 * it goes down, so that ranks below a workload that has several and is stuck.
 */
function harmOf(grade: Grade, impact: Impact, placement: Placement, stress: Stress): number {
  const weight = Math.floor(dependenceOf(placement)?.weight ?? 0);
  const isExpected = grade === 'down' && impact.wanted === 1 && impact.before === 1 && weight < 2;
  const lasting = Number(impact.recovery === null || impact.blocksDrain);
  return 1000 * (GRADES.indexOf(grade) - (isExpected ? 1.5 : 0)) + 50 * weight + 10 * lasting + LIKELIHOOD[stress.type];
}

const worstFirst = (a: SurvivalCell, b: SurvivalCell) =>
  GRADES.indexOf(b.grade) - GRADES.indexOf(a.grade) ||
  a.lowestReady - b.lowestReady ||
  (a.recovery === b.recovery ? 0 : (b.recovery ?? NEVER) - (a.recovery ?? NEVER));

/** The placement tells which nodes' loss would take several replicas or a quorum down. Those come first, then
 * one of each workload with disks, which a lost node holds on to, and then those with the largest shares of workloads. */
function nodesToLose(cluster: Cluster, placements: readonly Placement[], maxNodes: number | undefined): string[] {
  const fatal = new Set<string>();
  const shares = new Map<string, number>();
  for (const placement of placements) {
    const { length } = placement.ready;
    for (const share of nodeShares(placement)) {
      const isFatal = share.pods.length > 1 && (share.pods.length === length || takesQuorum(placement, share));
      if (isFatal) fatal.add(share.domain);
      shares.set(share.domain, (shares.get(share.domain) ?? 0) + share.pods.length / length);
    }
  }
  const withDisks = new Set(placements.map((placement) => placement.hasDisks && nodeShares(placement)[0]?.domain));
  const rankOf = (name: string) => (fatal.has(name) ? 2 : Number(withDisks.has(name)));
  return cluster.nodes
    .map(({ name, pods }) => ({
      name,
      share: shares.get(name) ?? 0,
      load: pods.filter((pod) => !isDaemon(pod)).length,
    }))
    .sort((a, b) => rankOf(b.name) - rankOf(a.name) || b.share - a.share || b.load - a.load)
    .slice(0, maxNodes ?? Math.max(DEFAULT_MAX_NODES, fatal.size))
    .map(({ name }) => name)
    .sort(compareNames);
}

function stressesOf(cluster: Cluster, nodes: readonly string[]): Stress[] {
  const zones = zonesOf(cluster);
  const launchZones = cluster.objects.all('NodeGroup').flatMap(launchZonesOf);
  const soldOut = [...new Set([...launchZones, ...(cluster.objects.count('NodePool') > 0 ? zones : [])])].sort(
    compareNames,
  );
  return [
    ...zones.map((zone) => ({ type: 'zoneLoss', zone }) as const),
    ...soldOut.map((zone) => ({ type: 'stockout', zone }) as const),
    { type: 'drainAll' },
    { type: 'rollout' },
    ...nodes.map((node) => ({ type: 'nodeLoss', node }) as const),
  ];
}

/** A cell with no result stays null. */
function rowsOf(
  subjects: readonly { placement: Placement; size: Size }[],
  stresses: readonly Stress[],
  results: readonly StressResult[],
): SurvivalRow[] {
  const columns = new Map(stresses.map((stress, column) => [describeStress(stress), column]));
  const rows = new Map(
    subjects.map(({ placement, size }) => [
      `${placement.ref} ${size}`,
      { placement, size, cells: stresses.map((): SurvivalCell | null => null) },
    ]),
  );
  for (const { trial, events, until, impacts } of results) {
    const { stress, size, seed } = trial;
    const column = columns.get(describeStress(stress)) as number;
    for (const impact of impacts) {
      const row = rows.get(`${impact.workload} ${size}`);
      if (!row) continue;
      const [grade, worst] = [gradeOf(impact), row.cells[column]];
      const cell = { ...impact, grade, harm: harmOf(grade, impact, row.placement, stress), seed, events, until };
      if (!worst || worstFirst(cell, worst) < 0) row.cells[column] = cell;
    }
  }
  return Array.from(rows.values(), ({ placement: { ref, name }, size, cells }) => ({
    workload: ref,
    name,
    size,
    cells,
  }));
}

/** Every workload against the loss of each zone and node, a stockout in each zone, an upgrade of every node, and a rollout. */
export async function survival(text: string, options: SurvivalOptions, runner: Runner): Promise<Survival> {
  const scenario = scenarioOf(text);
  const { at = scenario.settings.duration, maxNodes, cases = STRESS_TYPES, only, onStep } = options;
  const { isWanted = (workload: Ref) => only?.includes(workload) ?? true } = options;
  const start = startOf(scenario, { seed: scenario.settings.seed, size: 'current', at });
  const { cluster } = start.simulation;
  const placements = start.placements.filter(({ ref }) => isWanted(ref));
  const nodes = cases.includes('nodeLoss') ? nodesToLose(cluster, placements, maxNodes) : [];
  const zone = only && zoneShares(cluster, { ready: placements.flatMap(({ ready }) => ready) })[0]?.domain;
  const stresses = stressesOf(cluster, nodes).filter(
    (stress) => cases.includes(stress.type) && !(only && 'zone' in stress && stress.zone !== zone),
  );
  const subjects = placements.flatMap((placement) =>
    (scenario.replicaRanges.has(placement.ref) && !only ? SIZES : SIZES.slice(0, 1)).map((size) => ({
      placement,
      size,
    })),
  );
  const trials = [...new Set(subjects.map(({ size }) => size))].flatMap((size) =>
    seedsOf(scenario, options.seeds).flatMap((seed) => stresses.map((stress) => ({ stress, seed, size, at, only }))),
  );
  const matrixOf = (results: readonly StressResult[]): Survival => ({
    at,
    stresses,
    rows: rowsOf(subjects, stresses, results),
    nodesLeftOut: cluster.nodes.length - nodes.length,
  });
  runner.plan(trials.length);
  return matrixOf(await runner.run(text, 'stress', trials, (done) => onStep?.(() => matrixOf(done()))));
}
