import { LIMITS } from '../kube/limits.ts';
import type { KubeObject } from '../kube/objects.ts';
import { onDemand } from '../kube/onDemand.ts';
import { isIgnored, objectsFor, referredToBy } from './convert/converters.ts';
import { splitDocuments } from './documents.ts';
import { Interner } from './interner.ts';
import { isOfKind, readAs } from './kinds/kinds.ts';
import type { Reading } from './kinds/reader.ts';
import { scenario, type Script } from './kinds/scenario.ts';
import type { Problem, SourceFile, Warning } from './loadResult.ts';
import { parseDate } from './schema/fields.ts';
import { sentenceAbout } from './schema/review.ts';
import { encodingFault } from './text/faults.ts';
import { itemsOf, type Item, type Items } from './text/items.ts';
import { valueAt, type Path, type Written } from '../kube/written.ts';

const ignoredKinds = onDemand(() => import('./convert/ignored.ts'));

/** Something to say about a field of one item. Its line is looked up only if it is shown. */
export interface FieldNote {
  readonly category: Warning['category'] | 'error';
  readonly message: string;
  readonly path: Path;
}

interface Content {
  readonly startTime: number;
  readonly notes: readonly FieldNote[];
  readonly objects: readonly KubeObject[];
  readonly script?: Script;
  readonly ignored: boolean;
  /** The other objects that its conversion read. */
  readonly beside?: readonly Written[];
}

export interface PlacedItem {
  readonly item: Item;
  readonly file: string;
  /** The first line of its document. */
  readonly line: number;
  /** Nothing follows it in its file. */
  readonly last: boolean;
}

/** An item, where it stands, and what it was read as. */
export interface Entry extends PlacedItem, Content {}

export type OnProgress = (share: number) => void;

const isScenario = ({ kind, value }: Item) => kind === 'Scenario' && isOfKind(value, scenario);

/** The Scenario's own, or else the newest creation date. Ignored objects do not count, since links and imports drop them. */
function startTimeOf(items: readonly PlacedItem[]): number {
  let newest = 0;
  for (const { item } of items) {
    const written = isScenario(item) ? parseDate(valueAt(item.value, ['spec', 'startTime'])) : NaN;
    if (!Number.isNaN(written)) return written;
    if (isIgnored(item.value)) continue;
    newest = Math.max(newest, parseDate(valueAt(item.value, ['metadata', 'creationTimestamp'])) || 0);
  }
  return newest;
}

function readingInto(notes: FieldNote[], startTime: number, interner: Interner): Reading {
  return {
    startTime,
    interner,
    fail: (message, ...path) => void notes.push({ category: 'error', message: sentenceAbout(path, message), path }),
    warn: (category, message, ...path) => void notes.push({ category, message, path }),
  };
}

function contentOf(item: Item, startTime: number, interner: Interner, beside: readonly Written[]): Content {
  const notes: FieldNote[] = [];
  const reading = readingInto(notes, startTime, interner);
  if (isScenario(item))
    return { startTime, notes, objects: [], ignored: false, script: readAs(scenario, item.value, reading) };
  const ignored = isIgnored(item.value);
  if (ignored) ignoredKinds().noteIgnored(item.value, reading);
  return { startTime, notes, objects: ignored ? [] : objectsFor(item.value, reading, beside), ignored, beside };
}

const areSame = (a: readonly Written[], b: readonly Written[] = []) =>
  a.length === b.length && a.every((each, index) => each === b[index]);

/** Reads each object on its own, and remembers the documents of the last call by their text. */
export class EntryReader {
  readonly #interner = new Interner();
  readonly #contents = new WeakMap<Item, Content>();
  readonly #known = new Map<string, Items>();
  #documents = new Map<string, Items>();

  /** Spares reading a document that is known to hold just `item`, and to mean what an earlier entry did. */
  learn(document: string, item: Item, { startTime, notes, objects, ignored }: Entry): void {
    this.#known.set(document, { items: [item] });
    this.#contents.set(item, { startTime, notes, objects, ignored });
  }

  parse(files: readonly SourceFile[], onProgress?: OnProgress): { items: PlacedItem[]; errors: Problem[] } {
    const items: PlacedItem[] = [];
    const errors: Problem[] = [];
    const documents = new Map<string, Items>();
    const size = files.reduce((sum, { text }) => sum + text.length, 0);
    let done = 0;
    for (const { name: file, text } of files) {
      const refusal =
        size > LIMITS.inputSize
          ? `The input is over the limit of ${LIMITS.inputSize / 2 ** 20} MB.`
          : encodingFault(text);
      if (refusal) errors.push({ file, line: 1, path: '', message: refusal });
      for (const { text: source, line, offset } of refusal ? [] : splitDocuments(text)) {
        const parsed =
          this.#known.get(source) ??
          documents.get(source) ??
          this.#documents.get(source) ??
          itemsOf(source, (read) => onProgress?.((done + read) / size));
        documents.set(source, parsed);
        if ('fault' in parsed)
          errors.push({ file, line: line + parsed.fault.line - 1, path: '', message: parsed.fault.message });
        else
          for (const item of parsed.items)
            items.push({
              item,
              file,
              line,
              last: item === parsed.items.at(-1) && offset + source.length === text.length,
            });
        done += source.length;
        onProgress?.(done / size);
      }
    }
    this.#documents = documents;
    return { items, errors };
  }

  read(items: readonly PlacedItem[]): Entry[] {
    const startTime = startTimeOf(items);
    const all = items.map(({ item }) => item.value);
    return items.map((placed) => {
      const beside = referredToBy(placed.item.value, all);
      let content = this.#contents.get(placed.item);
      if (content?.startTime !== startTime || !areSame(beside, content.beside))
        this.#contents.set(placed.item, (content = contentOf(placed.item, startTime, this.#interner, beside)));
      // Two spreads would give each entry its own hidden class, which slows every pass over a dump.
      return Object.assign({}, placed, content);
    });
  }
}
