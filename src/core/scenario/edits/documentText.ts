import { parseDocument, splitDocuments } from '../documents.ts';

/** Past this many characters, parsing a whole document for one change is noticeably slow. */
export const LARGE_DOCUMENT = 50_000;

/** A stretch of text that can be parsed on its own, or else one that holds no object. */
export interface Part {
  readonly source: string;
  readonly parses: boolean;
}

/** A large List, as kubectl prints one, is cut into its items, unless an alias may tie them together. */
function cutList(source: string): Part[] {
  const isCuttable =
    source.length > LARGE_DOCUMENT &&
    /^kind: List\r?$/m.test(source) &&
    !/(?:[:-] +|[[,] *)\*[\w-]+\s*(?:[,\]}#]|$)/m.test(source);
  const head = isCuttable ? /^items:\r?\n(?=- )/m.exec(source) : null;
  if (!head) return [{ source, parses: true }];
  const start = head.index + head[0].length;
  const [items = ''] = source.slice(start).split(/(?<=\n)(?=[^\s#-])/, 1);
  return [
    { source: source.slice(0, start), parses: false },
    ...items.split(/(?<=\n)(?=-\s)/).map((item) => ({ source: item, parses: true })),
    { source: source.slice(start + items.length), parses: false },
  ];
}

/** Joined, they give back the very text. */
export const partsOf = (text: string): Part[] => splitDocuments(text).flatMap((document) => cutList(document.text));

/** Null for an empty document, and undefined for a broken one. */
export function readDocument(source: string): unknown {
  const parsed = parseDocument(source);
  return parsed.ok ? parsed.value : undefined;
}
