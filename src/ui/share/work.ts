import type { Millis } from '../../core/kube/time.ts';
import { openDocument } from '../state/document.ts';
import { usePinned } from '../state/pinned.ts';
import { callWorker } from '../state/workerClient.ts';
import { listSaves, readSave, type Work } from './saves.ts';

export interface FoundWork extends Work {
  /** The save that it came from. */
  readonly save: string | null;
}

export function openWork({ text, pinned }: Work, pausedAt?: Millis): void {
  openDocument(text, pausedAt);
  usePinned.setState({ text: pinned });
}

async function savedWork(id: string): Promise<FoundWork | null> {
  const work = await readSave(id);
  return work ? { ...work, save: id } : null;
}

/** This tab's own save comes first, since texts that differ only in their secrets share a link. */
async function savedForLink(link: string): Promise<FoundWork | null> {
  const saves = (await listSaves()).filter((each) => each.link === link);
  const own = (history.state as { save?: string } | null)?.save;
  const match = saves.find(({ id }) => id === own) ?? saves[0];
  return match ? savedWork(match.id) : null;
}

async function decode(fragment: string): Promise<string> {
  const link = await callWorker(async (api) => api.readLink(fragment));
  if (!link.ok) throw new Error(link.message);
  return link.text;
}

/** What `save=ID` or a link holds, in full if this browser saved it. It throws an Error whose message is for the user. */
export async function findWork(subject: string, preferSaved: boolean): Promise<FoundWork> {
  if (subject.startsWith('save=')) {
    const saved = await savedWork(subject.slice('save='.length)).catch(() => null);
    if (saved) return saved;
    throw new Error('This address names a save that this browser does not have. To pass a scenario on, use Share.');
  }
  const [main = '', other] = subject.split('&a=');
  const [text, pinned, saved] = await Promise.all([
    decode(main),
    other === undefined ? null : decode(`v1=${other}`),
    preferSaved ? savedForLink(subject).catch(() => null) : null,
  ]);
  return saved ?? { text, pinned, save: null };
}
