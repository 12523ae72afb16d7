import { counted } from '../core/analysis/words.ts';
import {
  absenceIn,
  caveatsOf,
  clusterRows,
  workloadRows,
  type MeasureRow,
  type Range,
  type Summary,
} from '../core/kube/measures.ts';
import { table } from './layout.ts';

/** With more workloads than this, only the rows that differ are shown. */
const FEW_WORKLOADS = 5;
const UNITS = { count: '', percent: ', %', seconds: ', seconds', dollars: ', $', dollarsPerHour: ', $/h' };

const shown = ({ min, mean, max }: Range) => (min === max ? mean : `${Number(mean.toFixed(2))} (${min}..${max})`);
const cellsOf = (row: MeasureRow) => row.ranges.map((range) => (range ? shown(range) : absenceIn(row)));

/** A column for each summary: the mean over the seeds, with the range where they differ. */
export function summaryTable(headings: readonly string[], summaries: readonly Summary[]): string[] {
  const workloads = [...new Set(summaries.flatMap((summary) => summary.workloads.map(({ workload }) => workload)))];
  const all = workloads.flatMap((ref) =>
    workloadRows(summaries, ref).map((row) => ({ ...row, title: `${ref}: ${row.title}` })),
  );
  const differing = all.filter((row) => workloads.length <= FEW_WORKLOADS || new Set(cellsOf(row)).size > 1);
  const rows = [...differing, ...clusterRows(summaries)];
  const hidden = all.length - differing.length;
  return [
    ...table(
      ['MEASURE', ...headings],
      rows.map((row) => [row.title + UNITS[row.unit], ...cellsOf(row)]),
    ),
    ...(hidden > 0 ? [`Not shown: ${counted(hidden, 'row')} of workloads, the same in every column.`] : []),
    ...caveatsOf(rows),
  ];
}
