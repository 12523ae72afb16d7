import type { FieldNote, PlacedItem } from './entries.ts';
import type { Problem, Warning } from './loadResult.ts';
import { valueAt, type Path } from '../kube/written.ts';
import { formatPath } from './values.ts';

const MOST_ERRORS = 100;
const MOST_WARNINGS_A_CATEGORY = 200;
const MOST_REPEATS = 3;

interface Finding {
  readonly place: PlacedItem;
  readonly note: FieldNote;
}

const problemOf = ({ place: { file, line, item }, note: { path, message } }: Finding): Problem => ({
  file,
  line: line + item.lineOf(path),
  path: formatPath(path),
  message,
});

/** A text that stops early can still be valid YAML, and lack only the bulk of its last object. */
function withCutOffHint({ place, note }: Finding): Finding {
  const written = valueAt(place.item.value, note.path);
  const lacking =
    /^(spec|selector|template|containers|image)$/.test(String(note.path.at(-1))) && typeof written !== 'object';
  const hint = place.last && lacking ? ' If the text was cut off, copy all of it again.' : '';
  return { place, note: { ...note, message: note.message + hint } };
}

/** Gathers errors and warnings, and keeps a dump that repeats itself from drowning the reader. */
export class Findings {
  readonly #errors: Finding[] = [];
  readonly #warnings = new Map<string, Finding[]>();

  add(place: PlacedItem, category: FieldNote['category'], message: string, ...path: Path): void {
    const finding = { place, note: { category, message, path } };
    if (category === 'error') this.#errors.push(finding);
    else if (!this.#warnings.get(message)?.push(finding)) this.#warnings.set(message, [finding]);
  }

  /** Takes back the warnings that meet a test. */
  withdraw(test: (place: PlacedItem, note: FieldNote) => boolean): void {
    for (const [message, alike] of this.#warnings) {
      const kept = alike.filter(({ place, note }) => !test(place, note));
      if (kept.length > 0) this.#warnings.set(message, kept);
      else this.#warnings.delete(message);
    }
  }

  get failed(): boolean {
    return this.#errors.length > 0;
  }

  errors(): Problem[] {
    return this.#errors.slice(0, MOST_ERRORS).map((finding) => problemOf(withCutOffHint(finding)));
  }

  /** The slips in objects that failed, since a misspelt field often explains a missing one. */
  slipsBesideErrors(): Problem[] {
    const failed = new Set(this.#errors.slice(0, MOST_ERRORS).map(({ place }) => place.item));
    return [...this.#warnings.values()]
      .flat()
      .filter(({ place, note }) => failed.has(place.item) && note.message.startsWith('Unknown field'))
      .slice(0, MOST_ERRORS)
      .map(problemOf);
  }

  warnings(): Warning[] {
    const shown = new Map<string, number>();
    return [...this.#warnings.values()].flatMap((alike) => {
      const category = alike[0]?.note.category as Warning['category'];
      const rank = (shown.get(category) ?? 0) + 1;
      shown.set(category, rank);
      if (rank > MOST_WARNINGS_A_CATEGORY) return [];
      const repeats = alike.length > MOST_REPEATS ? ` The same goes for ${alike.length - 1} other places.` : '';
      return (repeats ? alike.slice(0, 1) : alike).map((finding) => ({
        ...problemOf(finding),
        message: finding.note.message + repeats,
        category,
      }));
    });
  }
}
