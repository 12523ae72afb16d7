import { create } from 'zustand';
import type { Millis } from '../../core/kube/time.ts';
import { usePlayback } from './playback.ts';
import { useView } from './view.ts';

interface DocumentState {
  /** The only document. Null until the first one is opened. */
  readonly text: string | null;
  /** Rises when another document is opened, as against this one being edited. */
  readonly generation: number;
  readonly past: readonly string[];
  readonly future: readonly string[];
}

/** Undo reaches back this many steps, or characters, whichever ends first; but always one step. */
const UNDO = { steps: 200, characters: 100_000_000 };
const MERGE_WITHIN_MS = 1000;

export const useDocument = create<DocumentState>(() => ({ text: null, generation: 0, past: [], future: [] }));

let lastChange: { gesture: string; at: number } | null = null;

function remembered(past: readonly string[], text: string | null): readonly string[] {
  if (text === null) return past;
  const steps = Math.max(1, Math.min(UNDO.steps, Math.floor(UNDO.characters / text.length)));
  return [...past, text].slice(-steps);
}

/** One undo step. Changes that name the same `gesture` in quick succession, such as typing, are one step together. */
export function setText(text: string, gesture?: string): void {
  const { text: before, past } = useDocument.getState();
  if (text === before) return;
  const at = performance.now();
  const merges = gesture !== undefined && lastChange?.gesture === gesture && at - lastChange.at < MERGE_WITHIN_MS;
  lastChange = gesture === undefined ? null : { gesture, at };
  useDocument.setState({ text, past: merges ? past : remembered(past, before), future: [] });
}

/** Replaces the document, which undo brings back. It plays from the start unless a time is given. */
export function openDocument(text: string, pausedAt?: Millis): void {
  useView.setState({ selection: null, workload: null, namespace: null, openNodes: [] });
  usePlayback.setState({ time: pausedAt ?? 0, playing: pausedAt === undefined, speed: null });
  lastChange = null;
  useDocument.setState(({ text: before, past, generation }) => ({
    text,
    generation: generation + 1,
    past: before === text ? past : remembered(past, before),
    future: [],
  }));
}

export function undo(): void {
  const { text, past, future } = useDocument.getState();
  lastChange = null;
  if (text !== null && past.length > 0)
    useDocument.setState({ text: past.at(-1), past: past.slice(0, -1), future: [...future, text] });
}

export function redo(): void {
  const { text, past, future } = useDocument.getState();
  lastChange = null;
  if (text !== null && future.length > 0)
    useDocument.setState({ text: future.at(-1), past: [...past, text], future: future.slice(0, -1) });
}
