import { DEFAULT_SETTINGS } from '../kube/scenario.ts';
import { EntryReader, type Entry } from './entries.ts';
import { Findings } from './findings.ts';
import { UNNAMED } from './kinds/scenario.ts';
import type { LoadResult, SourceFile } from './loadResult.ts';

function countKinds(entries: readonly Entry[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { item } of entries) counts.set(item.kind, (counts.get(item.kind) ?? 0) + 1);
  return counts;
}

/** For a text that changes by gestures: only the documents that changed since the last load are parsed again, and the others keep their objects. */
export class ScenarioLoader {
  readonly #reader = new EntryReader();

  load(files: readonly SourceFile[]): LoadResult {
    const { items, errors } = this.#reader.parse(files);
    const entries = this.#reader.read(items);
    const findings = new Findings();
    for (const entry of entries)
      for (const { category, message, path } of entry.notes) findings.add(entry, category, message, ...path);
    errors.push(...findings.errors());
    if (errors.length > 0) return { ok: false, errors: [...errors, ...findings.slipsBesideErrors()] };
    const settings = { ...DEFAULT_SETTINGS, startTime: entries[0]?.startTime ?? 0 };
    const script = entries.find((entry) => entry.script)?.script ?? {
      name: UNNAMED,
      title: '',
      notes: '',
      settings,
      events: [],
    };
    return {
      ok: true,
      scenario: { ...script, objects: entries.flatMap(({ objects }) => objects) },
      loaded: countKinds(entries.filter(({ ignored }) => !ignored)),
      ignored: countKinds(entries.filter(({ ignored }) => ignored)),
      warnings: findings.warnings(),
    };
  }
}

/** The one way in, for a paste, a file, a link and the command line. It never throws. */
export const loadScenario = (files: readonly SourceFile[]): LoadResult => new ScenarioLoader().load(files);
