import type { Cluster, Watcher } from '../cluster/cluster.ts';
import { workloadRefOf } from '../cluster/ownership.ts';
import type { Pod } from '../cluster/pod.ts';
import type { StrategyName } from '../kube/descheduler.ts';
import { groupBy } from '../kube/groupBy.ts';
import type { Ref } from '../kube/meta.ts';
import { REMOVAL_TAINTS } from '../kube/taints.ts';
import type { Millis } from '../kube/time.ts';
import type { Violation } from './pass.ts';

/** How an eviction came to nothing. */
export type Undoing = 'putBack' | 'nodeLaunched' | 'nodeRemoved' | 'evictedAgain';

export interface Eviction {
  readonly at: Millis;
  readonly strategy: StrategyName;
  readonly pod: string;
  readonly node: string;
  readonly why: string;
  /** The domain that the pod was meant to leave, if that is more than its node. */
  readonly domain: { readonly key: string; readonly name: string } | null;
  replacement: { readonly pod: string; readonly serial: number; readonly node: string } | null;
  undone: Undoing | null;
}

/** The newest evictions of each workload's pods, oldest first. */
export type Evictions = Map<Ref, Eviction[]>;

export interface EvictionLoop {
  readonly strategy: StrategyName;
  /** The most common way in which its evictions were undone. */
  readonly cause: Undoing;
  /** Among the evictions that are kept. */
  readonly evictions: number;
  readonly undone: number;
  readonly passes: number;
  readonly last: Eviction;
}

const PASSES_KEPT = 8;
const PASSES_OF_A_LOOP = 3;

/** A strategy loops when it has evicted in three passes, and at least half of its evictions, and two, were undone. */
export function loopIn(evictions: readonly Eviction[]): EvictionLoop | null {
  for (const [strategy, own] of groupBy(evictions, (each) => each.strategy)) {
    const undone = own.filter((each) => each.undone !== null);
    const passes = new Set(own.map(({ at }) => at)).size;
    // Evicting every pod again and again is what PodLifeTime is for.
    if (strategy === 'PodLifeTime' || passes < PASSES_OF_A_LOOP || undone.length < Math.max(2, own.length / 2))
      continue;
    const votes = ({ undone: way }: Eviction) => undone.filter((each) => each.undone === way).length;
    const last = undone.reduce((best, each) => (votes(each) >= votes(best) ? each : best));
    return { strategy, cause: last.undone as Undoing, evictions: own.length, undone: undone.length, passes, last };
  }
  return null;
}

export function describeLoop({ strategy, cause, evictions, undone, passes, last }: EvictionLoop): string {
  const place = last.domain?.name ?? last.node;
  const causes: Record<Undoing, string> = {
    putBack: `the scheduler put the replacement straight back ${last.domain ? 'in' : 'on'} ${place}. The descheduler only evicts, and has no say in where a pod goes`,
    nodeLaunched: `the replacement fitted nowhere, so the autoscaler launched ${last.replacement?.node} for it`,
    nodeRemoved: `the replacement went to ${last.replacement?.node}, and the autoscaler then removed that node`,
    evictedAgain: `the replacement went to ${last.replacement?.node}, and was evicted from there in its turn`,
  };
  return `${strategy} evicted ${evictions} pods in ${passes} passes, and ${undone} of those evictions changed nothing. The last time, ${causes[cause]}.`;
}

/** Follows each eviction to its replacement, and the replacement to its end. */
export class EvictionTracker implements Watcher {
  readonly #cluster: Cluster;
  readonly #evictions: Evictions;

  constructor(cluster: Cluster, evictions: Evictions) {
    this.#cluster = cluster;
    this.#evictions = evictions;
  }

  /** Called before the pod is deleted. Returns its workload. */
  add(strategy: StrategyName, { pod, why, key }: Violation): Ref {
    const cluster = this.#cluster;
    const workload = workloadRefOf(cluster, pod);
    const earlier = this.#evictions.get(workload) ?? [];
    this.#undo(pod, 'evictedAgain');
    const node = pod.node ?? '';
    const name = key === undefined ? undefined : cluster.node(node)?.node.labels.get(key);
    const domain = key === undefined || name === undefined || name === node ? null : { key, name };
    const startsPass = earlier.at(-1)?.at !== cluster.now;
    const oldest = startsPass ? ([...new Set(earlier.map(({ at }) => at))].at(1 - PASSES_KEPT) ?? 0) : 0;
    const kept = startsPass ? earlier.filter(({ at }) => at >= oldest) : earlier;
    kept.push({ at: cluster.now, strategy, pod: pod.key, node, why, domain, replacement: null, undone: null });
    this.#evictions.set(workload, kept);
    return workload;
  }

  pod(before: Pod | undefined, after: Pod | undefined): void {
    if (this.#evictions.size === 0 || !before) return;
    if (before.node === null && after?.node) this.#replace(after);
    else if (before.deletedAt === null && after?.deletedAt !== null) {
      const taints = this.#cluster.node(before.node)?.node.taints ?? [];
      if (taints.some(({ key }) => REMOVAL_TAINTS.includes(key))) this.#undo(before, 'nodeRemoved');
    }
  }

  #of(pod: Pod): Eviction[] {
    return this.#evictions.get(workloadRefOf(this.#cluster, pod)) ?? [];
  }

  #replace(pod: Pod): void {
    const node = this.#cluster.node(pod.node)?.node;
    const open = this.#of(pod).filter(({ at, replacement }) => !replacement && at <= pod.createdAt);
    if (!node || open.length === 0) return;
    const back = open.find((each) =>
      each.domain ? node.labels.get(each.domain.key) === each.domain.name : node.name === each.node,
    );
    const eviction = back ?? (open[0] as Eviction);
    eviction.replacement = { pod: pod.key, serial: pod.serial, node: node.name };
    if (back) eviction.undone = 'putBack';
    else if (eviction.strategy === 'HighNodeUtilization' && node.createdAt > eviction.at)
      eviction.undone = 'nodeLaunched';
  }

  #undo(pod: Pod, how: Undoing): void {
    const eviction = this.#of(pod).find(({ replacement }) => replacement?.serial === pod.serial);
    if (eviction) eviction.undone ??= how;
  }
}
