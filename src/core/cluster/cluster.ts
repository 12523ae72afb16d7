import { LimitError, LIMITS } from '../kube/limits.ts';
import type { Ref } from '../kube/meta.ts';
import { changedNode, type Node } from '../kube/node.ts';
import type { StoredObject } from '../kube/objects.ts';
import type { Settings } from '../kube/scenario.ts';
import type { Millis } from '../kube/time.ts';
import { SILENT_JOURNAL, type Journal, type Note } from './journal.ts';
import { NodeInfo } from './nodeInfo.ts';
import { ObjectStore } from './objectStore.ts';
import { changedPod, type Pod } from './pod.ts';
import { PendingPods, PodsByOwner } from './podLists.ts';

/** Is told of each change that is not part of a trial. It must not change the cluster itself: that waits for `reconcile`. */
export interface Watcher {
  pod?(before: Pod | undefined, after: Pod | undefined): void;
  node?(before: Node | undefined, after: Node | undefined): void;
  object?(before: StoredObject | undefined, after: StoredObject | undefined): void;
}

/**
 * Derived data that follows every change, trials and their undoing included. It is built on first use from the
 * cluster as it then is, and no checkpoint keeps it, so neither its age nor its inner order may affect a result.
 */
export interface ClusterIndex {
  /** A pod came to a node or left it. One whose labels, spec or terminating state changes leaves and comes again. */
  podAttached?(pod: Pod, info: NodeInfo): void;
  podDetached?(pod: Pod, info: NodeInfo): void;
  /** The node is bare when these two are called. */
  nodeAdded?(info: NodeInfo): void;
  nodeRemoved?(info: NodeInfo): void;
  nodeChanged?(info: NodeInfo, before: Node): void;
  /** Any change to any pod, bound or not. A new index is first told of every pod, as if it had just come. */
  podChanged?(before: Pod | undefined, after: Pod | undefined): void;
}

type IndexClass<Index> = new (cluster: Cluster) => Index;

/** The records are immutable, so a snapshot shares them with the cluster. */
export interface ClusterSnapshot {
  readonly now: Millis;
  readonly version: number;
  readonly serial: number;
  readonly nameCounters: ReadonlyMap<string, number>;
  readonly nodes: readonly (readonly [node: Node, serial: number])[];
  readonly pods: readonly Pod[];
  readonly objects: readonly StoredObject[];
}

const bySerial = (a: { serial: number }, b: { serial: number }) => a.serial - b.serial;

/** Nodes, pods and the other objects as they are now. Every list that it hands out is in order of creation. */
export class Cluster {
  readonly settings: Settings;
  readonly objects = new ObjectStore((before, after) => this.#announce((watcher) => watcher.object?.(before, after)));
  journal: Journal = SILENT_JOURNAL;
  now: Millis = 0;
  /** Whether work that could only repeat itself is left out. See `skipping.ts`. */
  skipping = true;
  /** The run's one record of change: it counts those to the cluster, the cloud, and what programs show each other. */
  version = 0;
  /** Changes whenever a node does, in trials too. For caches only: a checkpoint does not keep it. */
  nodeEpoch = 0;

  readonly #nodes = new Map<string, NodeInfo>();
  #nodeList: readonly NodeInfo[] | null = null;
  readonly #freeSlots: number[] = [];
  readonly #pods = new Map<string, Pod>();
  /** Pods that name a node which does not exist. */
  readonly #strays = new Set<string>();
  readonly #watchers: Watcher[] = [];
  readonly #indexByClass = new Map<IndexClass<object>, object>();
  readonly #indexes: ClusterIndex[] = [];
  // Pods change so often that each hook has its own list of those who want it.
  readonly #followNodePods: ClusterIndex[] = [];
  readonly #followPods: ClusterIndex[] = [];
  #nameCounters = new Map<string, number>();
  #serial = 0;
  #undo: (() => void)[] | null = null;
  /** Each pod as it was before the trial's latest run of changes, which one step of `#undo` puts back. */
  #podsBefore: Map<string, Pod | undefined> | null = null;

  constructor(settings: Settings, snapshot?: ClusterSnapshot) {
    this.settings = settings;
    if (!snapshot) return;
    for (const object of snapshot.objects) this.objects.put(object);
    for (const [node, serial] of snapshot.nodes) this.#insertNode(new NodeInfo(node, serial, this.#nodes.size));
    for (const pod of snapshot.pods) this.#setPod(pod.key, undefined, pod);
    this.now = snapshot.now;
    this.version = snapshot.version;
    this.#serial = snapshot.serial;
    this.#nameCounters = new Map(snapshot.nameCounters);
  }

  snapshot(): ClusterSnapshot {
    return {
      now: this.now,
      version: this.version,
      serial: this.#serial,
      nameCounters: new Map(this.#nameCounters),
      nodes: this.nodes.map(({ node, serial }) => [node, serial]),
      pods: [...this.#pods.values()],
      objects: this.objects.everything(),
    };
  }

  watch(watcher: Watcher): void {
    this.#watchers.push(watcher);
  }

  /** The cluster's one instance of an index or cache. */
  index<Index extends object>(indexClass: IndexClass<Index>): Index {
    const known = this.#indexByClass.get(indexClass) as Index | undefined;
    if (known) return known;
    const index: Index & ClusterIndex = new indexClass(this);
    this.#indexByClass.set(indexClass, index);
    this.#indexes.push(index);
    if ('podAttached' in index || 'podDetached' in index) this.#followNodePods.push(index);
    if ('podChanged' in index) this.#followPods.push(index);
    if (index.podChanged) for (const pod of this.pods.values()) index.podChanged(undefined, pod);
    return index;
  }

  /**
   * Runs `work` on a fork: its changes to nodes and pods are undone afterwards, unseen by watchers. Trials nest.
   * Where a real change would remove a pod, a trial only takes it off its node.
   */
  trial<Result>(work: () => Result): Result {
    const outer = this.#undo;
    const serial = this.#serial;
    const undo: (() => void)[] = [];
    this.#undo = undo;
    this.#podsBefore = null;
    try {
      return work();
    } finally {
      for (const step of undo.reverse()) step();
      this.#undo = outer;
      this.#podsBefore = null;
      this.#serial = serial;
    }
  }

  event(source: string, reason: string, object: Ref, message: string): void {
    this.journal.event({ time: this.now, source, reason, object, message });
  }

  note(note: Note): void {
    this.journal.note(this.now, note);
  }

  /** For a change that is in no pod, node or object, but that a loop could notice. */
  noteChange(): void {
    this.version++;
  }

  nextSerial(): number {
    return ++this.#serial;
  }

  /** `PREFIX-N`, where N counts up within the scope, is never used twice, and skips a name that is taken. */
  nextName(scope: string, prefix: string, isTaken: (name: string) => boolean): string {
    return this.namer(scope, prefix, isTaken)();
  }

  /** `nextName`, for many names in a row. */
  namer(scope: string, prefix: string, isTaken: (name: string) => boolean): () => string {
    const counter = `${scope}/${prefix}`;
    return () => {
      let number = this.#nameCounters.get(counter) ?? 0;
      let name;
      do name = `${prefix}-${++number}`;
      while (isTaken(name));
      this.#nameCounters.set(counter, number);
      return name;
    };
  }

  /** A new array after each addition or removal, so its identity can key a cache. */
  get nodes(): readonly NodeInfo[] {
    return (this.#nodeList ??= [...this.#nodes.values()].sort(bySerial));
  }

  /** Above every node's slot. */
  get slotCount(): number {
    return this.#nodes.size + this.#freeSlots.length;
  }

  node(name: string | null): NodeInfo | undefined {
    return name === null ? undefined : this.#nodes.get(name);
  }

  addNode(node: Node): NodeInfo {
    if (this.#nodes.has(node.name)) throw new Error(`Node ${node.name} exists`);
    if (!this.#undo && this.#nodes.size >= LIMITS.nodes)
      throw new LimitError(`The run grows past the limit of ${LIMITS.nodes} nodes.`);
    const info = new NodeInfo(changedNode(node), this.nextSerial(), this.#freeSlots.pop() ?? this.#nodes.size);
    this.#insertNode(info);
    this.#undo?.push(() => this.#dropNode(info));
    this.#announce((watcher) => watcher.node?.(undefined, info.node));
    return info;
  }

  updateNode(name: string, change: Partial<Node>): void {
    const info = this.#nodes.get(name);
    if (!info) throw new Error(`No node ${name}`);
    const before = info.node;
    const after = changedNode(before, change);
    this.#setNode(info, after);
    this.#undo?.push(() => this.#setNode(info, before));
    this.#announce((watcher) => watcher.node?.(before, after));
  }

  /** Its pods go with it, unless they are left to the garbage collector. */
  removeNode(name: string, pods: 'remove' | 'leave' = 'remove'): void {
    const info = this.#nodes.get(name);
    if (!info) return;
    if (pods === 'remove') for (const pod of info.pods.toReversed()) this.removePod(pod.key);
    this.#dropNode(info);
    this.#undo?.push(() => {
      this.#freeSlots.pop();
      this.#insertNode(info);
    });
    this.#announce((watcher) => watcher.node?.(info.node, undefined));
  }

  /** Every pod, by `namespace/name`. Finished pods do not exist here. */
  get pods(): ReadonlyMap<string, Pod> {
    return this.#pods;
  }

  /** The pods whose direct controller is `owner`. */
  podsOwnedBy(owner: Ref): Pod[] {
    return this.#podsNamed(this.index(PodsByOwner).keys.get(owner) ?? []);
  }

  /** Those that name a node which does not exist. */
  strayPods(): Pod[] {
    return this.#podsNamed(this.#strays);
  }

  pendingPods(): Pod[] {
    return this.#podsNamed(this.index(PendingPods).keys);
  }

  addPod(pod: Pod): Pod {
    if (this.#pods.has(pod.key)) throw new Error(`Pod ${pod.key} exists`);
    if (!this.#undo && this.#pods.size >= LIMITS.pods)
      throw new LimitError(`The run grows past the limit of ${LIMITS.pods} pods.`);
    this.#changePod(pod.key, undefined, pod);
    return pod;
  }

  updatePod(key: string, change: Partial<Pod>): Pod {
    const before = this.#pods.get(key);
    if (!before) throw new Error(`No pod ${key}`);
    const after = changedPod(before, change);
    this.#changePod(key, before, after);
    return after;
  }

  /** Gone at once. To delete a pod as the API does, see `deletePod`. */
  removePod(key: string): void {
    const pod = this.#pods.get(key);
    if (!pod) return;
    // Putting a pod back would change its place in the order of creation.
    if (this.#undo) this.updatePod(key, { node: null });
    else this.#changePod(key, pod, undefined);
  }

  /**
   * For a trial that only asks where pods would fit. The nodes and the counts follow, but the pod's record does not,
   * and need not exist. It must not be updated or removed afterwards.
   */
  shift(pod: Pod, from: NodeInfo | null, to: NodeInfo | null): void {
    if (!this.#undo) throw new Error('A pod is shifted only in a trial');
    this.#shift(pod, from, to);
    this.#undo.push(() => this.#shift(pod, to, from));
    this.#podsBefore = null;
  }

  #shift(pod: Pod, from: NodeInfo | null, to: NodeInfo | null): void {
    if (from) {
      from.detach(pod);
      for (const index of this.#followNodePods) index.podDetached?.(pod, from);
    }
    if (to) {
      to.attach(pod);
      for (const index of this.#followNodePods) index.podAttached?.(pod, to);
    }
  }

  #podsNamed(keys: Iterable<string>): Pod[] {
    const pods: Pod[] = [];
    for (const key of keys) pods.push(this.#pods.get(key) as Pod);
    return pods.sort(bySerial);
  }

  #announce(tell: (watcher: Watcher) => void): void {
    if (this.#undo) return;
    this.version++;
    this.#watchers.forEach(tell);
  }

  #insertNode(info: NodeInfo): void {
    this.#nodes.set(info.name, info);
    this.#nodeList = this.#podsBefore = null;
    this.nodeEpoch++;
    for (const index of this.#indexes) index.nodeAdded?.(info);
    for (const pod of this.#podsNamed(this.#strays)) if (pod.node === info.name) this.#attach(pod);
  }

  #dropNode(info: NodeInfo): void {
    for (const pod of info.pods.toReversed()) {
      this.#detach(pod);
      this.#strays.add(pod.key);
    }
    this.#nodes.delete(info.name);
    this.#freeSlots.push(info.slot);
    this.#nodeList = this.#podsBefore = null;
    this.nodeEpoch++;
    for (const index of this.#indexes) index.nodeRemoved?.(info);
  }

  #setNode(info: NodeInfo, node: Node): void {
    const before = info.node;
    info.setNode(node);
    this.nodeEpoch++;
    for (const index of this.#indexes) index.nodeChanged?.(info, before);
  }

  #changePod(key: string, before: Pod | undefined, after: Pod | undefined): void {
    this.#setPod(key, before, after);
    if (this.#undo) this.#keepForUndo(this.#undo, key, before);
    else {
      this.version++;
      for (const watcher of this.#watchers) watcher.pod?.(before, after);
    }
  }

  #keepForUndo(undo: (() => void)[], key: string, before: Pod | undefined): void {
    if (!this.#podsBefore) {
      const pods = (this.#podsBefore = new Map<string, Pod | undefined>());
      undo.push(() => pods.forEach((pod, each) => this.#setPod(each, this.#pods.get(each), pod)));
    }
    if (!this.#podsBefore.has(key)) this.#podsBefore.set(key, before);
  }

  #setPod(key: string, before: Pod | undefined, after: Pod | undefined): void {
    if (after) this.#pods.set(key, after);
    else this.#pods.delete(key);
    if (before && after && sitsAlike(before, after)) this.node(after.node)?.swap(before, after);
    else {
      if (before) this.#detach(before);
      if (after) this.#attach(after);
    }
    for (const index of this.#followPods) index.podChanged?.(before, after);
  }

  #attach(pod: Pod): void {
    const info = this.node(pod.node);
    if (!info) {
      if (pod.node !== null) this.#strays.add(pod.key);
      return;
    }
    if (this.#strays.size > 0) this.#strays.delete(pod.key);
    this.#shift(pod, null, info);
  }

  #detach(pod: Pod): void {
    const info = this.node(pod.node);
    if (!info) {
      if (pod.node !== null) this.#strays.delete(pod.key);
      return;
    }
    this.#shift(pod, info, null);
  }
}

function sitsAlike(a: Pod, b: Pod): boolean {
  return a.node === b.node && a.spec === b.spec && a.labels === b.labels && a.deletedAt === b.deletedAt;
}
