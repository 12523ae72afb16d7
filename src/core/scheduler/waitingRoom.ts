import type { Pod } from '../cluster/pod.ts';
import type { PodSpec } from '../kube/pod.ts';
import type { Change, Refuser } from './plugin.ts';
import { PLUGINS } from './plugins/registry.ts';
import { tidbScheduler } from './plugins/tidbScheduler.ts';

const REFUSERS: readonly Refuser[] = [...PLUGINS, tidbScheduler];

/** Refused pods for which the same changes matter. */
interface Group {
  readonly id: string;
  readonly sample: Pod;
  readonly refusers: readonly Refuser[];
  readonly keys: Set<string>;
}

/** Refused pods, filed so that a change costs one question for a template and not one for each pod. */
export class WaitingRoom {
  readonly #groups = new Map<PodSpec, Map<string, Group>>();
  readonly #groupOf = new Map<string, Group>();
  readonly #listeners = new Map<Change, Set<Group>>();

  add(pod: Pod, plugins: readonly string[]): void {
    const id = `${pod.namespace} ${plugins.join()}`;
    const group = this.#groups.get(pod.spec)?.get(id) ?? this.#open(id, pod, plugins);
    group.keys.add(pod.key);
    this.#groupOf.set(pod.key, group);
  }

  remove(key: string): void {
    const group = this.#groupOf.get(key);
    if (!group) return;
    this.#groupOf.delete(key);
    group.keys.delete(key);
    if (group.keys.size > 0) return;
    const ofSpec = this.#groups.get(group.sample.spec);
    if (ofSpec?.delete(group.id) && ofSpec.size === 0) this.#groups.delete(group.sample.spec);
    for (const groups of this.#listeners.values()) groups.delete(group);
  }

  get isEmpty(): boolean {
    return this.#groupOf.size === 0;
  }

  everyone(): string[] {
    return [...this.#groupOf.keys()];
  }

  /** The pods that the change might help, in no particular order. `other` is the pod that came or left. */
  helpedBy(change: Change, other?: Pod): string[] {
    const helped: string[] = [];
    for (const { sample, refusers, keys } of this.#listeners.get(change) ?? []) {
      const helps = (refuser: Refuser) =>
        refuser.retryOn.includes(change) && (!other || (refuser.concerns?.(sample, other) ?? true));
      if (refusers.some(helps)) for (const key of keys) helped.push(key);
    }
    return helped;
  }

  #open(id: string, sample: Pod, plugins: readonly string[]): Group {
    const refusers = REFUSERS.filter(({ name }) => plugins.includes(name));
    const group = { id, sample, refusers, keys: new Set<string>() };
    this.#groups.set(sample.spec, (this.#groups.get(sample.spec) ?? new Map<string, Group>()).set(id, group));
    for (const change of refusers.flatMap(({ retryOn }) => retryOn))
      this.#listeners.set(change, (this.#listeners.get(change) ?? new Set<Group>()).add(group));
    return group;
  }
}
