import type { Actor } from '../cluster/actor.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import type { Launcher } from '../cloud/launcher.ts';
import type { Labels } from '../kube/labels.ts';

/** A claim that has no Node yet. */
export interface PlannedNode {
  readonly name: string;
  readonly pool: string;
  /** What was still open to it when it was planned. */
  readonly zones: readonly string[];
  readonly instanceTypes: readonly string[];
  readonly pods: readonly string[];
  /** Null until the cloud accepts it. */
  readonly launched: { readonly labels: Labels; readonly at: Millis; readonly readyAt: Millis } | null;
}

/** What the board shows on a pool's node: a few words, and the deadline that goes with them. */
export interface DisruptionStatus {
  readonly stage: 'kept' | 'candidate' | 'draining';
  readonly reason: string;
  readonly until: Millis | null;
}

export class Karpenter implements Actor {
  readonly state: unknown;

  constructor(_cluster: Cluster, _cloud: Launcher, saved?: unknown) {
    this.state = saved;
  }

  fireTimers(): void {}

  reconcile(): void {}

  nextWake(): Millis {
    return NEVER;
  }

  plannedNodes(): readonly PlannedNode[] {
    return [];
  }

  disruptionStatus(_node: string): DisruptionStatus | null {
    return null;
  }
}
