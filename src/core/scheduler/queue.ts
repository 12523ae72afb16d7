import type { Cluster } from '../cluster/cluster.ts';
import type { Pod } from '../cluster/pod.ts';
import { nextTick, NOT_QUIET } from '../cluster/skipping.ts';
import { newTimers, nextTimer, setTimer, takeDue, type Timers } from '../cluster/timers.ts';
import { MINUTE, NEVER, SECOND, type Millis } from '../kube/time.ts';
import type { ClusterEvent } from './plugin.ts';
import { profileOf } from './profiles.ts';
import { UnschedulablePods } from './unschedulablePods.ts';

const LONGEST_WAIT = 5 * MINUTE;
const FLUSH_INTERVAL = 30 * SECOND;

interface Entry {
  readonly key: string;
  readonly priority: number;
  /** Rises in order of joining the queue, which a refused pod does anew. */
  ticket: number;
  refusals: number;
  backoffUntil: Millis;
  /** The plugins that refused it, while it waits for a change. */
  refusedBy: readonly string[] | null;
  flushAt: Millis;
}

export interface QueueState {
  readonly entries: Map<string, Entry>;
  tickets: number;
  /** Last first, once sorted. Like the next two, it may hold entries that are gone. */
  active: Entry[];
  sorted: boolean;
  backingOff: Entry[];
  readonly flushes: Timers<Entry>;
  /** The last flush of a pod that was refused before the cluster came to this version. Later ones would end as the last try did. */
  needed: { readonly version: number; readonly until: Millis };
}

export const newQueueState = (): QueueState => ({
  entries: new Map(),
  tickets: 0,
  active: [],
  sorted: true,
  backingOff: [],
  flushes: newTimers(),
  needed: NOT_QUIET,
});

const lastFirst = (a: Entry, b: Entry) => a.priority - b.priority || b.ticket - a.ticket;
const backoffWindow = ({ backoffUntil }: Entry) => Math.floor(backoffUntil / SECOND);

/**
 * Which Pending pod is tried next. An attempt takes no time, so a scheduler that pops from the backoff queue is always
 * idle, and a backoff only sends a pod behind the others.
 */
export class SchedulingQueue {
  readonly #cluster: Cluster;
  readonly #state: QueueState;
  readonly #unschedulable = new UnschedulablePods();

  constructor(cluster: Cluster, state: QueueState) {
    this.#cluster = cluster;
    this.#state = state;
    for (const { key, refusedBy } of state.entries.values())
      if (refusedBy) this.#unschedulable.add(cluster.pods.get(key) as Pod, refusedBy);
  }

  add({ key, spec: { priority } }: Pod): void {
    this.#catchUp();
    const ticket = this.#state.tickets++;
    const entry = { key, priority, ticket, refusals: 0, backoffUntil: 0, refusedBy: null, flushAt: NEVER };
    this.#state.entries.set(key, entry);
    this.#activate(entry);
  }

  remove(key: string): void {
    if (this.#state.entries.delete(key)) this.#unschedulable.remove(key);
  }

  /** The pod must then be bound, or handed back to `refuse`. */
  pop(): Pod | undefined {
    const state = this.#state;
    for (;;) {
      if (!state.sorted) state.active.sort(lastFirst);
      state.sorted = true;
      if (state.active.length === 0 && state.backingOff.length > 0) {
        const isDue = (entry: Entry) => this.#backoffEnd(entry) <= this.#cluster.now;
        state.active = state.backingOff
          .filter(isDue)
          .sort((a, b) => backoffWindow(b) - backoffWindow(a) || lastFirst(a, b));
        state.backingOff = state.backingOff.filter((entry) => !isDue(entry));
      }
      const entry = state.active.pop();
      if (!entry) return undefined;
      if (this.#holds(entry)) return this.#cluster.pods.get(entry.key);
    }
  }

  /** The pod that has `ahead` others before it, as the queue stood at the last `pop`. */
  peek(ahead: number): Pod | undefined {
    const entry = this.#state.active.at(-1 - ahead);
    return entry && this.#cluster.pods.get(entry.key);
  }

  refuse(pod: Pod, plugins: readonly string[]): void {
    const entry = this.#state.entries.get(pod.key) as Entry;
    entry.refusedBy = plugins;
    this.#putBack(entry, this.#cluster.now);
    this.#unschedulable.add(pod, plugins);
  }

  /** Tries a refused pod again when its backoff ends, whether or not anything changes. */
  retryAfterBackoff({ key }: Pod): void {
    const entry = this.#state.entries.get(key) as Entry;
    entry.flushAt = entry.backoffUntil;
    this.#state.needed = NOT_QUIET;
    setTimer(this.#state.flushes, entry.flushAt, entry);
  }

  /** Called when the queue has been emptied. After any change, a flush may find that a refused pod fits. */
  followChanges(): void {
    const { version } = this.#cluster;
    const state = this.#state;
    if (state.needed.version !== version) state.needed = { version, until: state.flushes.times[0] ?? 0 };
  }

  wake(change: ClusterEvent, other?: Pod): void {
    this.#catchUp();
    if (!this.#unschedulable.isEmpty) for (const key of this.#unschedulable.helpedBy(change, other)) this.#wake(key);
  }

  wakeAll(): void {
    this.#catchUp();
    if (!this.#unschedulable.isEmpty) for (const key of this.#unschedulable.takeAll()) this.#wake(key);
  }

  flush(): void {
    this.#catchUp();
    const { now } = this.#cluster;
    for (const entry of takeDue(this.#state.flushes, now))
      if (this.#holds(entry) && entry.refusedBy && entry.flushAt <= now) this.#wake(entry.key);
  }

  nextWake(): Millis {
    const { active, backingOff, flushes, needed } = this.#state;
    if (active.length > 0) return this.#cluster.now;
    const flush = nextTimer(flushes) <= needed.until || !this.#cluster.skipping ? nextTimer(flushes) : NEVER;
    return backingOff.reduce((first, entry) => Math.min(first, this.#backoffEnd(entry)), flush);
  }

  #backoffEnd({ backoffUntil }: Entry): Millis {
    const { now, settings } = this.#cluster;
    return settings.behaviours.popsFromBackoffQueue ? now : Math.max(now, backoffUntil);
  }

  /** Gives each pod the place and the backoff that its skipped retries would have, for a retry sends a pod to the back. */
  #catchUp(): void {
    const { now } = this.#cluster;
    if (nextTimer(this.#state.flushes) >= now) return;
    const lastRetry = ({ flushAt }: Entry) => nextTick(flushAt, LONGEST_WAIT, now) - LONGEST_WAIT;
    const skipped = [...new Set(takeDue(this.#state.flushes, now - 1))]
      .filter((entry) => this.#holds(entry) && entry.refusedBy && entry.flushAt < now)
      .sort(
        (a, b) =>
          lastRetry(a) - lastRetry(b) || b.priority - a.priority || b.flushAt - a.flushAt || a.ticket - b.ticket,
      );
    for (const entry of skipped) {
      entry.refusals += (lastRetry(entry) - entry.flushAt) / LONGEST_WAIT;
      this.#putBack(entry, lastRetry(entry));
    }
  }

  #putBack(entry: Entry, at: Millis): void {
    const { initialBackoff, maxBackoff } = profileOf(this.#cluster, this.#cluster.pods.get(entry.key) as Pod);
    entry.ticket = this.#state.tickets++;
    entry.backoffUntil = at + Math.min(maxBackoff, initialBackoff * 2 ** Math.min(entry.refusals++, 30));
    entry.flushAt = nextTick(0, FLUSH_INTERVAL, at + LONGEST_WAIT);
    setTimer(this.#state.flushes, entry.flushAt, entry);
    // A pod that is flushed within its backoff takes another place in line, which `#catchUp` does not work out.
    if (maxBackoff > LONGEST_WAIT) this.#state.needed = NOT_QUIET;
  }

  #holds(entry: Entry): boolean {
    return this.#state.entries.get(entry.key) === entry;
  }

  #wake(key: string): void {
    const entry = this.#state.entries.get(key) as Entry;
    entry.refusedBy = null;
    this.#unschedulable.remove(key);
    // The idle scheduler takes a preemptor up before a controller can make its victim again.
    const nominated = this.#cluster.pods.get(key)?.nominatedNode;
    if (entry.backoffUntil > this.#cluster.now && !nominated) this.#state.backingOff.push(entry);
    else this.#activate(entry);
  }

  #activate(entry: Entry): void {
    this.#state.active.push(entry);
    this.#state.sorted = false;
  }
}
