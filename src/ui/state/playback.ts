import { create } from 'zustand';
import { SECOND, type Millis } from '../../core/kube/time.ts';

export const SPEEDS = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800] as const;

interface PlaybackState {
  /** The playhead. It changes on every animation frame while playing: select as little of it as will do. */
  readonly time: Millis;
  readonly playing: boolean;
  /** Simulated seconds a second; null for one that suits the run's length. */
  readonly speed: number | null;
  /** The clock stands still during a drag, without leaving play. */
  readonly held: boolean;
}

export const usePlayback = create<PlaybackState>(() => ({ time: 0, playing: false, speed: null, held: false }));

/** A run is most watchable at about a minute long. */
export const speedFor = (duration: Millis): number => SPEEDS.findLast((speed) => speed * 45 * SECOND <= duration) ?? 1;

export function seek(time: Millis): void {
  usePlayback.setState({ time: Math.max(0, Math.round(time)), playing: false });
}

export const pause = (): void => usePlayback.setState({ playing: false });
export const holdClock = (held: boolean): void => usePlayback.setState({ held });

/** The playhead to the whole second, for countdowns. */
export const useClock = (): Millis => usePlayback(({ time }) => Math.floor(time / SECOND) * SECOND);
