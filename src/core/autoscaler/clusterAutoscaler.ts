import type { Actor } from '../cluster/actor.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import type { CloudProvider } from '../cloud/cloudProvider.ts';

export interface Unremovable {
  readonly reason: string;
  readonly blockingPod?: string;
  readonly blockingReason?: string;
  readonly until?: Millis;
}

/** What the board shows on a node. `removableAt` is the earliest time, by its clock and the delays. */
export type ScaleDownStatus =
  | { readonly stage: 'unremovable'; readonly unremovable: Unremovable }
  | {
      readonly stage: 'unneeded';
      readonly since: Millis;
      readonly removableAt: Millis;
      readonly moves: readonly { readonly pod: string; readonly to: string }[];
    }
  | { readonly stage: 'draining'; readonly since: Millis };

export interface GroupBackoff {
  readonly from: Millis;
  readonly until: Millis;
  /** Since the record began. */
  readonly failures: number;
  readonly errorCode: string;
}

export class ClusterAutoscaler implements Actor {
  readonly state: unknown;

  constructor(_cluster: Cluster, _cloud: CloudProvider, saved?: unknown) {
    this.state = saved;
  }

  fireTimers(): void {}

  reconcile(): void {}

  nextWake(): Millis {
    return NEVER;
  }

  /** As `run --json` reports it. */
  unremovable(_node: string): Unremovable | null {
    return null;
  }

  scaleDownStatus(_node: string): ScaleDownStatus | null {
    return null;
  }

  /** Null unless the group is backed off now. */
  backoffOf(_group: string): GroupBackoff | null {
    return null;
  }
}
