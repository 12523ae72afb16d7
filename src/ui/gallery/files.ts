import type { Sketch } from '../../core/analysis/sketch.ts';
import type { Track } from '../../core/kube/lesson.ts';
import type { Origin } from '../state/document.ts';

/** What the build tells of each file in `public/examples` and `public/lessons`. */
export interface GalleryEntry {
  readonly file: string;
  readonly name: string;
  readonly title: string;
  readonly notes: string;
  /** What an example answers: its Scenario's annotation `skewlab/question`. */
  readonly question: string;
  readonly track: Track | null;
  readonly order: number;
  readonly sketch: Sketch;
}

async function fetchBuiltIn(path: string, what: string): Promise<Origin> {
  const response = await fetch(path).catch(() => null);
  // A host that answers every path with its front page has no such file either.
  if (!response?.ok || response.headers.get('content-type')?.includes('html'))
    throw new Error(`${what} could not be loaded.`);
  return { work: { text: await response.text(), pinned: null }, builtIn: true };
}

export const fetchExample = (file: string): Promise<Origin> =>
  fetchBuiltIn(`examples/${encodeURIComponent(file)}`, 'The example');
export const fetchLesson = (name: string): Promise<Origin> =>
  fetchBuiltIn(`lessons/${encodeURIComponent(name)}.yaml`, `The lesson “${name}”`);
export const firstExample = (): Promise<Origin> => fetchExample('01-zone-stockout.yaml');
