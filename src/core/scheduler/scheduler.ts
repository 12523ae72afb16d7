import type { Actor } from '../cluster/actor.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { NEVER, type Millis } from '../kube/time.ts';

export class Scheduler implements Actor {
  readonly state: unknown;

  constructor(_cluster: Cluster, saved?: unknown) {
    this.state = saved;
  }

  fireTimers(): void {}

  reconcile(): void {}

  nextWake(): Millis {
    return NEVER;
  }
}
