import type { Odds, ValueCount } from '../../core/analysis/odds.ts';
import { counted } from '../../core/analysis/words.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import type { SoFar } from '../interruption.ts';
import { table } from '../layout.ts';
import { seedsOption } from '../questionOptions.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

export const oddsCommand = scenarioCommand('odds', {
  async answer({ files }, { seeds }: { seeds: number }, onStep: SoFar<Odds>) {
    const [{ odds }, { threadedRunner }] = await Promise.all([
      import('../../core/analysis/odds.ts'),
      import('../threadedRunner.ts'),
    ]);
    return odds(joinFiles(files), { seeds, onStep }, threadedRunner());
  },
  describe({ runs, workloads, nodes, costPerHour, unpricedNodes }) {
    const share = (count: number) => `${Math.round((100 * count) / runs)}%`;
    const rows = <Row extends ValueCount>(subject: string, tallies: readonly Row[], outcome: (tally: Row) => string) =>
      tallies.map((tally) => [subject, outcome(tally), share(tally.runs), tally.seed]);
    return [
      ...workloads.map(
        ({ workload, skewedRuns, maxSkew, key }) =>
          `${workload} ends with a skew above ${maxSkew} by ${key} in ${share(skewedRuns)} of ${counted(runs, 'run')}.`,
      ),
      ...table(
        ['OF', 'OUTCOME', 'RUNS', 'A SEED'],
        [
          ...workloads.flatMap(({ workload, endings, pending, lowestReady, shortOfLoadSeconds, worstShortfall }) => [
            ...rows(workload, endings, ({ counts, value }) => `${counts.join('/')}, skew ${value}`),
            ...rows(workload, pending, ({ value }) => `${value} Pending`),
            ...rows(workload, lowestReady, ({ value }) => `fewest Ready ${value}`),
            ...rows(workload, shortOfLoadSeconds, ({ value }) => `short of the load for ${value}s`),
            ...rows(workload, worstShortfall, ({ value }) => `worst shortfall ${value}%`),
          ]),
          ...rows('cluster', nodes, ({ value }) => counted(value, 'node')),
          ...rows('cluster', costPerHour, ({ value }) =>
            unpricedNodes === 0 ? `${value} an hour` : value > 0 ? `at least ${value} an hour` : 'unknown cost',
          ),
        ],
      ),
    ];
  },
})
  .description('run many seeds, and count how they end')
  .addOption(seedsOption(200));
