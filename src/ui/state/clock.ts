import { SECOND } from '../../core/kube/time.ts';
import { speedFor, usePlayback } from './playback.ts';
import { useRun } from './run.ts';

/** A tab that was hidden takes up where it left off. */
const LONGEST_FRAME_MS = 250;

let request = 0;

/** Moves the playhead until play stops, so that a paused page does no work. It waits while the board is not `ready`. */
export function runClock(ready: () => boolean): void {
  let last = performance.now();
  let carried = 0;
  const tick = (now: number) => {
    const { time, playing, speed, held } = usePlayback.getState();
    if (!playing) return;
    const duration = useRun.getState().scenario?.settings.duration ?? 0;
    if (!held && ready())
      carried += Math.min(Math.max(0, now - last), LONGEST_FRAME_MS) * (speed ?? speedFor(duration));
    last = now;
    // Whole seconds keep the times of gestures, and so the text, readable.
    const next = Math.floor((time + carried) / SECOND) * SECOND;
    request = requestAnimationFrame(tick);
    if (next <= time) return;
    carried -= next - time;
    usePlayback.setState({ time: Math.min(next, duration), playing: next < duration });
  };
  cancelAnimationFrame(request);
  request = requestAnimationFrame(tick);
}
