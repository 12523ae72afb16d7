import { describeStress } from '../../core/kube/stress.ts';
import { formatDuration, SECOND, type Millis } from '../../core/kube/time.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import { duration, wholeNumber } from '../options.ts';
import { baseOption, seedsOption } from '../questionOptions.ts';
import { scenarioCommand } from '../scenarioCommand.ts';
import { counted, table } from '../terminal.ts';

interface Options {
  readonly seeds: number;
  readonly at?: Millis;
  readonly maxNodes?: number;
  readonly links?: boolean;
  readonly base: string;
}

export const survivalCommand = scenarioCommand('survival', {
  async answer({ files }, options: Options) {
    const [{ survival }, { RUN_HERE }, { linkToRun }] = await Promise.all([
      import('../../core/analysis/survival.ts'),
      import('../../core/analysis/runner.ts'),
      import('../../core/analysis/checkReport.ts'),
    ]);
    const text = joinFiles(files);
    const { at, stresses, rows, nodesLeftOut } = await survival(text, options, RUN_HERE);
    const cells = rows.flatMap(({ workload, size, cells: own }) =>
      stresses.flatMap((stress, column) => {
        const cell = own[column];
        if (!cell) return [];
        const { grade, before, lowestReady, lowestAt, recovery, blocksDrain, seed, events, until } = cell;
        const link = options.links && {
          link: linkToRun(options.base, text, { seed, stress: { at, events, until } }, lowestAt / SECOND),
        };
        return [
          {
            workload,
            size,
            stress,
            grade,
            readyBefore: before,
            lowestReady,
            recovery: recovery === null ? null : recovery / SECOND,
            blocksDrain,
            seed,
            ...link,
          },
        ];
      }),
    );
    return { at: at / SECOND, cells, nodesLeftOut };
  },
  describe: ({ at, cells, nodesLeftOut }, { seeds, links }) => [
    `From ${formatDuration(at * SECOND)}, the worst of ${counted(seeds, 'seed')}.${nodesLeftOut > 0 ? ` The loss of ${counted(nodesLeftOut, 'less busy node')} was not tried.` : ''}`,
    ...table(
      ['WORKLOAD', 'IN', 'GRADE', 'LOWEST READY', 'RECOVERY', 'SEED', ...(links ? ['LINK'] : [])],
      cells.map(({ workload, size, stress, grade, readyBefore, lowestReady, recovery, blocksDrain, seed, link }) => [
        size === 'current' ? workload : `${workload} at HPA ${size}`,
        describeStress(stress),
        grade,
        `${lowestReady}/${readyBefore}`,
        blocksDrain ? 'blocks the drain' : recovery === null ? 'never' : formatDuration(recovery * SECOND),
        seed,
        ...(links ? [link] : []),
      ]),
    ),
  ],
})
  .description('put every workload through the loss of each zone and node, stockouts, a drain and a rollout')
  .addOption(seedsOption(3))
  .option('--at <duration>', 'start from this time instead of the scenario’s end', duration)
  .option('--max-nodes <n>', 'try the loss of this many nodes, busiest first (default: 24)', wholeNumber(0, 10_000))
  .option('--links', 'add a link to each cell’s run')
  .addOption(baseOption());
