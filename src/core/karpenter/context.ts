import type { Launcher } from '../cloud/launcher.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { LoopClock, repeatsUntil } from '../cluster/skipping.ts';
import type { KarpenterState, LoopMemory } from './state.ts';
import type { PoolSupply } from './supply.ts';

/** What each part of Karpenter works with. */
export interface Context {
  readonly cluster: Cluster;
  readonly cloud: Launcher;
  readonly state: KarpenterState;
  /** Of the loop that is running: provisioning, disruption or the drains. */
  clock: LoopClock;
  supply(): PoolSupply;
}

/** Runs one of the loops. One that only repeats the last, because skipping is off, leaves no trace in `memory`. */
export function runLoop(context: Context, memory: LoopMemory, work: () => void): void {
  const { cluster } = context;
  const isNew = repeatsUntil(cluster, memory.quiet) <= cluster.now;
  context.clock = new LoopClock(cluster);
  if (isNew) memory.drawnAt = cluster.now;
  work();
  if (isNew) memory.quiet = context.clock.quiet;
}

/** After such a change consolidation looks again at once. After any other it does within five minutes. */
export function markUnconsolidated({ cluster, state }: Context): void {
  state.loop.changes++;
  state.loop.changedAt = cluster.now;
}
