import { Option } from 'commander';
import type { Survival, SurvivalCell } from '../../core/analysis/survival.ts';
import type { Size } from '../../core/analysis/stress.ts';
import { counted } from '../../core/analysis/words.ts';
import { groupBy } from '../../core/kube/groupBy.ts';
import type { Ref } from '../../core/kube/meta.ts';
import { isNamed } from '../../core/kube/spellings.ts';
import { describeStress, GRADES, STRESS_TYPES, type Grade, type Stress } from '../../core/kube/stress.ts';
import { formatDuration, SECOND, type Millis } from '../../core/kube/time.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import { InputError } from '../failure.ts';
import type { SoFar } from '../interruption.ts';
import { table } from '../layout.ts';
import { duration, wholeNumber } from '../options.ts';
import { baseOption, seedsOption } from '../questionOptions.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

interface Options {
  readonly seeds: number;
  readonly at?: Millis;
  readonly maxNodes?: number;
  readonly for?: string;
  readonly case?: Stress['type'];
  readonly grade?: Grade;
  readonly all?: boolean;
  readonly links?: boolean;
  readonly base: string;
}

interface Cell {
  readonly workload: Ref;
  readonly size: Size;
  readonly stress: Stress;
  readonly grade: Grade;
  readonly readyBefore: number;
  readonly lowestReady: number;
  readonly recovery: number | null;
  readonly blocksDrain: boolean;
  readonly seed: number;
  readonly quorum: 'kept' | 'lost' | null;
  readonly cause: string | null;
  readonly harm: number;
  readonly link?: string | null;
}

const ROWS_SHOWN = 30;

const isAtLeast = (grade: Grade, floor: Grade) => GRADES.indexOf(grade) >= GRADES.indexOf(floor);

function rowOf([cell, ...alike]: readonly [Cell, ...Cell[]]) {
  const { workload, size, stress, grade, readyBefore, lowestReady, recovery, blocksDrain, quorum, seed, link } = cell;
  return [
    size === 'current' ? workload : `${workload} at HPA ${size}`,
    describeStress(stress) + (alike.length > 0 ? ` (and ${alike.length} more)` : ''),
    quorum === 'lost' && lowestReady > 0 ? 'no quorum' : grade,
    `${lowestReady}/${readyBefore}`,
    blocksDrain
      ? 'blocks the drain'
      : recovery === null || readyBefore === 0
        ? 'never'
        : formatDuration(recovery * SECOND),
    seed,
    ...(link === undefined ? [] : [link]),
  ];
}

/** Worst first. Without `--all`, a workload gets one row for each type of case that harms it. */
function describeCells(cells: readonly Cell[], { all, grade, links }: Options): string[] {
  const ranked = cells.toSorted((a, b) => b.harm - a.harm || a.lowestReady - b.lowestReady);
  const harmed = ranked.filter((cell) => all || grade || isAtLeast(cell.grade, 'dips'));
  const kindOf = ({ workload, size, stress, grade: own }: Cell) =>
    `${workload} ${size} ${own} ${all ? describeStress(stress) : stress.type}`;
  const rows = [...groupBy(harmed, kindOf).values()];
  const shown = all ? rows : rows.slice(0, ROWS_SHOWN);
  const counts = GRADES.toReversed().flatMap((each) => {
    const { length } = cells.filter((cell) => cell.grade === each);
    return length > 0 ? `${length} ${each}` : [];
  });
  const lines = table(
    ['WORKLOAD', 'IN', 'GRADE', 'LOWEST READY', 'RECOVERY', 'SEED', ...(links ? ['LINK'] : [])],
    shown.map(rowOf),
  );
  const more =
    rows.length > shown.length
      ? [
          `${counted(rows.length - shown.length, 'milder row')} not shown: narrow with --for, --case or --grade, or give --all.`,
        ]
      : [];
  return [
    cells.length > 0 ? `Of ${counted(cells.length, 'cell')}: ${counts.join(', ')}.` : 'There is no cell to show.',
    ...lines.slice(0, 2),
    ...shown.flatMap(([{ cause }], index) => [lines[index + 2] ?? '', ...(cause ? [`    ${cause}`] : [])]),
    ...more,
  ];
}

interface Report {
  readonly at: number;
  readonly cells: readonly Cell[];
  readonly nodesLeftOut: number;
}

function reportOf(
  { at, stresses, rows, nodesLeftOut }: Survival,
  floor: Grade,
  linkTo?: (cell: SurvivalCell, at: Millis) => string | null,
): Report {
  const cells = rows.flatMap(({ workload, size, cells: own }) =>
    stresses.flatMap((stress, column): Cell | [] => {
      const cell = own[column];
      if (!cell || !isAtLeast(cell.grade, floor)) return [];
      const { grade, before, lowestReady, recovery, blocksDrain, seed, quorum, cause, harm } = cell;
      return {
        workload,
        size,
        stress,
        grade,
        readyBefore: before,
        lowestReady,
        recovery: recovery === null ? null : recovery / SECOND,
        blocksDrain,
        seed,
        quorum,
        cause,
        harm,
        ...(linkTo && { link: linkTo(cell, at) }),
      };
    }),
  );
  return { at: at / SECOND, cells, nodesLeftOut };
}

export const survivalCommand = scenarioCommand('survival', {
  async answer({ files }, options: Options, soFar: SoFar<Report>) {
    const [{ survival }, { threadedRunner }, { linkToRun }] = await Promise.all([
      import('../../core/analysis/survival.ts'),
      import('../threadedRunner.ts'),
      import('../../core/analysis/checkReport.ts'),
    ]);
    const [text, { for: wanted, case: type, grade: floor = 'idle' }] = [joinFiles(files), options];
    const isWanted = (workload: Ref) => wanted === undefined || isNamed(workload, wanted);
    const onStep = (matrix: () => Survival) => soFar(() => reportOf(matrix(), floor));
    const matrix = await survival(text, { ...options, cases: type && [type], isWanted, onStep }, threadedRunner());
    if (wanted !== undefined && matrix.rows.length === 0)
      throw new InputError(`No workload with replicas is called ${wanted}.`);
    // Every workload's cell of one run has the same text, which takes long to write.
    const links = new Map<SurvivalCell['events'], string | null>();
    const linkTo = ({ seed, events, until, lowestAt }: SurvivalCell, at: Millis) => {
      if (!links.has(events))
        links.set(events, linkToRun(options.base, text, { seed, stress: { at, events, until } }, 0));
      return links.get(events)?.replace(/0$/, String(lowestAt / SECOND)) ?? null;
    };
    return reportOf(matrix, floor, options.links ? linkTo : undefined);
  },
  describe: ({ at, cells, nodesLeftOut }, options) => [
    `From ${formatDuration(at * SECOND)}, the worst of ${counted(options.seeds, 'seed')}.${nodesLeftOut > 0 && (options.case ?? 'nodeLoss') === 'nodeLoss' ? ` The loss of ${counted(nodesLeftOut, 'node')} was not tried.` : ''}`,
    ...describeCells(cells, options),
  ],
})
  .description('put every workload through the loss of each zone and node, stockouts, an upgrade and a rollout')
  .addOption(seedsOption(3))
  .option('--at <duration>', 'start from this time instead of the scenario’s end', duration)
  .option('--for <workload>', 'only this workload, as web or deploy/shop/web, or this namespace, as shop/')
  .addOption(new Option('--case <type>', 'only cases of this type').choices(STRESS_TYPES))
  .addOption(new Option('--grade <grade>', 'only cells that are this bad or worse').choices(GRADES))
  .option('--all', 'print every cell, and not only the worst')
  .option(
    '--max-nodes <n>',
    'try the loss of this many nodes, most harmful first (default: 24 or more)',
    wholeNumber(0, 10_000),
  )
  .option('--links', 'add a link to each cell’s run')
  .addOption(baseOption());
