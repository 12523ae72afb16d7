import type { Scenario } from '../../kube/scenario.ts';
import type { Millis } from '../../kube/time.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import { QuestionError, scenarioOf, seedsOf, type Runner } from '../runner.ts';
import { sharedRun } from '../sharedRuns.ts';
import { survival, type Survival } from '../survival.ts';
import { candidatesFor } from './candidates.ts';
import { drawbacksOf, type Drawback } from './drawbacks.ts';
import { editedText } from './editedText.ts';
import { isCured, timingOf, type Examination, type Timing } from './examination.ts';
import { flattened, type Move } from './move.ts';
import { patchText } from './patchText.ts';
import { findHeadroom } from './shortfallSearch.ts';
import { isTroubled, type Trouble } from './trouble.ts';

export interface Fix {
  readonly title: string;
  /** What it gives up or takes on trust, which no run can show. */
  readonly caution: string | null;
  /** To be made at the time that was asked about. */
  readonly edit: Edit;
  readonly patch: string;
  /** A time at which it has worked: within the scenario's duration, if it works that soon. */
  readonly curedBy: Millis;
  /** Means over the seeds, against the same runs unfixed. */
  readonly extraCostPerHour: number;
  readonly extraNodes: number;
  readonly drawbacks: readonly Drawback[];
  /** For a shortfall: the mean time short that is left. Its costs are means over the run, and it has no survival runs. */
  readonly shortSeconds?: number;
}

export interface Fixes extends Timing {
  readonly trouble: Trouble;
  /** Those that harm least come first. */
  readonly fixes: readonly Fix[];
  /** The same fixes, as they were found. */
  readonly found: readonly Fix[];
  readonly tried: number;
  readonly seeds: number;
  /** What the search left out, and why. */
  readonly notTried: readonly string[];
  /** Drawbacks were sought only for the troubled workloads, as they are by default in a large cluster. */
  readonly isBrief: boolean;
}

/** A search that is under way. `proved` is a fix whose drawbacks are not known yet. */
export type FixSearch = Fixes & { readonly underWay?: { readonly proved?: Omit<Fix, 'drawbacks' | 'curedBy'> } };

export interface FixOptions {
  readonly trouble: Trouble;
  readonly at: Millis;
  /** By default 20, more for a trouble that only some seeds have, or 3 in a large cluster. */
  readonly seeds?: number;
  /** Seeks drawbacks for every workload, even in a large cluster. */
  readonly allDrawbacks?: boolean;
  readonly onStep?: (soFar: FixSearch) => void;
}

const MOST_FIXES = 6;
const LARGE_FROM_PODS = 500;
const EFFORT = {
  small: { seeds: 20, mostSeeds: 100, pairs: 200, survival: { seeds: 2, maxNodes: 4 } },
  large: { seeds: 3, mostSeeds: 3, pairs: 20, survival: { seeds: 1, maxNodes: 1 } },
};
/** How often a change that does nothing may pass by luck. */
const LUCK = 0.001;

const meanGain = (before: readonly Examination[], after: readonly Examination[], field: 'nodes' | 'costPerHour') =>
  Number(
    (after.reduce((sum, run, index) => sum + run[field] - (before[index]?.[field] ?? 0), 0) / after.length).toFixed(4),
  ) + 0;

interface Cure {
  readonly move: Move;
  readonly text: string;
  readonly runs: readonly Examination[];
}

/** Runs moves over the seeds, and keeps those that cure the trouble in every one. */
class Trials {
  tried = 0;
  readonly cures: Cure[] = [];
  readonly unfixed: Examination[] = [];
  readonly #examine: (text: string, from: number, until: number, at?: Millis) => Promise<Examination[]>;
  readonly #verdicts = new Map<string, boolean>();
  readonly #text: string;
  readonly #options: FixOptions;

  constructor(text: string, scenario: Scenario, options: FixOptions, judgedAt: Millis, runner: Runner) {
    this.#text = text;
    this.#options = options;
    this.#examine = (variant, from, until, at = judgedAt) =>
      runner.run(
        variant,
        'examine',
        seedsOf(scenario, until)
          .slice(from)
          .map((seed) => ({ trouble: options.trouble, seed, at, askedAt: options.at })),
      );
  }

  /** Takes more seeds, up to `most`, where the trouble is so rare that its absence would prove little. */
  async takeSeeds(least: number, most: number): Promise<void> {
    this.unfixed.push(...(await this.#examine(this.#text, 0, least)));
    const spared = this.unfixed.filter(({ troubled }) => !troubled).length / least;
    const wanted = Math.min(most, Math.ceil(Math.log(LUCK) / Math.log(spared)));
    if (wanted > least) this.unfixed.push(...(await this.#examine(this.#text, least, wanted)));
  }

  /** Gives each cure as it is proved. A move that only adds events resumes the unfixed runs, so those go first. */
  async *try(moves: readonly Move[]): AsyncGenerator<Cure> {
    const cost = ({ edit }: Move) => Number(flattened(edit).some(({ type }) => type !== 'act'));
    for (const move of moves.toSorted((a, b) => cost(a) - cost(b))) {
      const known = this.cures.length;
      if (known >= MOST_FIXES) return;
      const superseded = move.family !== undefined && this.cures.some((cure) => cure.move.family === move.family);
      // Where a restart is enough, any change that causes one would seem to work.
      if (!superseded && !(move.restart && (await this.#works(move.restart)))) await this.#works(move);
      yield* this.cures.slice(known);
    }
  }

  /** Runs a move once, however often it is asked about, and keeps it if it cures. */
  async #works(move: Move): Promise<boolean> {
    const id = JSON.stringify(flattened(move.edit));
    const known = this.#verdicts.get(id);
    if (known !== undefined) return known;
    const text = editedText(this.#text, move.edit, this.#options.at);
    if (text === null) return false;
    this.tried++;
    const runs = await this.#curedRuns(text);
    if (runs) this.cures.push({ move, text, runs });
    this.#verdicts.set(id, runs !== null);
    return runs !== null;
  }

  async hasWorkedBy({ text }: Cure, at: Millis): Promise<boolean> {
    const before = await this.#examine(this.#text, 0, 1, at);
    return this.#allCured(before, await this.#examine(text, 0, 1, at));
  }

  /** Most moves fail at once, so a few seeds go ahead of the rest. */
  async #curedRuns(text: string): Promise<Examination[] | null> {
    const runs: Examination[] = [];
    for (const until of [1, 5, Infinity]) {
      runs.push(...(await this.#examine(text, runs.length, Math.min(until, this.unfixed.length))));
      if (!this.#allCured(this.unfixed, runs)) return null;
    }
    return runs;
  }

  #allCured(before: readonly Examination[], after: readonly Examination[]): boolean {
    return after.every((run, index) =>
      isCured(this.#options.trouble, before[0] as Examination, before[index] as Examination, run),
    );
  }
}

/** By harm, and then in the order of the moves, which is the mildest first. */
function ranked(fixes: readonly Fix[], moves: readonly Move[]): Fix[] {
  const harm = ({ drawbacks, caution }: Fix) => 2 * Number(drawbacks.length > 0) + Number(caution !== null);
  const place = (fix: Fix) => moves.findIndex(({ title }) => title === fix.title);
  return fixes.toSorted((a, b) => harm(a) - harm(b) || place(a) - place(b));
}

/** Tries small changes one by one, and in pairs if none is enough. */
export async function findFixes(text: string, options: FixOptions, runner: Runner): Promise<Fixes> {
  const { trouble, at } = options;
  if (trouble.type === 'short') return findHeadroom(text, trouble.workload, at, options.seeds, runner);
  const scenario = scenarioOf(text);
  const simulation = sharedRun(scenario, at, at);
  if (!isTroubled(simulation, trouble)) throw new QuestionError('There is nothing to fix at that moment.');
  const isLarge = simulation.cluster.pods.size >= LARGE_FROM_PODS;
  const effort = isLarge ? EFFORT.large : EFFORT.small;
  const { rounds, notTried } = candidatesFor(text, simulation, trouble, effort.pairs);
  const timing = timingOf(simulation, trouble);
  const trials = new Trials(text, scenario, options, timing.judgedAt, runner);
  await trials.takeSeeds(options.seeds ?? effort.seeds, options.seeds ?? effort.mostSeeds);

  const involved = 'workload' in trouble ? [trouble.workload] : [...new Set(trials.unfixed[0]?.held)];
  // In a large cluster any change reshuffles the other workloads, so what befalls them is chance.
  const isBrief = isLarge && !options.allDrawbacks;
  const matrix = { ...effort.survival, at: timing.judgedAt, only: isBrief ? involved : undefined };
  const unplanned: Runner = { plan() {}, run: (variant, task, inputs) => runner.run(variant, task, inputs) };
  const end = Math.max(at, scenario.settings.duration);
  const found: Fix[] = [];
  const soFar = (): Fixes => ({
    trouble,
    fixes: ranked(found, rounds.flat()),
    found: [...found],
    tried: trials.tried,
    seeds: trials.unfixed.length,
    notTried,
    isBrief,
    ...timing,
  });
  let before: Survival | undefined;
  for (const round of rounds) {
    if (found.length > 0) break;
    for await (const cure of trials.try(round)) {
      const { title, caution = null, edit } = cure.move;
      const proved = {
        title,
        caution,
        edit,
        patch: patchText(text, edit, at),
        extraCostPerHour: meanGain(trials.unfixed, cure.runs, 'costPerHour'),
        extraNodes: meanGain(trials.unfixed, cure.runs, 'nodes'),
      };
      options.onStep?.({ ...soFar(), underWay: { proved } });
      const curedBy = end < timing.judgedAt && (await trials.hasWorkedBy(cure, end)) ? end : timing.judgedAt;
      before ??= await survival(text, matrix, unplanned);
      const drawbacks = drawbacksOf(before, await survival(cure.text, matrix, unplanned), involved);
      found.push({ ...proved, curedBy, drawbacks });
      options.onStep?.({ ...soFar(), underWay: {} });
    }
  }
  return soFar();
}
