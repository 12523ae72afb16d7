import type { Actor } from '../cluster/actor.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Labels } from '../kube/labels.ts';
import type { CloudFault, FaultKind } from '../kube/scenario.ts';
import type { Millis } from '../kube/time.ts';
import type { CloudProvider } from './cloudProvider.ts';
import type { Launcher } from './launcher.ts';

export interface ActiveFault extends CloudFault {
  readonly from: Millis;
  readonly until: Millis;
}

/** An instance that has no Node yet. */
export interface PendingInstance {
  readonly name: string;
  readonly group: string;
  /** Those that its Node will have. */
  readonly labels: Labels;
  readonly requestedAt: Millis;
  readonly readyAt: Millis;
  readonly fault: FaultKind | null;
}

export declare class SimulatedCloud implements Actor {
  readonly state: unknown;
  readonly provider: CloudProvider;
  readonly launcher: Launcher;
  constructor(cluster: Cluster, saved?: unknown);
  fireTimers(): void;
  /** Makes the `size` nodes of new groups, adopts written-out nodes, and forgets deleted ones. */
  reconcile(): void;
  nextWake(): Millis;
  addFault(fault: CloudFault): void;
  /** Returns why not, or null. */
  interrupt(node: string): string | null;
  activeFaults(): readonly ActiveFault[];
  pendingInstances(): readonly PendingInstance[];
  /** Of nodes and booting instances. */
  costPerHour(): number;
}
