import type { Ref } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { MINUTE, type Millis } from '../../kube/time.ts';
import { applyEdit } from '../../scenario/edits/applyEdit.ts';
import { EditRefused, type Edit } from '../../scenario/edits/edit.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { loadText, scenarioOf, seedsOf, type Runner } from '../runner.ts';
import type { Stress } from '../../kube/stress.ts';
import { GRADES, survival, type Survival, type SurvivalCell } from '../survival.ts';
import { candidateMoves } from './candidates.ts';
import type { Move } from './move.ts';
import { patchText } from './patchText.ts';
import { isCured, isTroubled, type Examination, type Trouble } from './trouble.ts';

type CellFigures = Pick<SurvivalCell, 'grade' | 'lowestReady'>;

/** A cell of the survival matrix that a fix makes worse. */
export interface Drawback {
  readonly workload: Ref;
  readonly stress: Stress;
  readonly before: CellFigures;
  readonly after: CellFigures;
}

export interface Fix {
  readonly title: string;
  readonly edit: Edit;
  readonly patch: string;
  /** Means over the seeds, against the same runs unfixed. */
  readonly extraCostPerHour: number;
  readonly extraNodes: number;
  readonly drawbacks: readonly Drawback[];
}

export interface Fixes {
  readonly trouble: Trouble;
  readonly fixes: readonly Fix[];
  readonly tried: number;
  readonly seeds: number;
  /** A fix counts if the trouble is gone at this time. */
  readonly judgedAt: Millis;
  /** When the trouble ends by itself, if it does so soon. */
  readonly endsAt: Millis | null;
}

export interface FixOptions {
  readonly trouble: Trouble;
  readonly at: Millis;
  /** By default 20, or 3 in a large cluster. */
  readonly seeds?: number;
}

const LIMIT = { fixes: 6, pairs: 200, largeFrom: 500 };
const SURVIVAL_SAMPLE = { seeds: 2, maxNodes: 3 };

/** Long enough for a node to boot, or for an idle one to go; but while the trouble would still be there. */
function judgingTime(simulation: Simulation, trouble: Trouble): Pick<Fixes, 'judgedAt' | 'endsAt'> {
  const { cluster, scenario } = simulation;
  const flags = scenario.settings.clusterAutoscaler;
  const patience = Math.max(
    30 * MINUTE,
    trouble.type === 'kept' ? 2 * (flags['scale-down-unneeded-time'] + flags['scale-down-delay-after-add']) : 0,
  );
  const latest = cluster.now + patience;
  while (simulation.nextInstant() <= latest) {
    simulation.step();
    if (!isTroubled(simulation, trouble)) return { judgedAt: cluster.now - 1, endsAt: cluster.now };
  }
  return { judgedAt: latest, endsAt: null };
}

function editedText(text: string, edit: Edit, at: Millis): string | null {
  try {
    const edited = applyEdit(text, edit, at);
    return edited !== text && loadText(edited).ok ? edited : null;
  } catch (error) {
    if (error instanceof EditRefused) return null;
    throw error;
  }
}

function pairsOf(moves: readonly Move[]): Move[] {
  const mildest = moves.filter(
    ({ family }, index) => family === undefined || moves.findIndex((other) => other.family === family) === index,
  );
  const pairs = mildest.flatMap((second, index) =>
    mildest.slice(0, index).map((first): Move => ({
      title: `${first.title}, and ${second.title.charAt(0).toLowerCase()}${second.title.slice(1)}`,
      edit: { type: 'batch', edits: [first.edit, second.edit] },
    })),
  );
  return pairs.slice(0, LIMIT.pairs);
}

function drawbacksOf(before: Survival, after: Survival): Drawback[] {
  const columnOf = new Map(before.stresses.map((stress, column) => [JSON.stringify(stress), column]));
  return after.rows.flatMap(({ workload, size, cells }) => {
    const earlier = before.rows.find((row) => row.workload === workload && row.size === size);
    return after.stresses.flatMap((stress, column) => {
      const [was, is] = [earlier?.cells[columnOf.get(JSON.stringify(stress)) ?? -1], cells[column]];
      if (!was || !is || size !== 'current') return [];
      // A workload that had nothing Ready had nothing to lose.
      const worse =
        was.before > 0 &&
        (is.lowestReady < was.lowestReady ||
          GRADES.indexOf(is.grade) > Math.max(GRADES.indexOf(was.grade), GRADES.indexOf('dips')));
      return worse
        ? [
            {
              workload,
              stress,
              before: { grade: was.grade, lowestReady: was.lowestReady },
              after: { grade: is.grade, lowestReady: is.lowestReady },
            },
          ]
        : [];
    });
  });
}

const meanGain = (before: readonly Examination[], after: readonly Examination[], field: 'nodes' | 'costPerHour') =>
  Number(
    (after.reduce((sum, run, index) => sum + run[field] - (before[index]?.[field] ?? 0), 0) / after.length).toFixed(4),
  );

/** Runs moves over the seeds, and keeps those that cure the trouble in every one. */
class Trials {
  tried = 0;
  readonly cures: { readonly move: Move; readonly text: string; readonly runs: readonly Examination[] }[] = [];
  readonly #examine: (text: string, from: number, until?: number) => Promise<Examination[]>;
  readonly #text: string;
  readonly #options: FixOptions;

  constructor(text: string, options: FixOptions, seeds: readonly number[], judgedAt: Millis, runner: Runner) {
    this.#text = text;
    this.#options = options;
    this.#examine = (variant, from, until) =>
      runner.run(
        variant,
        'examine',
        seeds.slice(from, until).map((seed) => ({ trouble: options.trouble, seed, at: judgedAt })),
      );
  }

  unfixed(): Promise<Examination[]> {
    return this.#examine(this.#text, 0);
  }

  async try(moves: readonly Move[], unfixed: readonly Examination[]): Promise<void> {
    const allCured = (runs: readonly Examination[]) =>
      runs.every((run, index) => isCured(this.#options.trouble, unfixed[index] as Examination, run));
    for (const move of moves) {
      if (this.cures.length === LIMIT.fixes) return;
      const superseded = move.family !== undefined && this.cures.some((cure) => cure.move.family === move.family);
      const text = superseded ? null : editedText(this.#text, move.edit, this.#options.at);
      if (text === null) continue;
      this.tried++;
      // Most moves fail at once, so one seed goes ahead of the rest.
      const first = await this.#examine(text, 0, 1);
      const runs = allCured(first) ? [...first, ...(await this.#examine(text, 1))] : first;
      if (allCured(runs)) this.cures.push({ move, text, runs });
    }
  }
}

const seedsFor = (scenario: Scenario, pods: number, wanted?: number) =>
  seedsOf(scenario, wanted ?? (pods < LIMIT.largeFrom ? 20 : 3));

/** Tries small changes one by one, and in pairs if none is enough. */
export async function findFixes(text: string, options: FixOptions, runner: Runner): Promise<Fixes> {
  const { trouble, at } = options;
  const scenario = scenarioOf(text);
  const simulation = new Simulation(scenario).runUntil(at);
  const moves = candidateMoves(text, simulation.cluster, trouble);
  const seeds = seedsFor(scenario, simulation.cluster.pods.size, options.seeds);
  const timing = judgingTime(simulation, trouble);
  const trials = new Trials(text, options, seeds, timing.judgedAt, runner);
  const unfixed = await trials.unfixed();
  await trials.try(moves, unfixed);
  if (trials.cures.length === 0) await trials.try(pairsOf(moves), unfixed);

  const unplanned: Runner = { plan() {}, run: (variant, task, inputs) => runner.run(variant, task, inputs) };
  const survivalOf = (variant: string) => survival(variant, { ...SURVIVAL_SAMPLE, at: timing.judgedAt }, unplanned);
  const fixes: Fix[] = [];
  let before: Survival | undefined;
  for (const { move, text: fixed, runs } of trials.cures) {
    before ??= await survivalOf(text);
    fixes.push({
      title: move.title,
      edit: move.edit,
      patch: patchText(text, move.edit, at),
      extraCostPerHour: meanGain(unfixed, runs, 'costPerHour'),
      extraNodes: meanGain(unfixed, runs, 'nodes'),
      drawbacks: drawbacksOf(before, await survivalOf(fixed)),
    });
  }
  return { trouble, fixes, tried: trials.tried, seeds: seeds.length, ...timing };
}
