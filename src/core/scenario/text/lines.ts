import { EVENT_ID, getScalarValue, parseEvents, type Event } from 'js-yaml';
import { countLineBreaks } from '../documents.ts';
import type { Path } from '../../kube/written.ts';

const opens = (event: Event | undefined) => event?.type === EVENT_ID.MAPPING || event?.type === EVENT_ID.SEQUENCE;

function offsetOf(event: Event | undefined): number {
  if (event?.type === EVENT_ID.SCALAR) return event.valueStart;
  if (event?.type === EVENT_ID.ALIAS) return event.anchorStart;
  return event && 'start' in event ? event.start : -1;
}

/** The places of a collection's children among the events; a map's keys and values alternate. */
function childrenOf(events: readonly Event[], parent: number): number[] {
  const children = [];
  for (let at = parent + 1, depth = 0; depth >= 0 && at < events.length; at++) {
    if (events[at]?.type === EVENT_ID.POP) depth--;
    else if (depth === 0) children.push(at);
    if (opens(events[at])) depth++;
  }
  return children;
}

function eventsOf(text: string): Event[] {
  try {
    return parseEvents(text, {});
  } catch {
    return [];
  }
}

/** Finds the line of a field, or of its nearest written parent, from 0. The text is scanned only once a line is asked for. */
export function lineFinder(text: string): (path: Path) => number {
  let scanned: Event[] | undefined;
  const known = new Map<number, number[]>();
  return (path) => {
    const events = (scanned ??= eventsOf(text));
    const isKey = (event: Event | undefined, key: string | number) =>
      event?.type === EVENT_ID.SCALAR && getScalarValue(text, event) === key;
    let at = 1;
    let offset = offsetOf(events[at]);
    for (const key of path) {
      if (!opens(events[at])) break;
      const children = known.get(at) ?? childrenOf(events, at);
      known.set(at, children);
      const inMap = events[at]?.type === EVENT_ID.MAPPING;
      const index = inMap
        ? children.findLastIndex((child, n) => n % 2 === 0 && isKey(events[child], key))
        : Number(key);
      const child = children[index];
      if (child === undefined) break;
      offset = Math.max(offset, offsetOf(events[child]));
      at = inMap ? (children[index + 1] ?? child) : child;
    }
    return countLineBreaks(text, offset);
  };
}

export interface RepeatedKey {
  readonly path: Path;
  /** Of the repetition, from 0. */
  readonly line: number;
  readonly changesValue: boolean;
}

const MOST_REPEATED_KEYS = 200;

/** The keys that a mapping already has when they are written, in the order of the text. */
export function repeatedKeys(text: string): RepeatedKey[] {
  const events = eventsOf(text);
  const found: RepeatedKey[] = [];
  const scalarAt = (at = -1) => {
    const event = events[at];
    return event?.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : null;
  };
  const visit = (parent: number, path: Path): void => {
    if (!opens(events[parent])) return;
    const children = childrenOf(events, parent);
    if (events[parent]?.type === EVENT_ID.SEQUENCE)
      return children.forEach((child, index) => visit(child, [...path, index]));
    const seen = new Map<string, string | null>();
    for (let n = 0; n < children.length && found.length < MOST_REPEATED_KEYS; n += 2) {
      const [key, value] = [scalarAt(children[n]) ?? '', scalarAt(children[n + 1])];
      if (seen.has(key) && key !== '<<')
        found.push({
          path: [...path, key],
          line: countLineBreaks(text, offsetOf(events[children[n] ?? -1])),
          changesValue: value === null || seen.get(key) !== value,
        });
      seen.set(key, value);
      visit(children[n + 1] ?? -1, [...path, key]);
    }
  };
  visit(1, []);
  return found;
}

interface ItemSpan {
  readonly start: number;
  readonly end: number;
  readonly line: number;
}

/** Where the objects in the arrays of a JSON object lie: for a List, its items. */
function* itemSpans(text: string): Generator<ItemSpan, void> {
  const open: string[] = [];
  let [line, start, startLine] = [0, 0, 0];
  for (let at = 0; at < text.length; at++) {
    const char = text[at];
    if (char === ' ') continue;
    if (char === '\n') line++;
    else if (char === '"') for (at++; at < text.length && text[at] !== '"'; at++) at += text[at] === '\\' ? 1 : 0;
    else if (char === '{' || char === '[') {
      if (open.push(char) === 3) [start, startLine] = [at, line];
    } else if (char === '}' || char === ']') {
      open.pop();
      if (open.length === 2 && open[1] === '[') yield { start, end: at + 1, line: startLine };
    }
  }
}

/** As `lineFinder` for a JSON List, which may be huge: it is scanned only as far as the item, which alone is parsed again. */
export function jsonListLineFinder(text: string): (path: Path) => number {
  const spans: ItemSpan[] = [];
  const rest = itemSpans(text);
  return ([, index, ...path]) => {
    for (let next; spans.length <= Number(index) && (next = rest.next().value);) spans.push(next);
    const span = spans[Number(index)];
    return span ? span.line + lineFinder(text.slice(span.start, span.end))(path) : 0;
  };
}
