import { refOf, type Ref } from '../../kube/meta.ts';
import type { KubeObject, ObjectOfKind } from '../../kube/objects.ts';
import type { Entry, FieldNote } from '../entries.ts';
import type { Findings } from '../findings.ts';
import type { Path } from '../../kube/written.ts';

export interface Placed<Object extends KubeObject = KubeObject> {
  readonly object: Object;
  /** Where it is written or, if it is inferred, where the evidence is. */
  readonly entry: Entry;
}

/** The objects of time 0, while what they say about each other is worked out. */
export class ScenarioDraft {
  readonly entries: readonly Entry[];
  readonly findings: Findings;
  readonly objects = new Map<Ref, Placed>();
  /** Manifests that are applied over live workloads at time 0. */
  readonly rollouts = new Map<Ref, Placed>();

  constructor(entries: readonly Entry[], findings: Findings) {
    this.entries = entries;
    this.findings = findings;
  }

  put(object: KubeObject, entry: Entry): void {
    this.objects.set(refOf(object), { object, entry });
  }

  get<Kind extends KubeObject['kind']>(
    kind: Kind,
    name: string,
    namespace = '',
  ): Placed<ObjectOfKind<Kind>> | undefined {
    return this.objects.get(refOf({ kind, namespace, name })) as Placed<ObjectOfKind<Kind>> | undefined;
  }

  all<Kind extends KubeObject['kind']>(kind: Kind): Placed<ObjectOfKind<Kind>>[] {
    return [...this.objects.values()].filter(
      (placed): placed is Placed<ObjectOfKind<Kind>> => placed.object.kind === kind,
    );
  }

  note(entry: Entry, category: FieldNote['category'], message: string, ...path: Path): void {
    this.findings.add(entry, category, message, ...path);
  }
}

const derivations = new WeakMap<object, { readonly inputs: string; readonly result: unknown }>();

/** Makes an object from another, and gives the very same one again while `inputs` stay the same. */
export function derived<Result>(source: object, inputs: string, make: () => Result): Result {
  if (derivations.get(source)?.inputs !== inputs) derivations.set(source, { inputs, result: make() });
  return derivations.get(source)?.result as Result;
}

export const commonLabels = ([first, ...rest]: readonly { labels: ReadonlyMap<string, string> }[], leftOut: RegExp) =>
  new Map(
    [...(first?.labels ?? [])].filter(
      ([key, value]) => !leftOut.test(key) && rest.every(({ labels }) => labels.get(key) === value),
    ),
  );
