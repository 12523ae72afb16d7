import type { Node } from '../kube/node.ts';
import { amountOf, type Resources } from '../kube/resources.ts';

export const SCALE_DOWN_DISABLED = 'cluster-autoscaler.kubernetes.io/scale-down-disabled';
export const SAFE_TO_EVICT_VOLUMES = 'cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes';

export const hasTaint = ({ taints }: Node, key: string): boolean => taints.some((taint) => taint.key === key);

const GPUS = ['nvidia.com/gpu', 'amd.com/gpu', 'gpu.intel.com/xe', 'habana.ai/gaudi', 'microsoft.com/directx'];

/** The name of the GPU resource among these, if there is one. */
export const gpuIn = (resources: Resources): string | undefined => GPUS.find((name) => amountOf(resources, name) > 0);

/** The autoscaler also takes a node with a full disk or no network to be unready. */
export const countsAsReady = ({ condition, pressures }: Node): boolean =>
  condition === 'Ready' && !pressures.DiskPressure && !pressures.NetworkUnavailable;

/** The flag that says how full the node may be, and still be removed. */
export const thresholdFlagOf = ({ allocatable }: Node) =>
  gpuIn(allocatable) ? 'scale-down-gpu-utilization-threshold' : 'scale-down-utilization-threshold';

/** The flag that says how long the node must be unneeded first. */
export const waitFlagOf = (node: Node) =>
  countsAsReady(node) ? 'scale-down-unneeded-time' : 'scale-down-unready-time';
