import type { Ref } from '../../kube/meta.ts';
import { HOUR, SECOND, type Millis } from '../../kube/time.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { QuestionError, scenarioOf, seedsOf, type Runner } from '../runner.ts';
import { editedText } from './editedText.ts';
import { headroomRemedies, type Remedy } from './headroomMoves.ts';
import { bothOf, type Move } from './move.ts';
import { patchText } from './patchText.ts';
import type { Fix, Fixes } from './search.ts';
import type { ShortfallRun } from './shortfallRun.ts';

const MOST_FIXES = 6;
/** Pairs are made of this many remedies: those that help most. */
const PAIRED = 4;
const SEEDS = { small: 10, large: 2 };
/** In pods, times the hours of the run. */
const LARGE_FROM = 500;

interface Trial {
  readonly move: Move;
  readonly runs: readonly ShortfallRun[];
  /** It is never short in any seed, and no other workload is short for longer. */
  readonly cures: boolean;
}

const meanOf = (runs: readonly ShortfallRun[], field: keyof ShortfallRun) =>
  runs.reduce((sum, run) => sum + run[field], 0) / runs.length;

/** Null if the text cannot take the move. One seed goes ahead of the rest, which `whole` runs in any case. */
type Attempt = (move: Move, whole?: boolean) => Promise<Trial | null>;

/** The smallest step that cures, found by halving; or the largest, if that does not. */
async function leastOf(remedy: Remedy, attempt: Attempt): Promise<(Trial & { readonly step: number }) | null> {
  let [low, high] = [0, remedy.length - 1];
  let best = await attempt(remedy[high] as Move);
  while (best?.cures && low < high) {
    const middle = (low + high) >> 1;
    const trial = await attempt(remedy[middle] as Move);
    if (trial?.cures) [best, high] = [trial, middle];
    else low = middle + 1;
  }
  return best && { ...best, step: high };
}

/** Both at their largest, and then the first as small as can be, and then the second. */
async function leastOfBoth(first: Remedy, second: Remedy, attempt: Attempt): Promise<Trial | null> {
  const firsts = first.map((move) => bothOf(move, second.at(-1) as Move));
  const lowered = await leastOf(firsts, attempt);
  if (!lowered?.cures) return null;
  const seconds = second.map((move) => bothOf(first[lowered.step] as Move, move));
  return leastOf(seconds, attempt);
}

/** Searches for the cheapest headroom with which a workload is never short of its load, over the whole run. */
export async function findHeadroom(
  text: string,
  workload: Ref,
  at: Millis,
  seedCount: number | undefined,
  runner: Runner,
): Promise<Fixes> {
  const scenario = scenarioOf(text);
  const start = new Simulation(scenario).runUntil(0);
  const { duration } = scenario.settings;
  const isLarge = start.cluster.pods.size * Math.max(1, duration / HOUR) >= LARGE_FROM;
  const seeds = seedsOf(scenario, seedCount ?? (isLarge ? SEEDS.large : SEEDS.small));
  const run = (variant: string, from: number, until: number) =>
    runner.run(
      variant,
      'shortfall',
      seeds.slice(from, until).map((seed) => ({ workload, seed })),
    );
  const unfixed = await run(text, 0, Infinity);
  if (meanOf(unfixed, 'short') === 0) throw new QuestionError('It is never short of its load.');
  const isCure = (runs: readonly ShortfallRun[]) =>
    runs.every(({ short, othersShort }, index) => short === 0 && othersShort <= (unfixed[index]?.othersShort ?? 0));
  const trials = new Map<string, Trial>();
  const attempt: Attempt = async (move, whole) => {
    const id = JSON.stringify(move.edit);
    const known = trials.get(id);
    if (known && !whole) return known;
    const edited = editedText(text, move.edit, 0);
    if (edited === null) return null;
    const runs = await run(edited, 0, 1);
    if (whole || isCure(runs)) runs.push(...(await run(edited, 1, Infinity)));
    const trial = { move, runs, cures: isCure(runs) };
    trials.set(id, trial);
    return trial;
  };

  const singles: (Trial & { readonly remedy: Remedy })[] = [];
  for (const remedy of headroomRemedies(text, start, workload)) {
    const trial = await leastOf(remedy, attempt);
    if (trial) singles.push({ ...trial, remedy });
  }
  const shortOf = ({ runs }: Trial) => runs[0]?.short ?? 0;
  const partial = singles.filter(({ cures }) => !cures).sort((a, b) => shortOf(a) - shortOf(b));
  const found: Trial[] = singles.filter(({ cures }) => cures);
  const paired = found.length > 0 ? [] : partial.slice(0, PAIRED + 2);
  for (const [index, { remedy }] of paired.slice(0, PAIRED).entries())
    for (const other of paired.slice(index + 1)) {
      const trial = await leastOfBoth(remedy, other.remedy, attempt);
      if (trial?.cures) found.push(trial);
    }
  // What cures nothing is still worth knowing, if it helps.
  for (const { move } of partial.filter((trial) => shortOf(trial) < (unfixed[0]?.short ?? 0)).slice(0, 2)) {
    const trial = await attempt(move, true);
    if (trial && meanOf(trial.runs, 'short') > 0 && meanOf(trial.runs, 'short') < meanOf(unfixed, 'short'))
      found.push(trial);
  }

  const extra = (runs: Trial['runs'], field: 'nodes' | 'costPerHour', digits: number) =>
    Number((meanOf(runs, field) - meanOf(unfixed, field)).toFixed(digits)) + 0;
  const fixes = found.map(({ move: { title, caution = null, edit }, runs }): Fix => ({
    title,
    caution,
    edit,
    patch: patchText(text, edit, 0),
    curedBy: at,
    extraCostPerHour: extra(runs, 'costPerHour', 4),
    extraNodes: extra(runs, 'nodes', 1),
    drawbacks: [],
    shortSeconds: meanOf(runs, 'short') / SECOND,
  }));
  fixes.sort(
    (a, b) =>
      (a.shortSeconds ?? 0) - (b.shortSeconds ?? 0) ||
      a.extraCostPerHour - b.extraCostPerHour ||
      a.extraNodes - b.extraNodes,
  );
  return {
    trouble: { type: 'short', workload },
    fixes: fixes.slice(0, MOST_FIXES),
    found: fixes.slice(0, MOST_FIXES),
    isBrief: false,
    tried: trials.size,
    seeds: seeds.length,
    notTried: [],
    judgedAt: duration,
    endsAt: null,
  };
}
