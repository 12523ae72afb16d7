import { useEffect, useState } from 'react';
import type { Sketch } from '../../core/analysis/sketch.ts';
import { newestWins } from '../state/newestWins.ts';
import { usePlayback } from '../state/playback.ts';
import { startAnalysisWorker } from '../state/analysisClient.ts';

/** The boards of two texts, following the playhead. */
export function useSketches(a: string, b: string): readonly Sketch[] {
  const [sketches, setSketches] = useState<readonly Sketch[]>([]);
  useEffect(() => {
    const worker = startAnalysisWorker();
    const catchUp = newestWins(async () =>
      // A text that does not load is reported with the figures.
      setSketches(await worker.call((api) => api.sketches([a, b], usePlayback.getState().time)).catch(() => [])),
    );
    void catchUp();
    const stop = usePlayback.subscribe((now, before) => now.time !== before.time && void catchUp());
    return () => {
      stop();
      worker.end();
    };
  }, [a, b]);
  return sketches;
}
