import { refOf, type Ref } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { countLineBreaks } from '../documents.ts';
import { EntryReader, type Entry, type OnProgress } from '../entries.ts';
import { isLive } from '../kinds/reader.ts';
import { ScenarioLoader } from '../load.ts';
import type { Refused, SourceFile, Warning } from '../loadResult.ts';
import { stringAt, valueAt, type Written } from '../../kube/written.ts';
import { importedPieces, inNamespace, piecesAsWritten, withoutTwins, type Piece } from './pieces.ts';
import {
  boundsQuestions,
  namespaceQuestion,
  withBounds,
  type BoundsAnswer,
  type BoundsQuestion,
  type NamespaceQuestion,
} from './questions.ts';
import { withProbeTiming } from './probeTiming.ts';
import { starterCluster } from './starterCluster.ts';
import { isStarterGroup } from './starterGroups.ts';
import { joinDocuments, writtenGroup, yamlOf } from './write.ts';

export interface ImportChoices {
  readonly mode: 'add' | 'replace';
  readonly namespace?: string;
  readonly bounds?: readonly BoundsAnswer[];
  /** Whether to take the starter cluster. By default it is, unless it would add to a live cluster, or add nodes beside the scenario's own. */
  readonly starter?: boolean;
}

export type KindCounts = readonly { readonly kind: string; readonly count: number }[];

export interface ImportPlan {
  readonly ok: true;
  readonly text: string;
  /** It has parsed the text's documents, so another load of them is quick. */
  readonly loader: ScenarioLoader;
  readonly scenario: Scenario;
  /** The objects that came from the files. */
  readonly arrivals: ReadonlySet<Ref>;
  /** Those that the files bring. Their lines are in the new text. */
  readonly warnings: readonly Warning[];
  readonly namespaceQuestion: NamespaceQuestion | null;
  readonly boundsQuestions: readonly BoundsQuestion[];
  /** What the workloads ask for and the scenario lacks. */
  readonly starter: { readonly taken: boolean; readonly adds: KindCounts } | null;
}

/** Files that have been read. Nothing changes until a plan's text is opened. */
export interface Import {
  readonly ok: true;
  readonly loaded: KindCounts;
  readonly ignored: KindCounts;
  readonly suggestedMode: ImportChoices['mode'];
  /** A second plan does only the work that its choices change. */
  readonly plan: (choices: ImportChoices, onProgress?: OnProgress) => ImportPlan | Refused;
}

const isCapacity = ({ kind }: { readonly kind?: unknown }) =>
  kind === 'Node' || kind === 'NodeGroup' || kind === 'NodePool';

const isLiveNode = (value: Written) => value.kind === 'Node' && isLive(value);
const isMadeUp = (value: Written) =>
  value.kind === 'NodeGroup' && isStarterGroup({ name: stringAt(value, ['metadata', 'name']) });

const SCENARIO_FILE = 'the current scenario';
const NEW_FILE = 'the new scenario';
const NOTHING_FOUND = 'There is no Kubernetes object here. If a command printed this, check that it found something.';

const valuesOf = (pieces: readonly Piece[]) => pieces.flatMap(({ values }) => values);
const joinPieces = (pieces: readonly Piece[]) => joinDocuments(pieces.map(({ text }) => text));

function countKinds(items: readonly { readonly kind?: unknown }[]): KindCounts {
  const counts = new Map<string, number>();
  for (const { kind } of items) counts.set(String(kind), (counts.get(String(kind)) ?? 0) + 1);
  return Array.from(counts, ([kind, count]) => ({ kind, count }));
}

/** Two dropped files may share a name, but their errors must not. */
const distinctlyNamed = (files: readonly SourceFile[]) =>
  files.map((file, index) =>
    files.findIndex(({ name }) => name === file.name) < index ? { ...file, name: `${file.name} (${index + 1})` } : file,
  );

/** Reads each object on its own, which is far less work than a load. Only files with errors are loaded, to word them. */
function entriesOf(files: readonly SourceFile[], reader: EntryReader, onProgress?: OnProgress) {
  const { items, errors } = reader.parse(files, onProgress);
  const entries = reader.read(items);
  const failed = errors.length > 0 || entries.some(({ notes }) => notes.some(({ category }) => category === 'error'));
  return failed ? (new ScenarioLoader(reader).load(files) as Refused) : { ok: true as const, entries };
}

/** The groups that the loader inferred, and that are not yet written out. */
function inferredGroups({ objects }: Scenario, entries: readonly Entry[]) {
  const written = new Set(
    entries.flatMap((entry) => entry.objects.filter(({ kind }) => kind === 'NodeGroup').map(refOf)),
  );
  return objects.filter((object) => object.kind === 'NodeGroup').filter((group) => !written.has(refOf(group)));
}

/** The files joined to the scenario and loaded, which tells what they imply and what they lack. */
function merge(
  current: string,
  incoming: readonly Piece[],
  choices: Pick<ImportChoices, 'mode' | 'namespace'>,
  reader: EntryReader,
  onProgress?: OnProgress,
) {
  const file = { name: SCENARIO_FILE, text: choices.mode === 'add' ? current : '' };
  const before = entriesOf([file], reader);
  if (!before.ok) return before;
  // Real nodes take the place of the groups that were made up for want of them.
  const real = valuesOf(incoming).some(isLiveNode);
  const present = piecesAsWritten(file, before.entries).filter(({ values }) => !(real && values.some(isMadeUp)));
  const question = namespaceQuestion(valuesOf(incoming), valuesOf(present));
  const namespace = question && (choices.namespace || question.choices[0]);
  const added = namespace ? incoming.map((piece) => inNamespace(piece, namespace)) : incoming;
  const [stay, settings] = withProbeTiming(withoutTwins(present, valuesOf(added)), valuesOf(added));
  const kept = joinPieces(stay);
  const merged = joinDocuments([kept, joinPieces(added), settings]);
  const loader = new ScenarioLoader(reader);
  const first = loader.load([{ name: NEW_FILE, text: merged }], onProgress);
  if (!first.ok) return first;

  const keptLines = countLineBreaks(kept);
  const isNew = ({ line }: { line: number }) => line > keptLines;
  const arrivals = new Set(loader.entries.filter(isNew).flatMap(({ objects }) => objects.map(refOf)));
  const groups = inferredGroups(first.scenario, loader.entries);
  const starter = starterCluster(first.scenario, arrivals);
  const isLive = first.scenario.objects.some(({ kind, live }) => live && kind === 'Node');
  // Beside the user's own nodes, made-up ones would hide why a pod is Pending.
  const crowdsIn = before.entries.some(({ objects }) => objects.some(isCapacity)) && starter.objects.some(isCapacity);

  const finish = ({ bounds = [], starter: taken = !(isLive || crowdsIn) }: ImportChoices): ImportPlan | Refused => {
    const answered = groups.map((group) => withBounds(group, bounds));
    const written = joinDocuments(answered.map((group) => yamlOf(writtenGroup(group))));
    const madeUp = taken ? starter.text : '';
    const text = joinDocuments([merged, written, madeUp]);
    // Written out as they were inferred, the groups change nothing, so long as they can be read back.
    const isAsLoaded =
      madeUp === '' &&
      answered.every((group) => groups.includes(group)) &&
      entriesOf([{ name: NEW_FILE, text: written }], new EntryReader()).ok;
    const last = isAsLoaded ? first : loader.load([{ name: NEW_FILE, text }]);
    if (!last.ok) return last;

    // Once it is written out, a group no longer tells that it was inferred.
    const isConversion = ({ category }: Warning) => category === 'converted';
    const warnings = [...first.warnings.filter(isConversion), ...last.warnings.filter((each) => !isConversion(each))];
    const old = warnings.every(isNew) ? null : loader.load([file]);
    const said = new Set(old?.ok ? old.warnings.map(({ message }) => message) : []);
    return {
      ok: true,
      text,
      loader,
      scenario: last.scenario,
      arrivals,
      warnings: warnings.filter((warning) => isNew(warning) || !said.has(warning.message)),
      namespaceQuestion: question,
      boundsQuestions: boundsQuestions(groups),
      starter: starter.objects.length > 0 ? { taken, adds: countKinds(starter.objects) } : null,
    };
  };
  return { ok: true as const, finish };
}

/**
 * A scenario or a whole cluster takes the place of what is there. Half a cluster joins what may be its other half:
 * live pods join live objects, and live nodes join anything but another cluster's nodes.
 */
function suggestMode(current: string, values: readonly Written[]): ImportChoices['mode'] {
  const nodes = values.filter(isLiveNode).map((node) => stringAt(node, ['metadata', 'name']));
  const pods = values.some((value) => value.kind === 'Pod' && isLive(value));
  const workloads = pods || values.some((value) => valueAt(value, ['spec', 'template', 'spec', 'containers']));
  const hasLive = /\buid"?:/.test(current);
  if (values.some(({ kind }) => kind === 'Scenario')) return 'replace';
  if (nodes.length === 0) return pods && !hasLive ? 'replace' : 'add';
  return workloads || (hasLive && /^kind: Node$/m.test(current) && !nodes.some((name) => current.includes(name)))
    ? 'replace'
    : 'add';
}

/** A note's field may have moved in pruning, so an object with notes is read again. */
function teach(reader: EntryReader, pieces: readonly Piece[]): void {
  for (const {
    text,
    values: [value],
    origin,
  } of pieces)
    if (value && origin?.notes.length === 0)
      reader.learn(`---\n${text}`, { value, kind: origin.item.kind, inList: false, lineOf: () => 1 }, origin);
}

/** Reads files that are to join or replace the `current` text. */
export function importFiles(
  current: string,
  files: readonly SourceFile[],
  onProgress: OnProgress = () => {},
): Import | Refused {
  const named = distinctlyNamed(files);
  const reader = new EntryReader();
  const result = entriesOf(named, reader, onProgress);
  if (!result.ok) return result;
  if (result.entries.length === 0)
    return { ok: false, errors: [{ file: files[0]?.name ?? '', line: 1, path: '', message: NOTHING_FOUND }] };
  const pieces = named.flatMap((file) => importedPieces(file, result.entries));
  teach(reader, pieces);
  const counted = (ignored: boolean) =>
    countKinds(result.entries.filter((entry) => entry.ignored === ignored).map(({ item }) => item));
  let last: { readonly key: string; readonly merged: ReturnType<typeof merge> } | undefined;
  return {
    ok: true,
    loaded: counted(false),
    ignored: counted(true),
    suggestedMode: suggestMode(current, valuesOf(pieces)),
    plan(choices, report) {
      const key = `${choices.mode} ${choices.namespace}`;
      if (last?.key !== key) last = { key, merged: merge(current, pieces, choices, reader, report) };
      const plan = last.merged.ok ? last.merged.finish(choices) : last.merged;
      // A fault of the files themselves is told by their own lines.
      const alone = plan.ok ? plan : new ScenarioLoader().load(named);
      return alone.ok ? plan : alone;
    },
  };
}
