import type { Note } from '../cluster/journal.ts';
import type { Millis } from '../kube/time.ts';

export type TimedNote = Note & { readonly time: Millis };

export interface BackoffSpan {
  readonly group: string;
  readonly from: Millis;
  /** As it was set. */
  readonly until: Millis;
  /** Before `until` when a reset or another failure cut it short. */
  readonly endedAt: Millis;
  readonly capped: boolean;
  readonly errorClass: string;
  readonly errorCode: string;
}

export function backoffSpans(notes: readonly TimedNote[]): BackoffSpan[] {
  const spans: BackoffSpan[] = [];
  const latest = new Map<string, { endedAt: Millis }>();
  for (const note of notes) {
    if (note.type !== 'backoff' && note.type !== 'backoffReset') continue;
    const previous = latest.get(note.group);
    if (previous) previous.endedAt = Math.min(previous.endedAt, note.time);
    if (note.type === 'backoffReset') continue;
    const { group, time, until, capped, errorClass, errorCode } = note;
    const span = { group, from: time, until, endedAt: until, capped, errorClass, errorCode };
    spans.push(span);
    latest.set(group, span);
  }
  return spans;
}
