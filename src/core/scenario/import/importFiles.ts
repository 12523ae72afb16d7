import type { NodeGroup } from '../../kube/capacity.ts';
import { NO_LABELS } from '../../kube/labels.ts';
import { compareText } from '../../kube/order.ts';
import { hasGuessedBounds } from '../assemble/nodeGroups.ts';
import { EntryReader, type Entry, type OnProgress } from '../entries.ts';
import { isLive } from '../kinds/reader.ts';
import { ScenarioLoader } from '../load.ts';
import type { Loaded, Refused, SourceFile, Warning } from '../loadResult.ts';
import { textAt, type Plain } from '../values.ts';
import { importedPieces, inNamespace, lacksNamespace, piecesAsWritten, textOf, withoutTwins } from './pieces.ts';
import { needsCluster } from './starterCluster.ts';
import { joinDocuments, writtenGroup, yamlOf } from './write.ts';

export interface ImportAnswers {
  readonly namespace?: string;
  readonly bounds?: readonly { readonly group: string; readonly minSize: number; readonly maxSize: number }[];
}

export interface ImportRequest {
  /** The scenario's text now. */
  readonly current: string;
  readonly files: readonly SourceFile[];
  readonly mode: 'add' | 'replace';
  readonly answers?: ImportAnswers;
}

export type ImportQuestion =
  /** Where do these manifests go? The likeliest choice comes first. Unanswered, they go in `default`. */
  | { readonly type: 'namespace'; readonly objects: readonly string[]; readonly choices: readonly string[] }
  /** How far may this group shrink and grow? Unanswered, it keeps its size. */
  | { readonly type: 'bounds'; readonly group: string; readonly size: number };

type KindCounts = readonly { readonly kind: string; readonly count: number }[];

/** The counts are of the files, and the warnings' lines are in the new text. */
export interface ImportSummary extends Readonly<Record<Warning['category'], readonly Warning[]>> {
  readonly loaded: KindCounts;
  readonly ignored: KindCounts;
}

export interface Imported {
  readonly ok: true;
  /** Complete as it is. To answer questions, make the same request again with `answers`. */
  readonly text: string;
  readonly summary: ImportSummary;
  readonly questions: readonly ImportQuestion[];
  /** There are workloads and nowhere to run them: offer `starterCluster`. */
  readonly needsCluster: boolean;
}

export type ImportResult = Imported | Refused;

const SCENARIO_FILE = 'scenario.yaml';
const NOTHING_FOUND = 'There is no Kubernetes object here. If a command printed this, check that it found something.';

const nameOf = (value: Plain) => `${textAt(value, 'kind')}/${textAt(value, 'metadata', 'name')}`;
const kindCounts = (counts: Loaded['loaded']) => Array.from(counts, ([kind, count]) => ({ kind, count }));

function namespaceQuestions(newcomers: readonly Plain[], all: readonly Plain[]): ImportQuestion[] {
  const objects = newcomers.filter(lacksNamespace).map(nameOf);
  const live = all.filter((value) => isLive(value) && textAt(value, 'metadata', 'namespace'));
  if (objects.length === 0 || live.length === 0) return [];
  const wanted = new Set(objects);
  const namespacesOf = (values: readonly Plain[]) =>
    values.map((value) => textAt(value, 'metadata', 'namespace')).sort(compareText);
  const twins = live.filter((value) => wanted.has(nameOf(value)));
  return [
    { type: 'namespace', objects, choices: [...new Set([...namespacesOf(twins), 'default', ...namespacesOf(live)])] },
  ];
}

/** Two dropped files may share a name, but their errors must not. */
const distinctlyNamed = (files: readonly SourceFile[]) =>
  files.map((file, index) =>
    files.findIndex(({ name }) => name === file.name) < index ? { ...file, name: `${file.name} (${index + 1})` } : file,
  );

function inferredGroups({ scenario }: Loaded, written: readonly Entry[], answers: ImportAnswers): NodeGroup[] {
  const named = new Set(
    written.flatMap(({ objects }) => objects.flatMap(({ kind, name }) => (kind === 'NodeGroup' ? name : []))),
  );
  return scenario.objects.flatMap((object) => {
    if (object.kind !== 'NodeGroup' || named.has(object.name)) return [];
    const answer = answers.bounds?.find(({ group }) => group === object.name);
    return answer ? { ...object, minSize: answer.minSize, maxSize: answer.maxSize, annotations: NO_LABELS } : object;
  });
}

/** Loads files, and also gives their entries, from one parse. */
function open(files: readonly SourceFile[], reader = new EntryReader(), onProgress?: OnProgress) {
  const result = new ScenarioLoader(reader).load(files, onProgress);
  return { result, entries: result.ok ? reader.read(reader.parse(files).items) : [] };
}

function merge({ current, files, mode, answers = {} }: ImportRequest, reader: EntryReader, onProgress: OnProgress) {
  const { result: incoming, entries } = open(files, undefined, onProgress);
  if (!incoming.ok) return incoming;
  if (entries.length === 0)
    return { ok: false, errors: [{ file: files[0]?.name ?? '', line: 1, path: '', message: NOTHING_FOUND }] } as const;
  const file = { name: SCENARIO_FILE, text: mode === 'add' ? current : '' };
  const before = open([file], reader);
  if (!before.result.ok) return before.result;
  const { namespace } = answers;
  const added = files
    .flatMap((each) => importedPieces(each, entries))
    .map((piece) => (namespace ? inNamespace(piece, namespace) : piece));
  const newcomers = added.flatMap(({ values }) => values);
  const pieces = [...withoutTwins(piecesAsWritten(file, before.entries), newcomers), ...added];
  return {
    ok: true,
    text: joinDocuments(pieces.map(textOf)),
    counts: { loaded: kindCounts(incoming.loaded), ignored: kindCounts(incoming.ignored) },
    questions: namespaceQuestions(
      newcomers,
      pieces.flatMap(({ values }) => values),
    ),
  } as const;
}

/** Works out the text that an import leads to. It changes nothing, and takes and gives plain data. */
export function importFiles(request: ImportRequest, onProgress: OnProgress = () => {}): ImportResult {
  const reader = new EntryReader();
  const merged = merge({ ...request, files: distinctlyNamed(request.files) }, reader, (share) =>
    onProgress(0.7 * share),
  );
  if (!merged.ok) return merged;
  const first = open([{ name: SCENARIO_FILE, text: merged.text }], reader, (share) => onProgress(0.7 + 0.3 * share));
  if (!first.result.ok) return first.result;
  const groups = inferredGroups(first.result, first.entries, request.answers ?? {});
  const text = joinDocuments([merged.text, ...groups.map(writtenGroup).map(yamlOf)]);
  const last = groups.length > 0 ? new ScenarioLoader(reader).load([{ name: SCENARIO_FILE, text }]) : first.result;
  if (!last.ok) return last;
  const warningsOf = ({ warnings }: Loaded, wanted: Warning['category']) =>
    warnings.filter(({ category }) => category === wanted);
  return {
    ok: true,
    text,
    summary: {
      ...merged.counts,
      converted: warningsOf(first.result, 'converted'),
      assumed: warningsOf(last, 'assumed'),
      notSimulated: warningsOf(last, 'notSimulated'),
      slip: warningsOf(last, 'slip'),
    },
    questions: [
      ...merged.questions,
      ...groups
        .filter(hasGuessedBounds)
        .map(({ name, maxSize }) => ({ type: 'bounds', group: name, size: maxSize }) as const),
    ],
    needsCluster: needsCluster(last.scenario),
  };
}
