import { findFixes, type Fixes, type FixOptions, type FixSearch } from '../core/analysis/fixes/search.ts';
import { threadedRunner, threads, type Thread } from './threadedRunner.ts';

/** Other threads take a while to start, so they join only once the command has lasted this long. */
const WORTH_SHARING_MS = 800;

/**
 * Searches for each trouble's fixes. A search's runs resume from each other, so a thread takes a whole one, and those
 * with none left help this thread with its runs. `onStep` gets each search as far as it has come.
 */
export async function searchEach(
  text: string,
  searches: readonly FixOptions[],
  onStep: (soFar: readonly (FixSearch | undefined)[]) => void,
): Promise<Fixes[]> {
  const soFar: (FixSearch | undefined)[] = searches.map(() => undefined);
  const results: Fixes[] = [];
  const left = [...searches.entries()];
  const lent = new Map<Thread, Promise<void>>();
  const step = (index: number, search: FixSearch) => {
    soFar[index] = search;
    onStep(soFar);
  };
  const finish = (index: number, result: Fixes) => step(index, (results[index] = result));

  async function lend(thread: Thread): Promise<void> {
    for (let next; (next = left.shift());) {
      const result = (await thread({ text, search: next[1] })) as Fixes | null;
      if (!result) return void left.unshift(next);
      finish(next[0], result);
    }
    lent.delete(thread);
  }
  function share(): void {
    if (performance.now() < WORTH_SHARING_MS) return;
    for (const thread of threads()) if (left.length > 0 && !lent.has(thread)) lent.set(thread, lend(thread));
  }
  const runner = threadedRunner(
    () => (share(), threads().filter((thread) => !lent.has(thread))),
    () => `${results.filter(Boolean).length} of ${searches.length} searched, `,
  );
  do {
    for (let next; (next = left.shift());) {
      const [index, options] = next;
      share();
      finish(index, await findFixes(text, { ...options, onStep: (search) => step(index, search) }, runner));
    }
    await Promise.all(lent.values());
  } while (left.length > 0);
  return results;
}
