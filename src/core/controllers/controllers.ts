import type { Actor } from '../cluster/program.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { nextTimer, takeDue } from '../cluster/timers.ts';
import { LimitError } from '../kube/limits.ts';
import type { Ref } from '../kube/meta.ts';
import { formatDuration, type Millis } from '../kube/time.ts';
import { nodeTimer, podTimer, workloadStatus, type TimerLabel, type WorkloadStatus } from './explain/labels.ts';
import { syncDrain } from './nodes/drain.ts';
import { syncKubelet } from './nodes/kubelet.ts';
import { activeOutages, syncNode } from './nodes/lifecycle.ts';
import { syncTaintEviction } from './nodes/taintEviction.ts';
import { syncZones } from './nodes/zoneHealth.ts';
import { touch, type ControllerContext } from './context.ts';
import { initialState, QUEUES, type ControllerState, type Outage, type WorkQueue } from './state.ts';
import { syncAttachment } from './storage/attachments.ts';
import { syncStorage } from './storage/claims.ts';
import { watcherOf } from './watcher.ts';
import { adoptOrphans } from './workloads/adoption.ts';
import { syncCustomWorkload } from './workloads/customWorkload.ts';
import { syncDaemonSet, syncDaemonsOnNode } from './workloads/daemonSet.ts';
import { syncDeployment } from './workloads/deployment.ts';
import { syncJob } from './workloads/job.ts';
import { syncReplicaSet } from './workloads/replicaSet.ts';
import { syncStatefulSet } from './workloads/statefulSet.ts';
import { syncTidbCluster } from './workloads/tidbCluster.ts';

const SYNCS: Record<WorkQueue, (context: ControllerContext, key: string) => void> = {
  node: syncNode,
  zones: syncZones,
  taints: syncTaintEviction,
  disks: syncAttachment,
  kubelet: syncKubelet,
  orphans: adoptOrphans,
  storage: syncStorage,
  TidbCluster: syncTidbCluster,
  ReplicaSet: syncReplicaSet,
  Deployment: syncDeployment,
  StatefulSet: syncStatefulSet,
  custom: syncCustomWorkload,
  daemonsOnNode: syncDaemonsOnNode,
  DaemonSet: syncDaemonSet,
  Job: syncJob,
  drain: syncDrain,
};

const MAX_PASSES = 100_000;

/** kube-controller-manager, the kubelets, kubectl and tidb-operator. */
export class Controllers implements Actor<ControllerState>, ControllerContext {
  readonly cluster: Cluster;
  readonly state: ControllerState;

  constructor(cluster: Cluster, saved?: ControllerState) {
    this.cluster = cluster;
    this.state = saved ?? initialState();
    cluster.watch(watcherOf(this));
  }

  /** The kubelets act before the instant's events, which therefore find a pod that is due Ready, or gone. */
  fireTimers(): void {
    const { timers, wakes } = this.state;
    const { now } = this.cluster;
    if (nextTimer(timers) > now) return;
    for (const [queue, key] of takeDue(timers, now)) {
      if ((wakes[queue].get(key) ?? now) <= now && wakes[queue].delete(key)) touch(this, queue, key);
    }
    for (const queue of ['node', 'zones', 'taints', 'disks', 'kubelet'] as const) this.#serve(queue);
  }

  reconcile(): void {
    for (let pass = 0; this.#hasWork(); pass++) {
      if (pass > MAX_PASSES)
        throw new LimitError(
          `The controllers never settle at ${formatDuration(this.cluster.now)}: pods are made and removed without end.`,
        );
      for (const queue of QUEUES) this.#serve(queue);
    }
  }

  nextWake(): Millis {
    return this.#hasWork() ? this.cluster.now : nextTimer(this.state.timers);
  }

  outages(): Outage[] {
    return activeOutages(this);
  }

  nodeTimer(name: string): TimerLabel | null {
    return nodeTimer(this, name);
  }

  podTimer(key: string): TimerLabel | null {
    return podTimer(this, key);
  }

  workloadStatus(ref: Ref): WorkloadStatus | null {
    return workloadStatus(this, ref);
  }

  #hasWork(): boolean {
    return QUEUES.some((queue) => this.state.dirty[queue].size > 0);
  }

  #serve(queue: WorkQueue): void {
    const keys = this.state.dirty[queue];
    if (keys.size === 0) return;
    this.state.dirty[queue] = new Set();
    for (const key of keys) SYNCS[queue](this, key);
  }
}
