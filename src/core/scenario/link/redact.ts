import { LAST_APPLIED } from '../../kube/labels.ts';
import { BEFORE_WATCHING } from '../../kube/watching.ts';
import { mapValues, type Written } from '../../kube/written.ts';
import { isIgnored } from '../convert/converters.ts';
import { splitDocuments } from '../documents.ts';
import { updateObjects } from '../edits/objects.ts';
import { itemsOf } from '../text/items.ts';
import { withoutComments } from './comments.ts';
import { withPlaceholders, type Fragment } from './freeText.ts';
import { neededText } from './neededText.ts';

export interface LeftOut {
  /** Secrets and ignored objects, by kind. */
  readonly objects: ReadonlyMap<string, number>;
  readonly lastApplied: number;
  /** Those that became placeholders. */
  readonly values: number;
  readonly comments: number;
}

export interface Redacted {
  readonly texts: readonly string[];
  readonly leftOut: LeftOut;
  readonly commentsKept: number;
}

/** They hold copies of whole objects or events. */
const QUOTING_ANNOTATIONS = new Set<unknown>([LAST_APPLIED, BEFORE_WATCHING]);

export function objectsIn(text: string): Written[] {
  const documents = splitDocuments(text).map((document) => itemsOf(document.text));
  return documents.flatMap((parsed) => ('items' in parsed ? parsed.items.map(({ value }) => value) : []));
}

/** The texts without what may be secret. Each runs as its full text does, and equal values stay equal across them. */
export function redact(fullTexts: readonly string[], dropComments = false): Redacted {
  const leftOut = { objects: new Map<string, number>(), lastApplied: 0, values: 0, comments: 0 };
  const needed = neededText(fullTexts.map((text) => objectsIn(text).filter((object) => !isIgnored(object))));
  // Numbered, not hashed, since a short secret could be guessed from its hash.
  const placeholders = new Map<string, string>();
  const taken = new Set(fullTexts.flatMap((text) => text.match(/hidden-\d+/g) ?? []));
  let [lastNumber, commentsKept] = [0, 0];

  function placeholderFor(fragment: Fragment, text: string): string | undefined {
    if (needed.has(fragment)) return undefined;
    leftOut.values++;
    while (!placeholders.has(text))
      if (!taken.has(`hidden-${++lastNumber}`)) placeholders.set(text, `hidden-${lastNumber}`);
    return placeholders.get(text);
  }

  function redactObject(object: Written, kind: string): Written | null {
    if (isIgnored({ ...object, kind })) {
      leftOut.objects.set(kind, (leftOut.objects.get(kind) ?? 0) + 1);
      return null;
    }
    const rest = mapValues(object, (value, path) => {
      if (path.at(-1) === LAST_APPLIED) leftOut.lastApplied++;
      return QUOTING_ANNOTATIONS.has(path.at(-1)) ? undefined : value;
    });
    return withPlaceholders(rest as Written, placeholderFor);
  }

  const texts = fullTexts.map((full) => {
    const { text, dropped, kept } = withoutComments(updateObjects(full, '', redactObject), dropComments);
    leftOut.comments += dropped;
    commentsKept += kept;
    return text;
  });
  return { texts, leftOut, commentsKept };
}
