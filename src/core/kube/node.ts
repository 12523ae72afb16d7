import { NODE_GROUP, NODE_POOL, type Labels } from './labels.ts';
import type { Meta } from './meta.ts';
import type { Resources } from './resources.ts';
import type { Taint } from './taints.ts';
import type { Millis } from './time.ts';

export interface NodeTemplate {
  readonly labels: Labels;
  readonly annotations: Labels;
  readonly taints: readonly Taint[];
  readonly allocatable: Resources;
  readonly capacity: Resources;
}

export interface Node extends Meta, NodeTemplate {
  readonly kind: 'Node';
  readonly unschedulable: boolean;
  /** Empty when not written. */
  readonly providerId: string;
  /** The Ready condition, as the control plane sees it. */
  readonly condition: 'Ready' | 'NotReady' | 'Unknown';
  readonly conditionSince: Millis;
  /** Whether each condition of `PRESSURE_TAINTS` holds, if its status says. */
  readonly pressures: Readonly<Partial<Record<string, boolean>>>;
  /** Since when its kubelet has been out of reach, which the control plane learns only later. */
  readonly silentSince: Millis | null;
}

const NO_PRESSURES: Node['pressures'] = {};

/** A Ready node that has just joined. */
export function nodeFrom(template: NodeTemplate, name: string, now: Millis): Node {
  const { labels, annotations, taints, allocatable, capacity } = template;
  return {
    kind: 'Node',
    name,
    namespace: '',
    labels,
    annotations,
    owner: null,
    createdAt: now,
    live: false,
    taints,
    allocatable,
    capacity,
    unschedulable: false,
    providerId: '',
    condition: 'Ready',
    conditionSince: now,
    pressures: NO_PRESSURES,
    silentSince: null,
  };
}

/** Every node of a cluster comes from here, so that all have one hidden class. */
export const changedNode = (node: Node, change?: Partial<Node>): Node =>
  Object.assign(nodeFrom(node, node.name, node.createdAt), node, change);

export const isSilent = ({ silentSince, condition }: Node): boolean => silentSince !== null || condition === 'Unknown';

/** Someone has vouched that it is off, so its pods and disks are let go at once. */
export const isOutOfService = ({ condition, taints }: Node): boolean =>
  condition !== 'Ready' && taints.some(({ key }) => key === 'node.kubernetes.io/out-of-service');

/** The NodeGroup or NodePool that a node's labels name. */
export const groupNameOf = ({ labels }: { labels: Labels }): string | null =>
  labels.get(NODE_GROUP) ?? labels.get(NODE_POOL) ?? null;

/** A stand-in for a service that finds room for each pod itself, as Fargate and a virtual kubelet do. */
export const isServerless = ({ labels }: { labels: Labels }): boolean =>
  labels.get('eks.amazonaws.com/compute-type') === 'fargate' || labels.get('type') === 'virtual-kubelet';
