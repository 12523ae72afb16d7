import { counted } from '../../core/analysis/words.ts';
import { formatClock } from '../../core/kube/time.ts';
import type { RunOptions, RunReport } from '../../core/simulation/report.ts';
import { interruptionPoint, type SoFar } from '../interruption.ts';
import { duration, wholeNumber } from '../options.ts';
import { describeRun, type RunDetail } from '../runTables.ts';
import { scenarioCommand } from '../scenarioCommand.ts';
import { showProgress } from '../terminal.ts';

const PAUSE_EVERY_MS = 200;

export const runCommand = scenarioCommand('run', {
  async answer({ scenario }, options: RunOptions & RunDetail, soFar: SoFar<RunReport>) {
    const { reportedRun } = await import('../../core/simulation/report.ts');
    const { simulation, report } = reportedRun(scenario, options);
    const { until = scenario.settings.duration } = options;
    let pausedAt = performance.now();
    while (simulation.nextInstant() <= until) {
      simulation.step();
      if (performance.now() - pausedAt < PAUSE_EVERY_MS) continue;
      const { now, nodes, pods } = simulation.cluster;
      showProgress(
        `${formatClock(now)} of ${formatClock(until)}: ${counted(pods.size, 'pod')} on ${counted(nodes.length, 'node')}`,
      );
      soFar(report);
      // Only between two instants is there a state to report, so Ctrl-C is heard here.
      await interruptionPoint();
      pausedAt = performance.now();
    }
    simulation.runUntil(until);
    return report();
  },
  previews: false,
  describe: describeRun,
})
  .description('simulate a scenario, and print the state at its end')
  .option('--seed <n>', 'break ties with this seed instead of the scenario’s', wholeNumber(-(2 ** 31), 2 ** 32 - 1))
  .option('--until <duration>', 'stop at this time instead of the scenario’s duration', duration)
  .option('--pods', 'list every pod')
  .option('--events', 'list every event')
  .option('--no-skipping', 'run every loop and retry in full, which is slower and gives the same result');
