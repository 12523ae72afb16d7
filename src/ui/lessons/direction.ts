import type { LessonPanel } from '../../core/kube/lesson.ts';
import { parseRef, type Ref } from '../../core/kube/meta.ts';
import { SECOND, type Millis } from '../../core/kube/time.ts';
import { useGuide, type Pointee } from '../board/guide.ts';
import { useChartSettings, type ChartName } from '../charts/chartSettings.ts';
import { seek, SPEEDS, usePlayback } from '../state/playback.ts';

const CHARTS: Record<LessonPanel, readonly ChartName[]> = {
  why: [],
  domains: ['domain-counts'],
  backoff: ['backoff'],
  nodes: ['node-lanes'],
};
/** About how long a prediction's outcome takes to play. */
const WATCH_FOR = 3 * SECOND;

/** Returns how to put the charts back. */
export function showCharts(panels: readonly LessonPanel[]): () => void {
  const { shown } = useChartSettings.getState();
  useChartSettings.setState({ shown: panels.flatMap((panel) => CHARTS[panel]), zoom: 1 });
  return () => useChartSettings.setState({ shown });
}

function pointeeOf(ref: Ref): Pointee | null {
  const { kind, namespace, name } = parseRef(ref);
  if (kind === 'Pending') return 'tray';
  return kind === 'Zone'
    ? { zone: name }
    : kind === 'Node'
      ? { node: name }
      : kind === 'Pod'
        ? { pod: `${namespace}/${name}` }
        : null;
}

export const pointAt = (ref: Ref | null): void => useGuide.setState({ pointAt: ref === null ? null : pointeeOf(ref) });

/** Plays up to a time and stops there. Pausing or scrubbing on the way ends the wait too. Returns how to call it off. */
export function playTo(until: Millis, onArrival: () => void): () => void {
  const span = until - usePlayback.getState().time;
  if (span <= 0 || matchMedia('(prefers-reduced-motion: reduce)').matches) {
    seek(until);
    onArrival();
    return () => {};
  }
  usePlayback.setState({ playing: true, speed: SPEEDS.find((speed) => speed * WATCH_FOR >= span) ?? SPEEDS.at(-1) });
  const stop = usePlayback.subscribe(({ time, playing }) => {
    if (playing && time < until) return;
    stop();
    usePlayback.setState({ time: until, playing: false, speed: null });
    onArrival();
  });
  return stop;
}
