import { taintOf, UNSCHEDULABLE, type Taint, type TaintEffect } from '../kube/taints.ts';
import type { Cluster } from './cluster.ts';

export function addTaint(cluster: Cluster, name: string, taint: Taint): void {
  const taints = cluster.node(name)?.node.taints;
  if (taints && !taints.some(({ key, effect }) => key === taint.key && effect === taint.effect))
    cluster.updateNode(name, { taints: [...taints, taint] });
}

/** Without `effect`, every taint of that key. */
export function removeTaint(cluster: Cluster, name: string, key: string, effect?: TaintEffect): void {
  const taints = cluster.node(name)?.node.taints ?? [];
  const kept = taints.filter((taint) => taint.key !== key || taint.effect !== (effect ?? taint.effect));
  if (kept.length < taints.length) cluster.updateNode(name, { taints: kept });
}

/** A cordon brings its taint. */
export function setCordon(cluster: Cluster, name: string, unschedulable: boolean): void {
  if (cluster.node(name)?.node.unschedulable === !unschedulable) cluster.updateNode(name, { unschedulable });
  if (unschedulable) addTaint(cluster, name, taintOf(UNSCHEDULABLE, 'NoSchedule'));
  else removeTaint(cluster, name, UNSCHEDULABLE);
}
