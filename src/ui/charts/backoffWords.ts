import type { AutoscalerFlags } from '../../core/kube/flags.ts';
import { formatClock, formatSpan } from '../../core/kube/time.ts';
import type { BackoffSpan } from '../../core/simulation/backoffSpans.ts';
import type { GroupMark } from '../../core/simulation/history/lanes.ts';
import { plural } from '../wording/amounts.ts';

export function describeMark(mark: GroupMark): string {
  switch (mark.type) {
    case 'request':
      return `asked the cloud for ${plural(mark.count, 'node')}`;
    case 'boot':
      return `${mark.node} began to boot`;
    case 'joined':
      return `${mark.node} joined`;
    case 'failure':
      return `failed: ${mark.errorClass}, ${mark.errorCode}`;
    case 'backoffReset':
      return mark.cause === 'timeout'
        ? 'backoff forgotten: the reset timeout passed'
        : 'backoff forgotten after a success';
  }
}

export const lengthOf = ({ from, until }: BackoffSpan): number => until - from;

function originOf(span: BackoffSpan, previous: BackoffSpan | undefined, flags: AutoscalerFlags): string {
  if (span.capped) return 'the cap';
  if (previous && lengthOf(span) === 2 * lengthOf(previous)) return 'twice the last';
  return lengthOf(span) === flags['initial-node-group-backoff-duration']
    ? 'the initial length'
    : 'the same as the last';
}

export function describeBackoff(span: BackoffSpan, previous: BackoffSpan | undefined, flags: AutoscalerFlags): string {
  const cut = span.endedAt < span.until ? `, cut short at ${formatClock(span.endedAt)}` : '';
  return `backed off for ${formatSpan(lengthOf(span))} (${originOf(span, previous, flags)}) after ${span.errorCode}, until ${formatClock(span.until)}${cut}`;
}
