import type { Actor } from '../cluster/actor.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import type { ActionOf } from '../kube/scenario.ts';

export type ControllerAction = ActionOf<
  'scale' | 'restart' | 'apply' | 'delete' | 'cordon' | 'uncordon' | 'drain' | 'outage'
>;

export class Controllers implements Actor {
  readonly state: unknown;

  constructor(_cluster: Cluster, saved?: unknown) {
    this.state = saved;
  }

  fireTimers(): void {}

  reconcile(): void {}

  nextWake(): Millis {
    return NEVER;
  }

  /** Returns why the action is skipped, or null. */
  act(action: ControllerAction): string | null {
    return action.type;
  }
}
