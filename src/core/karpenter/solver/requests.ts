import { disksOf, hasAttachLimits, NO_DISKS, type Disks } from '../../cluster/attachLimits.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { tieBreak } from '../../kube/order.ts';
import type { Requirements } from '../requirements/requirements.ts';
import { Demands, type Demand } from './demand.ts';
import { volumeChoices } from './volumes.ts';

/** A pod as every solve of one snapshot takes it. */
export interface SolveRequest {
  readonly pod: Pod;
  readonly demand: Demand;
  readonly volumes: readonly Requirements[];
  readonly disks: Disks;
  /** Stands in for its UID. */
  readonly lot: number;
}

/** A waiting pod is in each of a turn's many solves, so it is worked out once. */
export class Requests {
  readonly #cluster: Cluster;
  readonly #known = new Map<Pod, SolveRequest>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  of(pod: Pod): SolveRequest {
    const cluster = this.#cluster;
    let request = this.#known.get(pod);
    if (request) return request;
    request = {
      pod,
      demand: cluster.index(Demands).of(pod),
      volumes: volumeChoices(cluster, pod),
      disks: hasAttachLimits(cluster) ? disksOf(cluster, [pod]) : NO_DISKS,
      lot: tieBreak(cluster.settings.seed, pod.key),
    };
    this.#known.set(pod, request);
    return request;
  }
}
