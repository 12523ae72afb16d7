import { counted } from '../core/analysis/words.ts';
import { parseRef } from '../core/kube/meta.ts';
import { formatClock, formatDuration, SECOND } from '../core/kube/time.ts';
import type { ReplacementReport } from '../core/replacement/report.ts';
import { table } from './layout.ts';

const span = (seconds: number): string => formatDuration(Math.round(seconds) * SECOND);
const short = (ref: string): string => ref.replace('/default/', '/');

function outcomeOf({ outcome, failure, from, until, nodes }: ReplacementReport): string {
  const forced = nodes.filter((node) => node.forced).length;
  if (until === null) return 'still running';
  if (outcome === 'stopped') return `stopped after ${span(until - from)}: ${failure}`;
  return `took ${span(until - from)}${forced > 0 ? `, with ${counted(forced, 'drain')} ended by force` : ''}`;
}

/** How long each took, which budgets held it up, and what each workload went through. */
export function replacementTables(replacements: readonly ReplacementReport[] = []): string[] {
  const groups = replacements.map((each) => [
    each.nodeGroup,
    formatClock(each.from * SECOND),
    `${each.nodes.filter(({ stage }) => stage === 'gone').length} of ${each.nodes.length}`,
    each.maxSurge,
    `${span(each.drainTimeout)}, then ${each.onTimeout}`,
    outcomeOf(each),
  ]);
  const stalls = replacements.flatMap(({ nodeGroup, stalls: own }) =>
    own.map(({ budget, seconds }) => [
      `${parseRef(budget).namespace}/${parseRef(budget).name}`,
      nodeGroup,
      span(seconds),
    ]),
  );
  const workloads = replacements.flatMap(({ nodeGroup, workloads: own }) =>
    own.map(({ workload, readyBefore, fewestReady, readyNow, skewBefore, skew, maxSkew }) => [
      short(workload),
      nodeGroup,
      `${fewestReady} of ${readyBefore}${readyNow < readyBefore ? `, and ends with ${readyNow}` : ''}`,
      skewBefore,
      skew !== null && maxSkew !== null && skew > maxSkew ? `${skew}, over its maxSkew of ${maxSkew}` : skew,
    ]),
  );
  return [
    ...table(['REPLACED GROUP', 'FROM', 'NODES GONE', 'SURGE', 'DRAIN TIMEOUT', 'OUTCOME'], groups),
    ...table(['BUDGET', 'GROUP', 'HELD DRAINS FOR'], stalls),
    ...table(['WORKLOAD', 'GROUP', 'FEWEST READY', 'SKEW BEFORE', 'SKEW AFTER'], workloads),
  ];
}
