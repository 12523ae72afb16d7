import type { Pod } from '../cluster/pod.ts';
import { memoized } from '../kube/memoized.ts';
import type { PodSpec } from '../kube/pod.ts';
import type { ClusterEvent, Refuser } from './plugin.ts';
import { PLUGINS } from './plugins/registry.ts';
import { tidbScheduler } from './plugins/tidbScheduler.ts';

const REFUSERS: readonly Refuser[] = [...PLUGINS, tidbScheduler];

const idOf = memoized((plugins: readonly string[]) => plugins.join());

/** Refused pods of one spec and namespace, for which the same changes matter. */
interface Group {
  readonly sample: Pod;
  readonly keys: Set<string>;
  readonly refusedBy: RefusedBy;
}

/** The groups that the same plugins refused. */
interface RefusedBy {
  readonly refusersOn: ReadonlyMap<ClusterEvent, readonly Refuser[]>;
  readonly groups: Map<PodSpec, Group[]>;
}

function newRefusedBy(plugins: readonly string[]): RefusedBy {
  const refusers = REFUSERS.filter(({ name }) => plugins.includes(name));
  const changes = refusers.flatMap(({ retryOn }) => retryOn);
  return {
    refusersOn: new Map(changes.map((change) => [change, refusers.filter(({ retryOn }) => retryOn.includes(change))])),
    groups: new Map(),
  };
}

/** Refused pods, filed so that a change costs one question for a template and not one for each pod. */
export class UnschedulablePods {
  readonly #byPlugins = new Map<string, RefusedBy>();
  readonly #groupOf = new Map<string, Group>();

  add(pod: Pod, plugins: readonly string[]): void {
    let refusedBy = this.#byPlugins.get(idOf(plugins));
    if (!refusedBy) this.#byPlugins.set(idOf(plugins), (refusedBy = newRefusedBy(plugins)));
    const ofSpec = refusedBy.groups.get(pod.spec) ?? [];
    let group = ofSpec.find(({ sample }) => sample.namespace === pod.namespace);
    if (!group) refusedBy.groups.set(pod.spec, [...ofSpec, (group = { sample: pod, keys: new Set(), refusedBy })]);
    group.keys.add(pod.key);
    this.#groupOf.set(pod.key, group);
  }

  remove(key: string): void {
    const group = this.#groupOf.get(key);
    if (!group) return;
    this.#groupOf.delete(key);
    group.keys.delete(key);
    if (group.keys.size > 0) return;
    const { refusedBy, sample } = group;
    const others = refusedBy.groups.get(sample.spec)?.filter((other) => other !== group) ?? [];
    if (others.length > 0) refusedBy.groups.set(sample.spec, others);
    else refusedBy.groups.delete(sample.spec);
  }

  get isEmpty(): boolean {
    return this.#groupOf.size === 0;
  }

  /** Removes every pod, and returns their keys in no particular order. */
  takeAll(): string[] {
    const keys = [...this.#groupOf.keys()];
    this.#groupOf.clear();
    for (const { groups } of this.#byPlugins.values()) groups.clear();
    return keys;
  }

  /** The pods that the change might help, in no particular order. `other` is the pod that came or left. */
  helpedBy(change: ClusterEvent, other?: Pod): string[] {
    const helped: string[] = [];
    for (const { refusersOn, groups } of this.#byPlugins.values()) {
      const refusers = groups.size > 0 && refusersOn.get(change);
      if (!refusers) continue;
      for (const ofSpec of groups.values())
        for (const { sample, keys } of ofSpec)
          if (!other || refusers.some((refuser) => refuser.concerns?.(sample, other) ?? true))
            for (const key of keys) helped.push(key);
    }
    return helped;
  }
}
