import type { GroupOptions } from '../kube/flags.ts';
import type { Labels } from '../kube/labels.ts';
import type { Node } from '../kube/node.ts';
import type { Resources } from '../kube/resources.ts';
import type { Millis } from '../kube/time.ts';

export interface GroupBounds {
  readonly id: string;
  readonly minSize: number;
  readonly maxSize: number;
}

/** A Node, or a stand-in for an instance that has none: its name and provider ID are then the instance's id. */
export interface NodeIdentity {
  readonly name: string;
  readonly providerId: string;
  readonly labels: Labels;
}

export interface InstanceError {
  readonly errorClass: 'OutOfResource' | 'Other';
  readonly errorCode: string;
  readonly message: string;
}

export interface CloudInstance {
  /** Equal to its Node's `providerId`. */
  readonly id: string;
  readonly state: 'creating' | 'running' | 'deleting';
  readonly error: InstanceError | null;
}

/** A refused call, which changed nothing. */
export class CloudError extends Error {
  override name = 'CloudError';
  readonly kind: 'unknownGroup' | 'invalid' | 'outOfBounds' | 'foreignNode' | 'unavailable';

  constructor(kind: CloudError['kind'], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** All that the Cluster Autoscaler knows of a cloud: the 15 calls of its external provider protocol. A refusal is a `CloudError`. */
export interface CloudProvider {
  refresh(): void;
  nodeGroups(): readonly GroupBounds[];
  nodeGroupForNode(node: NodeIdentity): GroupBounds | null;
  targetSize(group: string): number;
  increaseSize(group: string, delta: number): void;
  /** Lowers the target too. */
  deleteNodes(group: string, nodes: readonly NodeIdentity[]): void;
  /** `delta` is negative, and may only cancel what has no instance. */
  decreaseTargetSize(group: string, delta: number): void;
  instances(group: string): readonly CloudInstance[];
  /** What a new node would look like, for scaling from zero. */
  templateNode(group: string): Node;
  /** The group's overrides of the flags; null when it has none. */
  options(group: string): GroupOptions | null;
  nodePrice(node: NodeIdentity, span: Millis): number;
  podPrice(requests: Resources, span: Millis): number;
  gpuLabel(): string;
  gpuTypes(): readonly string[];
  cleanup(): void;
}
