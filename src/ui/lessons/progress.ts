import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { pause } from '../state/playback.ts';

interface Progress {
  /** The names of the lessons that were solved. */
  readonly solved: readonly string[];
  /** The lesson under way, so that a reload returns to its step and can still reset it. */
  readonly current: { readonly name: string; readonly step: number; readonly original: string } | null;
  readonly hintsDismissed: boolean;
}

/** Blocked or full storage loses only the progress; the document's own saving tells the user of it. */
export const useProgress = create(
  persist<Progress>(() => ({ solved: [], current: null, hintsDismissed: false }), {
    name: 'skewlab-lessons',
    version: 1,
  }),
);

export function keepProgress(change: Partial<Progress>): void {
  try {
    useProgress.setState(change);
  } catch {
    // The state is set before storage is tried, so the lesson goes on.
  }
}

export const useGallery = create(() => ({ open: false }));

export function showGallery(open: boolean): void {
  if (open) pause();
  useGallery.setState({ open });
}
