import type { SourceFile } from '../../scenario/loadResult.ts';
import type { PastedLine } from '../types.ts';
import { fieldOf, outline, valueOf, type Field } from './description.ts';
import { messageOf, type Message, type PodName } from './message.ts';
import { messagesInObjects } from './objects.ts';

/** What the pasted texts hold. Of two descriptions of one object, the later counts. */
export interface Paste {
  readonly pods: Field[];
  readonly nodes: Field[];
  readonly messages: Message[];
}

// oxlint-disable-next-line no-control-regex
const COLOUR = /\u001b\[[\d;]*m/g;
const NOT_A_MESSAGE =
  /^\s*(?:$|# |```|---+$|[-= ]+$|Events:\s*(?:<none>)?$|Type +Reason +Age|(?:NAMESPACE +)?LAST SEEN +TYPE|(?:\S{0,80} ?[$%#>❯] +)?(?:kubectl|k|oc) +[a-z-])/;
const DESCRIBED_FIELD = /^(?:[A-Z][\w -]*:(?: |$)|\s)/;
const OBJECT_START = /^(?:(?:apiVersion|kind|autoscalerStatus|time): |\{$|\{"(?:apiVersion|kind)")/;
const OBJECT_LINE = /^(?:\s|$|- |[a-z]\w*:(?: |$)|\}$)/;

/** Undoes what terminals, chats and tickets do to text. */
function linesOf({ name: file, text }: SourceFile): PastedLine[] {
  const lines = text
    .replace(COLOUR, '')
    .replace(/[\u00a0\t]/g, ' ')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/^\uFEFF|^> ?/gm, '')
    .split(/\r\n?|\n/)
    .map((line) => line.trimEnd());
  const indent = lines.reduce((least, line) => (line ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return lines.map((line, index) => ({ file, line: index + 1, text: line.slice(indent) }));
}

const AFTER_FILTERS = /^(?:no new claims to deallocate|still not schedulable|preemption:)/;

/** A chat or a mail breaks a long message into lines. */
const continues = (before: Message, next: Message) =>
  next.bare &&
  !/^\W*(?:0\/\d+ nodes|pod didn't|pod triggered|Failed to schedule)/.test(next.text) &&
  ((before.text.includes('nodes are available') &&
    (!/(?:\.\W?|not found)$/.test(before.text) || AFTER_FILTERS.test(next.text))) ||
    (before.text.includes('trigger scale-up') && /[,:\d]$/.test(before.text)));

function addMessages({ messages }: Paste, lines: readonly PastedLine[], pod: PodName | null): void {
  let lastLine = NaN;
  for (const line of lines.filter(({ text }) => !NOT_A_MESSAGE.test(text))) {
    const [before, next] = [messages.at(-1), messageOf(line, pod)];
    const follows = before && line.line === lastLine + 1;
    if (follows && (continues(before, next) || before.text.endsWith('preemption:')))
      messages[messages.length - 1] = { ...before, text: `${before.text} ${next.text}` };
    else messages.push(next);
    lastLine = line.line;
  }
}

export const describedName = (object: Field): PodName => ({
  namespace: valueOf(object, 'Namespace'),
  name: valueOf(object, 'Name'),
});

function addDescription(paste: Paste, lines: readonly PastedLine[]): void {
  const eventsAt = lines.findIndex(({ text }) => text.startsWith('Events:'));
  const [body, events] = eventsAt < 0 ? [lines, []] : [lines.slice(0, eventsAt), lines.slice(eventsAt)];
  const object = outline(body.map(({ text }) => text).filter(Boolean));
  const isPod = fieldOf(object, 'Node') && fieldOf(object, 'Namespace');
  const list = isPod ? paste.pods : fieldOf(object, 'Taints') && paste.nodes;
  if (list) list.push(object);
  else addMessages(paste, lines.slice(0, 1), null);
  addMessages(paste, events, isPod ? describedName(object) : null);
}

/** A description ends with its events, or where something else plainly begins. */
function descriptionEnd(lines: readonly PastedLine[], start: number): number {
  let inEvents = false;
  for (let at = start + 1; at < lines.length; at++) {
    const { text } = lines[at]!;
    if (!text || text.startsWith(' ')) continue;
    if (inEvents || text.startsWith('Name: ')) return at;
    // A container's termination message may have lines that are not indented.
    if (!DESCRIBED_FIELD.test(text) && !/^ {4,}\w/.test(lines.slice(at, at + 40).find(isIndented)?.text ?? ''))
      return at;
    inEvents = text.startsWith('Events:');
  }
  return lines.length;
}

const isIndented = ({ text }: PastedLine) => text.startsWith(' ');

function addObjects(paste: Paste, lines: readonly PastedLine[]): void {
  const [first] = lines as [PastedLine];
  const found = messagesInObjects(lines.map(({ text }) => text).join('\n'), first.file, first.line);
  if (found.length > 0) for (const message of found) paste.messages.push(message);
  else addMessages(paste, lines, null);
}

function readFile(paste: Paste, file: SourceFile): void {
  const lines = linesOf(file);
  const startsPart = (text: string) => text.startsWith('Name: ') || OBJECT_START.test(text);
  const endOf = (start: number, belongs: (text: string) => boolean) => {
    let end = start + 1;
    while (end < lines.length && belongs(lines[end]!.text)) end++;
    return end;
  };
  for (let start = 0, end; start < lines.length; start = end) {
    const { text } = lines[start]!;
    if (text.startsWith('Name: ')) addDescription(paste, lines.slice(start, (end = descriptionEnd(lines, start))));
    else if (OBJECT_START.test(text))
      addObjects(paste, lines.slice(start, (end = endOf(start, (line) => OBJECT_LINE.test(line)))));
    else addMessages(paste, lines.slice(start, (end = endOf(start, (line) => !startsPart(line)))), null);
  }
}

const lastOfEach = (objects: readonly Field[]) => [
  ...new Map(objects.map((object) => [JSON.stringify(describedName(object)), object])).values(),
];

export function readPaste(files: readonly SourceFile[]): Paste {
  const paste: Paste = { pods: [], nodes: [], messages: [] };
  for (const file of files) readFile(paste, file);
  return { ...paste, pods: lastOfEach(paste.pods), nodes: lastOfEach(paste.nodes) };
}
