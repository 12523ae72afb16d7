import { CloudError, type CloudProvider, type GroupBounds } from '../cloud/cloudProvider.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { LoopClock } from '../cluster/skipping.ts';
import type { AutoscalerFlags } from '../kube/flags.ts';
import type { Node } from '../kube/node.ts';
import type { LoopObserver } from './observer.ts';
import type { AutoscalerState, GroupMemory } from './state.ts';

export interface AutoscalingContext {
  readonly cluster: Cluster;
  readonly cloud: CloudProvider;
  readonly flags: AutoscalerFlags;
  readonly state: AutoscalerState;
  readonly clock: LoopClock;
  readonly observer: LoopObserver | null;
}

/** A node group as one loop sees it. */
export interface Group extends GroupBounds {
  /** With the group's own options in place. */
  readonly flags: AutoscalerFlags;
  readonly memory: GroupMemory;
  readonly nodes: Node[];
  /** Not Ready, but too young to count as unready. */
  readonly starting: Node[];
  target: number;
  ready: number;
  unready: number;
  listed: number;
  /** Ids of instances that should have had a Node by now. */
  overdue: string[];
  /** Ids of instances that report an error. */
  failed: string[];
  /** One node of each shape that could be its template, the loop's own first. Made on first use. */
  templates: readonly [Node, ...Node[]] | null;
}

export interface Loop extends AutoscalingContext {
  readonly groups: readonly Group[];
  /** The real nodes. */
  readonly nodes: readonly NodeInfo[];
  readonly groupOf: ReadonlyMap<string, Group>;
  /** Ready and schedulable, in a group or not. */
  readonly readyNodes: number;
  readonly unreadyNodes: number;
}

/** Makes a call that changes the cloud. Returns its refusal, or null. */
export function askCloud({ clock }: AutoscalingContext, call: () => void): string | null {
  clock.needNextLoop();
  try {
    call();
    return null;
  } catch (error) {
    if (error instanceof CloudError) return error.message;
    throw error;
  }
}
