import type { Cluster, ClusterIndex } from '../../cluster/cluster.ts';
import { isDaemon, type Pod } from '../../cluster/pod.ts';
import type { DaemonSet } from '../../kube/workloads.ts';

/** The node that a DaemonSet's pod is on, or is pinned to while it waits. */
export const homeOf = ({ node, spec }: Pod): string =>
  node ?? spec.requiredNodeAffinity?.[0]?.fields[0]?.values[0] ?? '';

class DaemonPods implements ClusterIndex {
  readonly byHome = new Map<string, Map<string, Pod>>();

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (before && isDaemon(before)) this.byHome.get(homeOf(before))?.delete(before.key);
    if (!after || !isDaemon(after)) return;
    const home = homeOf(after);
    this.byHome.set(home, (this.byHome.get(home) ?? new Map<string, Pod>()).set(after.key, after));
  }
}

/** Oldest first, terminating ones included. */
export function daemonPodsOn(cluster: Cluster, { name, namespace }: DaemonSet, node: string): Pod[] {
  const pods: Pod[] = [];
  for (const pod of cluster.index(DaemonPods).byHome.get(node)?.values() ?? [])
    if (pod.owner?.name === name && pod.namespace === namespace) pods.push(pod);
  return pods.sort((a, b) => a.serial - b.serial);
}
