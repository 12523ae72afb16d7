import { useEffect, useState } from 'react';
import type { Sketch } from '../../core/analysis/sketch.ts';
import { usePlayback } from '../state/playback.ts';
import { startAnalysisWorker } from './analysisClient.ts';

/** The boards of two texts, following the playhead. */
export function useSketches(a: string, b: string): readonly Sketch[] {
  const [sketches, setSketches] = useState<readonly Sketch[]>([]);
  useEffect(() => {
    const worker = startAnalysisWorker();
    let [busy, shown] = [false, -1];
    const catchUp = async () => {
      if (busy) return;
      busy = true;
      while (shown !== usePlayback.getState().time) {
        shown = usePlayback.getState().time;
        // A text that does not load is reported with the figures.
        setSketches(await worker.api.sketches([a, b], shown).catch(() => []));
      }
      busy = false;
    };
    void catchUp();
    const stop = usePlayback.subscribe(() => void catchUp());
    return () => {
      stop();
      worker.end();
    };
  }, [a, b]);
  return sketches;
}
