import { formatClock, SECOND, type Millis } from '../../core/kube/time.ts';
import { usePlayback } from '../state/playback.ts';

/** The time left until a deadline. It follows the playhead by itself, so its parent need not. */
export function Countdown({ until }: { until: Millis }) {
  const left = usePlayback(({ time }) => Math.max(0, Math.ceil((until - time) / SECOND)) * SECOND);
  return <span style={{ fontVariantNumeric: 'tabular-nums' }}>{formatClock(left)}</span>;
}
