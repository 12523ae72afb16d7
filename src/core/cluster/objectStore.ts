import type { ObjectOfKind, StoredObject } from '../kube/objects.ts';
import { ownerRefOf, refOf, type Ref } from '../kube/meta.ts';
import { compareText } from '../kube/order.ts';
import { isCustom, type CustomWorkload } from '../kube/workloads.ts';

type Kind = StoredObject['kind'];
type OnChange = (before: StoredObject | undefined, after: StoredObject | undefined) => void;

/** Every object but nodes and pods, by kind, in order of creation. Not for use inside a trial. */
export class ObjectStore {
  /** Counts every change. For caches only: a checkpoint does not keep it. */
  changes = 0;
  readonly #byKind = new Map<string, Map<string, StoredObject>>();
  readonly #byRef = new Map<Ref, StoredObject>();
  readonly #byOwner = new Map<Ref, Set<StoredObject>>();
  readonly #epochs = new Map<string, number>();
  readonly #onChange: OnChange;

  constructor(onChange: OnChange) {
    this.#onChange = onChange;
  }

  get<K extends Kind>(kind: K, name: string, namespace = ''): ObjectOfKind<K> | undefined {
    return this.#byKind.get(kind)?.get(`${namespace}/${name}`) as ObjectOfKind<K> | undefined;
  }

  find(ref: Ref): StoredObject | undefined {
    return this.#byRef.get(ref);
  }

  all<K extends Kind>(kind: K): ObjectOfKind<K>[] {
    return [...(this.#byKind.get(kind)?.values() ?? [])] as ObjectOfKind<K>[];
  }

  /** Every custom workload, whatever its kind. */
  custom(): CustomWorkload[] {
    const kinds = [...this.#byKind].filter(([, objects]) => isCustom(objects.values().next().value));
    return kinds.sort(([a], [b]) => compareText(a, b)).flatMap(([, objects]) => [...objects.values()].filter(isCustom));
  }

  /** The objects whose controller is `owner`, oldest first. */
  ownedBy(owner: Ref): StoredObject[] {
    return [...(this.#byOwner.get(owner) ?? [])].sort(
      (a, b) => a.createdAt - b.createdAt || compareText(a.name, b.name),
    );
  }

  count(kind: Kind): number {
    return this.#byKind.get(kind)?.size ?? 0;
  }

  /** Changes whenever an object of the kind does. For caches only: a checkpoint does not keep it. */
  epoch(kind: Kind): number {
    return this.#epochs.get(kind) ?? 0;
  }

  everything(): StoredObject[] {
    return [...this.#byKind.values()].flatMap((objects) => [...objects.values()]);
  }

  /** Creates or replaces. */
  put(object: StoredObject): void {
    const objects = this.#byKind.get(object.kind) ?? new Map<string, StoredObject>();
    const key = `${object.namespace}/${object.name}`;
    const before = objects.get(key);
    this.#byKind.set(object.kind, objects.set(key, object));
    this.#byRef.set(refOf(object), object);
    this.#changed(object.kind, before, object);
  }

  remove({ kind, namespace, name }: StoredObject): void {
    const before = this.get(kind, name, namespace);
    if (!before) return;
    this.#byKind.get(kind)?.delete(`${namespace}/${name}`);
    this.#byRef.delete(refOf(before));
    this.#changed(kind, before, undefined);
  }

  #changed(kind: Kind, before: StoredObject | undefined, after: StoredObject | undefined): void {
    const [from, to] = [before && ownerRefOf(before), after && ownerRefOf(after)];
    if (before && from) this.#byOwner.get(from)?.delete(before);
    if (after && to) this.#byOwner.set(to, (this.#byOwner.get(to) ?? new Set<StoredObject>()).add(after));
    this.changes++;
    this.#epochs.set(kind, this.epoch(kind) + 1);
    this.#onChange(before, after);
  }
}
