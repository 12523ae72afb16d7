import type { Range, Summary } from '../core/analysis/summary.ts';
import { table } from './terminal.ts';

const shown = (range: Range | undefined) =>
  range && (range.min === range.max ? range.mean : `${Number(range.mean.toFixed(2))} (${range.min}..${range.max})`);

const CLUSTER_ROWS = [
  ['Pending at the end', 'pending'],
  ['Pending seconds', 'pendingSeconds'],
  ['nodes at the end', 'nodes'],
  ['cost an hour at the end', 'costPerHour'],
  ['cost of the run', 'cost'],
] as const;
const WORKLOAD_ROWS = [
  ['skew', 'skew'],
  ['fewest Ready', 'lowestReady'],
] as const;

/** A column for each summary: the mean over the seeds, with the range where they differ. */
export function summaryTable(headings: readonly string[], summaries: readonly Summary[]): string[] {
  const workloads = [...new Set(summaries.flatMap((summary) => summary.workloads.map(({ workload }) => workload)))];
  return table(
    ['MEASURE', ...headings],
    [
      ...workloads.flatMap((ref) =>
        WORKLOAD_ROWS.map(([name, field]) => [
          `${ref} ${name}`,
          ...summaries.map((summary) => shown(summary.workloads.find(({ workload }) => workload === ref)?.[field])),
        ]),
      ),
      ...CLUSTER_ROWS.map(([name, field]) => [name, ...summaries.map((summary) => shown(summary[field]))]),
    ],
  );
}
