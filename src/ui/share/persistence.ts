import {
  cancelOpening,
  isAwaited,
  openMeanwhile,
  openOnArrival,
  sameWork,
  useDocument,
  type Origin,
} from '../state/document.ts';
import { tryEdit, unappliedEdits } from '../state/edits.ts';
import { whenCurrent } from '../state/engine.ts';
import { newestWins } from '../state/newestWins.ts';
import { notify } from '../state/notices.ts';
import { sleep } from '../state/sleep.ts';
import { seek, usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { callWorker, Interrupted } from '../state/workerClient.ts';
import { parseAddress, urlOf, type Address } from './address.ts';
import { isKept, keep, lastKept, ownSaves, sizeOf, type Kept } from './keep.ts';
import { HANDOVER_LIMIT, leaveHandover, takeHandover, type Handover } from './reload.ts';
import { pruneSaves } from './saves.ts';
import { findWork } from './work.ts';

/** What features above this one have to do with an address. */
export interface Openers {
  /** What an empty address opens. */
  readonly fallback: () => Promise<Origin>;
  /** By NAME, what `#NAME=VALUE` opens. The address stays until that is edited. */
  readonly named: ReadonlyMap<string, (value: string, subject: string) => Promise<Origin>>;
  /** Called once the board shows what a link held. */
  readonly afterLink: () => void;
}

/** Safari refuses more than a hundred address changes in half a minute. */
const ADDRESS_PAUSE_MS = 320;
/** A large text is saved less often: a further millisecond's pause for this many characters. */
const CHARACTERS_PER_MS = 10_000;

const { embed } = parseAddress(location.hash);

/** What the address stands for. */
let addressed: Omit<Kept, 'work'> = { subject: null, save: null };
/** The first address is left as it is until it has opened, or what stands in for it is edited. */
let firstHeld = true;
/** What the last address opens. That address is left as it is while this is awaited. */
let coming: Promise<Origin> | undefined;
const addressHeld = () => firstHeld || isAwaited(coming);
/** What is shown in place of an address that failed. That stays in view, to be mended, until this is edited. */
let standIn: Origin | null = null;

/** The save that holds what is on the board, if any. */
export const openSave = (): string | null => addressed.save;

/** Runs `work` at once, then no more often than `gap` allows, and always after the last call. */
function throttled(work: () => Promise<void> | void, gap: () => number): () => void {
  const again: () => Promise<void> = newestWins(async () => {
    await Promise.resolve()
      .then(work)
      .catch((error) => (error instanceof Interrupted ? void again() : reportError(error)));
    await sleep(gap());
  });
  return () => void again();
}

const writeAddress = throttled(
  () => {
    const { playing, time } = usePlayback.getState();
    const url = urlOf({ subject: addressed.subject, pausedAt: playing ? undefined : time, embed });
    if (!addressHeld()) history.replaceState({ save: addressed.save }, '', url);
  },
  () => ADDRESS_PAUSE_MS,
);

const keepSoon = throttled(
  async () => {
    await whenCurrent();
    const { text, work, origin } = useDocument.getState();
    if (text === null || (origin === standIn && sameWork(work, origin.work))) return;
    const kept = await keep(work, origin, !embed);
    if (origin !== useDocument.getState().origin) return;
    [addressed, firstHeld] = [kept, false];
    writeAddress();
  },
  () => ADDRESS_PAUSE_MS + (useDocument.getState().text?.length ?? 0) / CHARACTERS_PER_MS,
);

/** False, with a notice that says why, if it cannot be opened. */
async function openAddress(subject: string, { pausedAt }: Address, { named, afterLink }: Openers): Promise<boolean> {
  const [name = '', value = ''] = subject.split(/[=&]/);
  try {
    const found = named.get(name)?.(value, subject) ?? findWork(subject, !embed);
    coming = found.then((about) => ({ subject, ...about }));
    const origin = await openOnArrival(coming, pausedAt);
    if (!origin) return true;
    [addressed, firstHeld] = [{ subject: origin.subject ?? subject, save: origin.save ?? null }, false];
    if (name !== 'save') void whenCurrent().then(afterLink);
    return true;
  } catch (error) {
    notify((error as Error).message, { tone: 'bad', sticky: true });
    return false;
  }
}

async function followAddress(address: Address, openers: Openers): Promise<void> {
  if (address.embed !== embed) return location.reload();
  cancelOpening();
  if (address.subject !== null && address.subject !== addressed.subject)
    await openAddress(address.subject, address, openers);
  else if (address.pausedAt !== undefined)
    seek(Math.min(address.pausedAt, useRun.getState().scenario?.settings.duration ?? Infinity));
  firstHeld = false;
  keepSoon();
  writeAddress();
}

function guardReloads(): void {
  const fits = () => sizeOf(useDocument.getState().work) <= HANDOVER_LIMIT;
  addEventListener('pagehide', () => {
    const { work, origin } = useDocument.getState();
    const last = lastKept.get(origin);
    const kept = last && isKept(work, origin) ? { subject: last.subject, save: last.save } : undefined;
    const document = fits() && !addressHeld() ? { work, origin, kept, edits: unappliedEdits() } : undefined;
    leaveHandover({ subject: parseAddress(location.hash).subject, ownSave: ownSaves.get(origin), document });
  });
  // A page that comes back from the browser's cache has lost nothing.
  addEventListener('pageshow', ({ persisted }) => persisted && takeHandover());
  addEventListener('beforeunload', (event) => {
    const { work, origin } = useDocument.getState();
    if (!fits() && (!isKept(work, origin) || unappliedEdits().length > 0)) event.preventDefault();
  });
}

async function openFirst(address: Address, handover: Handover | null, openers: Openers): Promise<void> {
  const { document, ownSave }: Partial<Handover> = handover?.subject === address.subject ? handover : {};
  if (document) {
    openMeanwhile(document.origin, address.pausedAt, document.work);
    [addressed, firstHeld] = [{ subject: address.subject, save: ownSave ?? null }, false];
    if (document.kept) lastKept.set(document.origin, { ...document.kept, work: document.work });
    for (const { edit, time } of document.edits) void tryEdit(edit, time);
  } else if (address.subject === null || !(await openAddress(address.subject, address, openers))) {
    const origin = await openers.fallback();
    if (useDocument.getState().text === null) openMeanwhile(origin);
    if (address.subject !== null) standIn = origin;
  }
  if (ownSave && ownSave === addressed.save) ownSaves.set(useDocument.getState().origin, ownSave);
}

/** Opens what the address names, and from then on keeps the address and the browser's save in step with the work. */
export async function startPersistence(openers: Openers): Promise<void> {
  addEventListener('hashchange', ({ newURL }) => void followAddress(parseAddress(new URL(newURL).hash), openers));
  if (!embed) guardReloads();
  useDocument.subscribe(keepSoon);
  usePlayback.subscribe((now, before) => {
    if (now.playing !== before.playing || (!now.playing && now.time !== before.time)) writeAddress();
  });
  await openFirst(parseAddress(location.hash), embed ? null : takeHandover(), openers);
  if (embed) return;
  await whenCurrent();
  // Blocked storage is reported when there is something to save.
  await pruneSaves().catch(() => {});
  setTimeout(() => void callWorker((api) => api.warmUp()).catch(() => {}), ADDRESS_PAUSE_MS);
}
