import { refOf, type Ref } from '../../kube/meta.ts';
import { stringAt } from '../../kube/written.ts';
import { isIgnored } from '../../scenario/convert/converters.ts';
import { asWritten } from '../../scenario/defaultNamespace.ts';
import { EntryReader, type PlacedItem } from '../../scenario/entries.ts';
import { simulatedKindOf } from '../../scenario/kinds/reader.ts';
import type { SourceFile } from '../../scenario/loadResult.ts';
import type { NotJudged } from './finding.ts';

export interface ObjectLocation {
  readonly object: Ref;
  readonly file: string;
  /** From 1. */
  readonly line: number;
}

/** What the files say of an audit's objects. */
export interface Sources {
  /** Where an object is written or, for one that is inferred, where something that it owns is. */
  readonly locate: (object: Ref) => ObjectLocation | null;
  /** Objects that bear on placement, and that the loader ignores. */
  readonly unread: readonly NotJudged[];
}

const nameOf = ({ item: { value } }: PlacedItem) => ({
  namespace: stringAt(value, ['metadata', 'namespace']) || 'default',
  name: stringAt(value, ['metadata', 'name']),
});

/** Its controller and, behind a ReplicaSet that is named for its hash, the Deployment. */
function ownersOf(placed: PlacedItem): Ref[] {
  const [{ value }, { namespace }] = [placed.item, nameOf(placed)];
  const [kind = '', name = ''] = ['kind', 'name'].map((field) =>
    stringAt(value, ['metadata', 'ownerReferences', 0, field]),
  );
  const owner = refOf({ kind: simulatedKindOf(kind), namespace, name });
  return kind === 'ReplicaSet' ? [owner, `Deployment/${namespace}/${name.replace(/-\w+$/, '')}`] : kind ? [owner] : [];
}

export function sourcesOf(files: readonly SourceFile[]): Sources {
  const reader = new EntryReader();
  const { items } = reader.parse(files);
  const isRewritten = files.some((file) => asWritten(file).text !== file.text);
  const written = isRewritten ? new EntryReader().parse(files.map(asWritten)).items : items;
  const places = new Map(items.toReversed().flatMap((placed) => ownersOf(placed).map((owner) => [owner, placed])));
  // Of a live object and its manifest the later counts, and an object with no namespace may be of a cluster-wide kind.
  for (const placed of items) {
    const [kind, { namespace, name }] = [simulatedKindOf(placed.item.kind), nameOf(placed)];
    places.set(refOf({ kind, namespace, name }), placed).set(refOf({ kind, namespace: '', name }), placed);
  }
  return {
    locate(object) {
      const placed = written[items.indexOf(places.get(object) as PlacedItem)];
      return placed ? { object, file: placed.file, line: placed.line + placed.item.lineOf([]) } : null;
    },
    unread: reader
      .read(items.filter(({ item }) => isIgnored(item.value)))
      .flatMap((entry) =>
        entry.notes
          .filter(({ category }) => category === 'notSimulated')
          .map(({ message }) => ({ object: refOf({ kind: entry.item.kind, ...nameOf(entry) }), reason: message })),
      ),
  };
}
