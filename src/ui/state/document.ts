import { create } from 'zustand';
import type { Course } from '../../core/kube/course.ts';
import type { Millis } from '../../core/kube/time.ts';
import { usePlayback } from './playback.ts';
import { useView } from './view.ts';

/** Where a learner is in a lesson. */
export interface LessonPlace {
  readonly step: number;
  /** The board shows the attempt, and edits go to it. */
  readonly atGoal: boolean;
  /** The lesson's text with the learner's changes; null for none. */
  readonly attempt: string | null;
}

/** The course that a lesson was opened from. */
export interface CoursePlace {
  readonly course: Course;
  /** The lesson's name in it. */
  readonly lesson: string;
  /** The `course=DATA` that it came by, which then stays in the address. */
  readonly link?: string;
}

/** All that undo restores and a browser save holds. Later releases must go on reading this shape. */
export interface Work {
  /** For a lesson, as it starts. */
  readonly text: string;
  /** The text that a comparison calls A. */
  readonly pinned: string | null;
  readonly lesson?: LessonPlace;
  readonly course?: CoursePlace;
}

/** How a document was opened. It is one object for as long as the document is edited, and so is its identity. */
export interface Origin {
  readonly work: Work;
  /** Of the files that it came from. */
  readonly name?: string;
  /** One of our examples or lessons. */
  readonly builtIn?: boolean;
  /** What the address named. */
  readonly subject?: string;
  /** The browser save that held it. */
  readonly save?: string;
}

interface Snapshot {
  readonly work: Work;
  readonly origin: Origin;
}

interface DocumentState extends Snapshot {
  /** What the board and the editor show. Null until the first document is opened. */
  readonly text: string | null;
  /** Rises when another document is opened, as against this one being edited. */
  readonly generation: number;
  readonly past: readonly Snapshot[];
  readonly future: readonly Snapshot[];
}

/** Undo reaches back this many steps, or characters, whichever ends first; but always one step. */
const UNDO = { steps: 200, characters: 100_000_000 };
const MERGE_WITHIN_MS = 1000;
const NO_WORK: Work = { text: '', pinned: null };

export const useDocument = create<DocumentState>(() => ({
  text: null,
  work: NO_WORK,
  origin: { work: NO_WORK },
  generation: 0,
  past: [],
  future: [],
}));

let lastGesture: { name: string; at: number } | null = null;
let awaited: Promise<Origin> | null = null;

const attemptOf = ({ lesson }: Work) => lesson?.attempt ?? null;

/** Whichever step of a lesson each is at. */
export const sameWork = (a: Work, b: Work): boolean =>
  a.text === b.text && a.pinned === b.pinned && attemptOf(a) === attemptOf(b);

function show({ work, origin }: Snapshot, history: Partial<Pick<DocumentState, 'past' | 'future'>> = {}): void {
  useDocument.setState((before) => ({
    text: (work.lesson?.atGoal ? attemptOf(work) : null) ?? work.text,
    work,
    origin,
    generation: before.generation + (origin === before.origin ? 0 : 1),
    ...history,
  }));
}

function remembered(): readonly Snapshot[] {
  const { text, work, origin, past } = useDocument.getState();
  if (text === null) return past;
  const steps = Math.max(1, Math.min(UNDO.steps, Math.floor(UNDO.characters / text.length)));
  return [...past, { work, origin }].slice(-steps);
}

function withText(work: Work, text: string): Work {
  if (!work.lesson?.atGoal) return { ...work, text };
  return { ...work, lesson: { ...work.lesson, attempt: text === work.text ? null : text } };
}

/** One undo step. Changes that name the same `gesture` in quick succession, such as typing, are one step together. */
export function change({ text, pinned }: Partial<Pick<Work, 'text' | 'pinned'>>, gesture?: string): void {
  const { work: before, origin, past } = useDocument.getState();
  const work = { ...(text === undefined ? before : withText(before, text)), ...(pinned !== undefined && { pinned }) };
  if (sameWork(work, before)) return;
  const at = performance.now();
  const merges = gesture !== undefined && lastGesture?.name === gesture && at - lastGesture.at < MERGE_WITHIN_MS;
  lastGesture = gesture === undefined ? null : { name: gesture, at };
  show({ work, origin }, { past: merges ? past : remembered(), future: [] });
}

export const setText = (text: string, gesture?: string): void => change({ text }, gesture);

/** A change that is no undo step of its own, such as turning to another step of a lesson. */
export function amend(changes: Partial<Work>): void {
  const { work, origin } = useDocument.getState();
  show({ work: { ...work, ...changes }, origin });
}

export const isAwaited = (coming: Promise<Origin> | undefined): boolean => coming === awaited;
export const cancelOpening = (): void => void (awaited = null);

/** Like `openWork`, but a document that is on its way will still open. */
export function openMeanwhile(origin: Origin, pausedAt?: Millis, work = origin.work): Origin {
  useView.setState({ selection: null, workload: null, namespace: null, openNodes: [] });
  usePlayback.setState({ time: pausedAt ?? 0, playing: pausedAt === undefined, speed: null });
  lastGesture = null;
  const { work: before, past } = useDocument.getState();
  show({ work, origin }, { past: sameWork(work, before) ? past : remembered(), future: [] });
  return origin;
}

/** Replaces the document, which undo brings back. It plays from the start unless a time is given. */
export function openWork(origin: Origin, pausedAt?: Millis): void {
  cancelOpening();
  openMeanwhile(origin, pausedAt);
}

/** Opens a document once it has come. Null if another was opened or asked for meanwhile, unless the page is still blank. */
export async function openOnArrival(coming: Promise<Origin>, pausedAt?: Millis): Promise<Origin | null> {
  awaited = coming;
  await Promise.allSettled([coming]);
  if (awaited === coming) awaited = null;
  else if (useDocument.getState().text !== null) return null;
  return openMeanwhile(await coming, pausedAt);
}

export const openDocument = (text: string, pausedAt?: Millis, about: Omit<Origin, 'work'> = {}): void =>
  openWork({ work: { text, pinned: null }, ...about }, pausedAt);

export function undo(): void {
  const { work, origin, past, future } = useDocument.getState();
  const last = past.at(-1);
  lastGesture = null;
  if (last) show(last, { past: past.slice(0, -1), future: [...future, { work, origin }] });
}

export function redo(): void {
  const { work, origin, past, future } = useDocument.getState();
  const next = future.at(-1);
  lastGesture = null;
  if (next) show(next, { past: [...past, { work, origin }], future: future.slice(0, -1) });
}
