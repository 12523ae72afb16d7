import type { Node } from '../kube/node.ts';
import { hashText } from '../kube/order.ts';
import { amountOf, requestsOf } from '../kube/resources.ts';
import type { Pod } from './pod.ts';

/** A node with its pods and their summed requests. It lives as long as the node, and only the cluster changes it. */
export class NodeInfo {
  node: Node;
  readonly name: string;
  /** Rises in order of joining. */
  readonly serial: number;
  /** A small number, unique among present nodes, for typed arrays. It is reused, and must never affect a result. */
  readonly slot: number;
  readonly nameHash: number;
  /** By serial, terminating ones included. */
  readonly pods: Pod[] = [];

  /** Changes whenever the node or one of its pods does, in trials too. For caches only. */
  epoch = 0;
  /** How many of its pods are terminating. */
  terminating = 0;
  /** This and the three below copy the record, since filters read them of every node. */
  isTainted = false;
  allocatableCpu = 0;
  allocatableMemory = 0;
  allocatablePods = 0;
  requestedCpu = 0;
  requestedMemory = 0;
  scoredCpu = 0;
  scoredMemory = 0;
  readonly #requestedOther = new Map<string, number>();

  constructor(node: Node, serial: number, slot: number) {
    this.node = node;
    this.name = node.name;
    this.serial = serial;
    this.slot = slot;
    this.nameHash = hashText(node.name) | 0;
    this.setNode(node);
  }

  requested(resource: string): number {
    if (resource === 'cpu') return this.requestedCpu;
    if (resource === 'memory') return this.requestedMemory;
    return resource === 'pods' ? this.pods.length : amountOf(this.#requestedOther, resource);
  }

  free(resource: string): number {
    return amountOf(this.node.allocatable, resource) - this.requested(resource);
  }

  setNode(node: Node): void {
    this.node = node;
    this.epoch++;
    this.isTainted = node.taints.length > 0;
    this.allocatableCpu = amountOf(node.allocatable, 'cpu');
    this.allocatableMemory = amountOf(node.allocatable, 'memory');
    this.allocatablePods = amountOf(node.allocatable, 'pods');
  }

  attach(pod: Pod): void {
    const place = this.#placeOf(pod);
    if (place === this.pods.length) this.pods.push(pod);
    else this.pods.splice(place, 0, pod);
    this.#charge(pod, 1);
  }

  detach(pod: Pod): void {
    const { pods } = this;
    // Unlike `splice`, this makes no array of what it removes.
    for (let i = pods.lastIndexOf(pod) + 1; i < pods.length; i++) pods[i - 1] = pods[i]!;
    pods.pop();
    this.#charge(pod, -1);
  }

  /** For a change that leaves the pod's spec as it is. */
  swap(before: Pod, after: Pod): void {
    this.pods[this.pods.lastIndexOf(before)] = after;
    this.epoch++;
  }

  /** How many pods are older. */
  #placeOf({ serial }: Pod): number {
    const { pods } = this;
    let low = 0;
    let high = pods.length;
    if (high === 0 || pods[high - 1]!.serial < serial) return high;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (pods[middle]!.serial < serial) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #charge({ spec, deletedAt }: Pod, sign: 1 | -1): void {
    this.epoch++;
    if (deletedAt !== null) this.terminating += sign;
    const { cpu, memory, other } = requestsOf(spec.requests);
    this.requestedCpu += sign * cpu;
    this.requestedMemory += sign * memory;
    if (other.size > 0)
      for (const [resource, amount] of other)
        this.#requestedOther.set(resource, amountOf(this.#requestedOther, resource) + sign * amount);
    this.scoredCpu += sign * spec.scoredCpu;
    this.scoredMemory += sign * spec.scoredMemory;
  }
}
