import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import type { Finding, Refusal } from './verdict.ts';

/** Each node's first failing filter for a pod that is on no node. Valid until the cluster changes; cheap to make again. */
export declare function fitOf(cluster: Cluster, pod: Pod): (info: NodeInfo) => Refusal | null;

/** As `fitOf`, but every failing filter in order, with its numbers. */
export declare function findingsOf(cluster: Cluster, pod: Pod): (info: NodeInfo) => Finding[];

/** Every node that fits a pod that is on no node, best first, with no sampling. */
export declare function rankNodes(cluster: Cluster, pod: Pod): NodeInfo[];

/** Binds the pod's waiting claims to volumes that `info` can reach, as the scheduler does just before it binds a pod. */
export declare function bindVolumes(cluster: Cluster, pod: Pod, info: NodeInfo): void;
