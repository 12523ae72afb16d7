import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import { Filters, type NodeCheck } from './filters.ts';
import { usesExtender } from './plugins/tidbScheduler.ts';
import { profileOf } from './profiles.ts';
import { rankedScores } from './scoring.ts';
import { sample, searchNodes } from './search.ts';
import type { ExplainedRefusal, Refusal } from './verdict.ts';

export { bindVolumes } from './plugins/volumeBinding.ts';

/**
 * Each node's first failing filter for a pod that is on no node. Valid until the cluster changes; cheap to make again.
 * Like the autoscaler's copy of the filters, it knows of neither nominated pods nor extenders.
 */
export function fitOf(cluster: Cluster, pod: Pod): (info: NodeInfo) => Refusal | null {
  const filters = new Filters(cluster, pod);
  return (info) => filters.refusal(info);
}

/** Whether a taint on one node can bear on the pod's fit on another, through the counts of a spread rule. */
export function countsByTaints(cluster: Cluster, pod: Pod): boolean {
  const constraints = pod.spec.spread.length > 0 ? pod.spec.spread : profileOf(cluster, pod).args.defaultConstraints;
  return constraints?.some(({ nodeTaintsPolicy }) => nodeTaintsPolicy === 'Honor') ?? false;
}

const CLOSED: Refusal = { plugin: '', reasons: [] };

/** The place of the first open node that fits, by `fitOf`, going round the list from `start`; -1 if none does. */
export function firstFit(
  cluster: Cluster,
  pod: Pod,
  nodes: readonly NodeInfo[],
  start: number,
  isOpen?: (info: NodeInfo) => boolean,
): number {
  const filters = new Filters(cluster, pod);
  if (filters.outright.length > 0) return -1;
  const checks: NodeCheck[] = filters.named ? [filters] : [...filters.nodeFilters];
  if (isOpen) checks.unshift({ refusal: (info) => (isOpen(info) ? null : CLOSED) });
  const { feasible, examined } = sample(checks, nodes, start, 1);
  return feasible.length > 0 ? (start + examined - 1) % nodes.length : -1;
}

/** As `fitOf`, but every failing filter in order, with its numbers, and TiDB's HA rule too. */
export function findingsOf(cluster: Cluster, pod: Pod): (info: NodeInfo) => ExplainedRefusal[] {
  const filters = new Filters(cluster, pod);
  const extender = usesExtender(pod) ? searchNodes(cluster, pod, null).extender : null;
  return (info) => {
    const findings = filters.findings(info);
    return findings.length === 0 && extender && !extender.passed.includes(info) ? [extender.finding(info)] : findings;
  };
}

/** Every node that fits a pod that is on no node, best first, with no sampling. */
export function rankNodes(cluster: Cluster, pod: Pod): NodeInfo[] {
  return rankedScores(cluster, pod, searchNodes(cluster, pod, null).feasible).map(({ info }) => info);
}
