import { formatDuration, type Millis } from '../../core/kube/time.ts';
import type { Written } from '../../core/kube/written.ts';

/** A lesson that already plays, and whose answer is true of its run, for an author to reword. `pending` is the count at the end. */
export function skeleton(at: Millis, end: Millis, pending: number): Written {
  const by = formatDuration(end);
  const lowest = Math.max(0, pending - 1);
  const predict = {
    choices: [lowest, lowest + 1, lowest + 2].map(String),
    answer: String(pending),
    watch: by,
    because: 'Say why.',
  };
  const start = formatDuration(at < end ? at : 0);
  return {
    panels: ['why', 'domains'],
    steps: [
      {
        at: start,
        say: 'Say what to look at. Keep it to a sentence or two, and give no answer away, as the next step asks for one.',
      },
      { say: 'How many pods will be Pending at the end?', predict, facts: [{ pending }] },
    ],
    goal: { say: 'Leave nothing Pending.', by, expectations: [{ pendingAtMost: 0 }] },
    hints: ['Give a nudge.'],
    takeaway: { say: 'Say what to remember.' },
  };
}
