import { HOUR, MINUTE, SECOND } from '../../kube/time.ts';
import { isMapping, stringAt, type Written } from '../../kube/written.ts';
import { parseDocument } from '../../scenario/documents.ts';
import type { PastedLine } from '../types.ts';

export interface PodName {
  /** Empty where the text does not give it. */
  readonly namespace: string;
  readonly name: string;
}

/** What a program said, without the columns or the log prefix around it. */
export interface Message extends PastedLine {
  readonly pod: PodName | null;
  /** A larger value is later. Only values of one clock can be compared. */
  readonly when: { readonly clock: 'age' | 'klog' | 'date'; readonly value: number } | null;
  /** It stood in no table or log, so it may be the rest of the line before. */
  readonly bare: boolean;
}

export const podKey = ({ namespace, name }: PodName): string => (namespace ? `${namespace}/${name}` : name);

export function podNamed(key: string): PodName | null {
  const [name, namespace = ''] = key.split('/').reverse();
  return name ? { namespace, name } : null;
}

export const samePod = (a: PodName, b: PodName): boolean =>
  a.name === b.name && (!a.namespace || !b.namespace || a.namespace === b.namespace);

/** Whether `a`, which comes first in the text, is known to be the later all the same. */
const outdates = ({ when: a }: Message, { when: b }: Message): boolean =>
  a !== null && b !== null && a.clock === b.clock && a.value > b.value;

export const newest = (messages: readonly Message[]): Message | undefined =>
  messages.reduce<Message | undefined>((best, next) => (best && outdates(best, next) ? best : next), undefined);

const AGE = String.raw`(?<age>(?:\d+[smhdy])+|<unknown>|<invalid>)(?: \(x\d+ over \S+\))?`;
const DESCRIBED_EVENT = new RegExp(String.raw`^(?:Normal|Warning) +\w+ +${AGE} +\S+(?:, \S+)? +(?<text>.*)`);
const LISTED_EVENT = new RegExp(
  String.raw`^(?:(?<namespace>[a-z0-9-]+) +)?${AGE} +(?:Normal|Warning) +\w+ +(?<kind>[\w.]+)/(?<name>\S+) +(?<text>.*)`,
);
const KLOG = /(?:^| )[IWEF](\d{4} \d\d:\d\d:\d\d)\.(\d{6}) +\d+ \S+\] (.*)/;
const UNITS: Record<string, number> = { s: SECOND, m: MINUTE, h: HOUR, d: 24 * HOUR, y: 365 * 24 * HOUR };

function whenAged(age = ''): Message['when'] {
  const parts = Array.from(age.matchAll(/(\d+)([smhdy])/g), ([, count, unit = '']) => Number(count) * UNITS[unit]!);
  return parts.length > 0 ? { clock: 'age', value: -parts.reduce((sum, part) => sum + part) } : null;
}

export function whenDated(date: string): Message['when'] {
  const value = /^\d{4}-\d\d-\d\dT/.test(date) ? Date.parse(date) : NaN;
  return Number.isNaN(value) ? null : { clock: 'date', value };
}

/** It keeps the patterns quick on a file that has no line breaks. */
const LONGEST_MESSAGE = 32_000;

type Content = Omit<Message, 'file' | 'line'>;

function eventRow(text: string, describedPod: PodName | null): Content | null {
  const row = (DESCRIBED_EVENT.exec(text) ?? LISTED_EVENT.exec(text))?.groups;
  if (!row) return null;
  const { namespace = '', kind, name = '', age } = row;
  const pod = kind === undefined ? describedPod : kind.toLowerCase() === 'pod' ? { namespace, name } : null;
  return { text: row['text'] ?? '', pod, when: whenAged(age), bare: false };
}

function klogLine(line: string): Content | null {
  const [, time = '', micros, said] = KLOG.exec(line) ?? [];
  if (said === undefined) return null;
  const text = said.replaceAll('\\"', '"');
  const [, namespace, name] = /Kind:"Pod", Namespace:"([^"]*)", Name:"([^"]*)"/.exec(text) ?? [];
  const key = name ? `${namespace}/${name}` : /(?:\bpod="|^Pod )([\w.-]+\/[\w.-]+)/.exec(text)?.[1];
  const value = Number(`${time.replace(/\D/g, '')}.${micros}`);
  return { text, pod: podNamed(key ?? ''), when: { clock: 'klog', value }, bare: false };
}

const nameIn = (entry: Written, field: string) => stringAt(entry, [field, 'name']) || stringAt(entry, [field]);

/** A line of JSON, or Karpenter's console form, in which the message stands before the JSON. */
function structuredLine(line: string): Content | null {
  const start = line.indexOf('{"');
  const parsed = start >= 0 && line.endsWith('}') && parseDocument(line.slice(start));
  if (!parsed || !parsed.ok || !isMapping(parsed.value)) return null;
  const entry = parsed.value;
  const field = (...names: string[]) => names.map((name) => stringAt(entry, [name])).find(Boolean) ?? '';
  const said = field('message', 'msg') || (field('commit', 'controller') && line.slice(0, start).trim());
  if (!said) return null;
  const podField = 'Pod' in entry ? 'Pod' : 'pod';
  const [namespace, pool] = [stringAt(entry, [podField, 'namespace']), nameIn(entry, 'NodePool')];
  return {
    text: [said, field('error', 'err')].filter(Boolean).join(', ') + (pool && ` (NodePool=${pool})`),
    pod: podNamed(`${namespace && `${namespace}/`}${nameIn(entry, podField)}`),
    when: whenDated(field('time') || line.split(' ')[0]!),
    bare: false,
  };
}

export function messageOf({ file, line, text: written }: PastedLine, describedPod: PodName | null): Message {
  const text = written.trim().slice(0, LONGEST_MESSAGE);
  const content = eventRow(text, describedPod) ?? klogLine(text) ?? structuredLine(text);
  return { file, line, ...(content ?? { text, pod: describedPod, when: null, bare: true }) };
}
