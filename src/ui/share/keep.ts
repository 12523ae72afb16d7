import { sameWork, type Origin, type Work } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { sleep } from '../state/sleep.ts';
import { useRun } from '../state/run.ts';
import { callWorker } from '../state/workerClient.ts';
import { listOf, plural } from '../wording/amounts.ts';
import { hasSave, newSaveId, writeSave } from './saves.ts';
import { downloadScenario } from './scenarioFile.ts';

/** Where some work can be found again. */
export interface Kept {
  readonly work: Work;
  /** What the address names for it. */
  readonly subject: string | null;
  readonly save: string | null;
}

/** Past this many characters of text, the address names a browser save. */
const ADDRESS_TEXT_LIMIT = 200_000;

/** The save that this tab writes each document to. Each opening takes a new one, so two tabs never share one. */
export const ownSaves = new WeakMap<Origin, string>();
export const lastKept = new WeakMap<Origin, Kept>();
let storageFailed = false;

export const sizeOf = ({ text, pinned, lesson, course }: Work): number =>
  text.length + (pinned?.length ?? 0) + (lesson?.attempt?.length ?? 0) + (course ? JSON.stringify(course).length : 0);

export const isKept = (work: Work, origin: Origin): boolean =>
  sameWork(work, lastKept.get(origin)?.work ?? (origin.subject ? origin.work : { text: '', pinned: null }));

function reportStorage(error: Error | null): void {
  const cause = error?.name === 'QuotaExceededError' ? 'This browser’s storage is full' : 'This browser blocks storage';
  if (error && !storageFailed) {
    notify(`${cause}, so a reload keeps only what the address holds. Download the file to keep everything.`, {
      tone: 'warn',
      sticky: true,
      action: { label: 'Download', run: () => downloadScenario() },
    });
  }
  storageFailed = error !== null;
}

/** An import has no title of its own, so it is called after its files and what it holds. */
function titleOf({ name }: Origin): string {
  const { scenario, workloads, totals } = useRun.getState();
  if (scenario?.title) return scenario.title;
  const names = workloads.length > 3 ? [plural(workloads.length, 'workload')] : workloads.map((each) => each.name);
  const contents = [listOf([...new Set(names)]), plural(totals.nodes, 'node')].filter(Boolean).join(' on ');
  const label = scenario && scenario.name !== 'scenario' ? scenario.name : name;
  return label ? `${label}: ${contents}` : contents;
}

/** The save's id, or null if it could not be written. */
async function save(work: Work, origin: Origin, title: string, link: string | null): Promise<string | null> {
  const id = ownSaves.get(origin) ?? newSaveId();
  ownSaves.set(origin, id);
  // Storing copies the whole text, and the board has just been drawn.
  await sleep();
  try {
    await writeSave({ id, title, name: origin.name, savedAt: Date.now(), size: sizeOf(work), link }, work);
    reportStorage(null);
    return id;
  } catch (error) {
    reportStorage(error as Error);
    return null;
  }
}

/** A link holds no attempt at a lesson, so the one that was opened stands until the texts themselves change. */
async function linkOf({ text, pinned }: Work, { work, subject, builtIn }: Origin) {
  const asOpened = text === work.text && pinned === work.pinned;
  if (asOpened && subject && !subject.startsWith('save=')) return { fragment: subject, whole: true };
  if (sizeOf({ text, pinned }) > ADDRESS_TEXT_LIMIT) return null;
  const link = await callWorker(async (api) => api.addressLink(text, pinned));
  return link && { ...link, whole: link.whole || (asOpened && builtIn) };
}

/** Makes the work's link, and saves it in the browser if it has been changed or the link does not hold it all. */
export async function keep(work: Work, origin: Origin, maySave: boolean): Promise<Kept> {
  const [last, title] = [lastKept.get(origin), titleOf(origin)];
  // The save may have been deleted since, while another document was open.
  const earlier = last?.save ?? origin.save;
  const stored = earlier && (await hasSave(earlier).catch(() => false)) ? earlier : null;
  if (last && sameWork(last.work, work) && last.save === stored) return last;
  const link = await linkOf(work, origin);
  const changed = !sameWork(work, last?.work ?? origin.work);
  const needed = maySave && (changed || !(stored || (link?.whole && sameWork(work, origin.work))));
  const saved = needed ? await save(work, origin, title, link?.fragment ?? null) : stored;
  const kept = { work, save: saved, subject: link?.fragment ?? (saved ? `save=${saved}` : (last?.subject ?? null)) };
  lastKept.set(origin, kept);
  return kept;
}
