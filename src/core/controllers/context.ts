import type { Cluster } from '../cluster/cluster.ts';
import { setTimer } from '../cluster/timers.ts';
import { refOf, type Ref } from '../kube/meta.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import { isCustom, WORKLOAD_KINDS, type Workload } from '../kube/workloads.ts';
import type { ControllerState, WorkQueue } from './state.ts';

/** What every controller works with. Each looks at one key as things are now, so a needless look does no harm. */
export interface ControllerContext {
  readonly cluster: Cluster;
  readonly state: ControllerState;
}

export function touch({ state }: ControllerContext, queue: WorkQueue, key: string): void {
  state.dirty[queue].add(key);
}

const CONTROLLED_KINDS = [...WORKLOAD_KINDS, 'TidbCluster'] as const;
const QUEUE_OF_KIND = new Map<string | undefined, WorkQueue>(CONTROLLED_KINDS.map((kind) => [kind, kind]));

/** Does nothing for a kind that has no controller here. */
export function touchController(
  context: ControllerContext,
  ref: Ref | null,
  kind = ref?.slice(0, ref.indexOf('/')),
): void {
  if (!ref) return;
  const queue = QUEUE_OF_KIND.get(kind) ?? (isCustom(context.cluster.objects.find(ref)) && 'custom');
  if (queue) touch(context, queue, ref);
}

/** Has the key looked at again at `time`, if that is still to come. */
export function wakeAt({ cluster, state }: ControllerContext, time: Millis, queue: WorkQueue, key: string): void {
  if (time > cluster.now && time < (state.wakes[queue].get(key) ?? NEVER)) {
    state.wakes[queue].set(key, time);
    setTimer(state.timers, time, [queue, key]);
  }
}

export const wakeControllerAt = (context: ControllerContext, time: Millis, workload: Workload): void =>
  wakeAt(context, time, QUEUE_OF_KIND.get(workload.kind) ?? 'custom', refOf(workload));

/** Whether `time` has come. If not, the key is looked at again when it does. */
export function isDue(context: ControllerContext, time: Millis, queue: WorkQueue, key: string): boolean {
  wakeAt(context, time, queue, key);
  return time <= context.cluster.now;
}

export const sumOf = <Item>(items: readonly Item[], amount: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + amount(item), 0);
