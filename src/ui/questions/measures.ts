import type { Range, Summary, WorkloadSummary } from '../../core/analysis/summary.ts';
import { formatSpan, SECOND } from '../../core/kube/time.ts';
import { perHour } from '../wording/amounts.ts';
import { figure } from '../wording/questions.ts';

export interface Measure {
  readonly title: string;
  readonly of: (summary: Summary, own: WorkloadSummary | undefined) => Range | undefined;
  readonly format: (value: number) => string;
  readonly moreIsBetter?: boolean;
}

/** What a sweep charts and a comparison lists. `own` is the workload in view. */
export const MEASURES: readonly Measure[] = [
  { title: 'Skew at the end', of: (_, own) => own?.skew, format: figure },
  { title: 'Fewest Ready', of: (_, own) => own?.lowestReady, format: figure, moreIsBetter: true },
  { title: 'Pending at the end', of: ({ pending }) => pending, format: figure },
  {
    title: 'Pending time of all pods',
    of: ({ pendingSeconds }) => pendingSeconds,
    format: (seconds) => formatSpan(Math.round(seconds) * SECOND),
  },
  { title: 'Nodes at the end', of: ({ nodes }) => nodes, format: figure },
  {
    title: 'Cost at the end',
    of: ({ costPerHour }) => (costPerHour.max > 0 ? costPerHour : undefined),
    format: perHour,
  },
];
