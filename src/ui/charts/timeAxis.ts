import { range } from 'd3-array';
import { useMemo, useState } from 'react';
import { HOUR, MINUTE, SECOND, type Millis } from '../../core/kube/time.ts';
import { usePlayback } from '../state/playback.ts';
import { useDuration } from '../state/run.ts';
import { useChartSettings } from './chartSettings.ts';
import { linear } from './linear.ts';
import { windowStart, type TimeWindow } from './timeWindow.ts';

/** The one time scale that the scrubber, the event marks and every chart share. */
export interface TimeAxis {
  readonly x: (time: Millis) => number;
  readonly from: Millis;
  readonly until: Millis;
  readonly left: number;
  readonly right: number;
  readonly width: number;
  readonly ticks: readonly Millis[];
}

const TICK_STEPS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((n) => [n * SECOND, n * MINUTE]),
  ...[1, 2, 3, 6, 12, 24, 48, 168, 720].map((n) => n * HOUR),
].sort((a, b) => a - b);
const TICK_GAP = 72;

/** While `pinned`, as under a pointer that scrubs, a zoomed axis does not follow the playhead. */
export function useTimeAxis(width: number, pinned: boolean): TimeAxis {
  const duration = Math.max(useDuration(), SECOND);
  const zoom = useChartSettings((settings) => settings.zoom);
  const span = Math.ceil(duration / zoom / SECOND) * SECOND;
  const [last, setLast] = useState<TimeWindow>({ from: 0, span });
  const from = usePlayback(({ time, playing }) =>
    pinned && last.span === span ? last.from : windowStart(last, span, duration, time, playing),
  );
  if (from !== last.from || span !== last.span) setLast({ from, span });
  return useMemo(() => {
    const [left, right, until] = [width < 480 ? 78 : 104, width - 24, Math.min(from + span, duration)];
    const step = TICK_STEPS.find((candidate) => (candidate / (until - from)) * (right - left) >= TICK_GAP) ?? span;
    const ticks = range(Math.ceil(from / step) * step, until + 1, step);
    return { x: linear([from, until], [left, right]), from, until, left, right, width, ticks };
  }, [width, from, span, duration]);
}

/** The whole second under a pixel. */
export const timeAt = ({ from, until, left, right }: TimeAxis, pixel: number): Millis =>
  Math.min(until, Math.max(from, Math.round(linear([left, right], [from, until])(pixel) / SECOND) * SECOND));
