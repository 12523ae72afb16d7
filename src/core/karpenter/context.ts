import type { Launcher } from '../cloud/launcher.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { KarpenterState } from './state.ts';
import type { Supply } from './supply.ts';

/** What each part of Karpenter works with. */
export interface Context {
  readonly cluster: Cluster;
  readonly cloud: Launcher;
  readonly state: KarpenterState;
  supply(): Supply;
}

/** Rises with every change that Karpenter could notice. */
export const stampOf = ({ cluster, state }: Context): number => cluster.version + state.revision;

/** Ends the rest of the consolidation methods. */
export function noteChange({ cluster, state }: Context): void {
  state.loop.changes++;
  state.loop.changedAt = cluster.now;
}
