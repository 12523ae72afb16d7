import type { ExplainOptions } from '../../core/analysis/explain.ts';
import { counted } from '../../core/analysis/words.ts';
import { compareNames } from '../../core/kube/order.ts';
import { formatClock, SECOND } from '../../core/kube/time.ts';
import type { Explanation } from '../../core/scheduler/explainScenario.ts';
import { table } from '../layout.ts';
import { duration } from '../options.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

function scoreTable({ scores }: Explanation): string[] {
  const plugins = [...new Set(Object.values(scores).flatMap((byPlugin) => Object.keys(byPlugin)))];
  const rows = Object.entries(scores).map(([node, byPlugin]) => {
    const own = plugins.map((plugin) => byPlugin[plugin] ?? 0);
    return [node, own.reduce((sum, score) => sum + score, 0), ...own] as const;
  });
  rows.sort((a, b) => b[1] - a[1] || compareNames(a[0], b[0]));
  return table(['NODE', 'SCORE', ...plugins], rows);
}

const refusalTable = ({ rejected }: Explanation): string[] =>
  table(
    ['NODE', 'REJECTED BY', 'REASON'],
    Object.entries(rejected).map(([node, { plugin, reasons }]) => [node, plugin, reasons.join(', ')]),
  );

function verdict({ pod: name, feasible, message, time, node }: Explanation): string {
  const pod = `${time === undefined ? '' : `At ${formatClock(time * SECOND)}, `}${name}${node ? `, lifted off ${node},` : ''}`;
  if (feasible.length === 0) return `${pod} stays Pending: ${message}`;
  return `${pod} fits ${feasible.length === 1 ? `only ${feasible[0]}` : counted(feasible.length, 'node')}.`;
}

export const explainCommand = scenarioCommand('explain', {
  async answer({ scenario }, options: ExplainOptions) {
    const { explain } = await import('../../core/analysis/explain.ts');
    return explain(scenario, { ...options, pod: options.pod?.replace(/^(Pod|pods?)\//, '') });
  },
  describe: (explanation) => [
    ...(explanation.heldUp ? [explanation.heldUp, ''] : []),
    verdict(explanation),
    ...scoreTable(explanation),
    ...refusalTable(explanation),
  ],
})
  .description('run one scheduling attempt, and show each node’s verdict and score')
  .option('--pod <namespace/name>', 'the Pod to schedule, instead of the last one that has no node')
  .option('--workload <Kind/name>', 'schedule its first Pending pod, or else its newest, once the cluster has settled')
  .option('--at <duration>', 'play the scenario until this time first', duration);
