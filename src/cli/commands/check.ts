import { formatClock, SECOND } from '../../core/kube/time.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import { EXPECTATION_FAILED } from '../failure.ts';
import { baseOption } from '../questionOptions.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

export const checkCommand = scenarioCommand('check', {
  async answer({ files }, { base }: { base: string }) {
    const { checkReport } = await import('../../core/analysis/checkReport.ts');
    const report = await checkReport(joinFiles(files), base);
    // Bad input in an earlier file outranks this.
    if (!report.passed) process.exitCode ||= EXPECTATION_FAILED;
    return report;
  },
  describe: ({ passed, expectations, lessonFaults }) => [
    ...expectations.flatMap(({ expectation, seeds, failedSeeds, failure }) =>
      failure
        ? [
            `FAIL  ${expectation}`,
            `      ${failedSeeds} of ${seeds} failed. With seed ${failure.seed} at ${formatClock(failure.time * SECOND)}, ${failure.actual === null ? 'the workload does not exist' : `it is ${failure.actual}`}.`,
            `      ${failure.link ?? 'The scenario is too long for a link.'}`,
          ]
        : [`pass  ${expectation}`],
    ),
    ...lessonFaults.map((fault) => `FAIL  ${fault}`),
    ...(passed && expectations.length === 0 ? ['pass  The lesson does what it says.'] : []),
  ],
})
  .description('judge the scenario’s expectations, and exit with 1 if one fails')
  .addOption(baseOption());
