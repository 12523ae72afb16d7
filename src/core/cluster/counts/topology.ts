import type { Node } from '../../kube/node.ts';
import type { NodeInfo } from '../nodeInfo.ts';

/** The domain of a node that lacks the key. Nothing is ever counted in it. */
export const NO_DOMAIN = 0;

/** A topology key under which each node is its own domain, whatever its labels. No label has an empty key. */
export const EACH_NODE = '';

export function grown(array: Int32Array, length: number): Int32Array {
  if (length <= array.length) return array;
  const larger = new Int32Array(Math.max(length, array.length * 2));
  larger.set(array);
  return larger;
}

/** The values of one node label, numbered. Numbers are reused, and must never affect a result. */
export class LabelTopology {
  readonly key: string;
  /** By slot. */
  domainOf: Int32Array = new Int32Array(0);
  /** By domain. */
  readonly names = [''];
  readonly #nodeCounts = [0];
  readonly #numbers = new Map<string, number>();
  readonly #spare: number[] = [];

  constructor(key: string) {
    this.key = key;
  }

  addNode({ slot, node }: NodeInfo): void {
    const name = this.key === EACH_NODE ? node.name : node.labels.get(this.key);
    this.domainOf = grown(this.domainOf, slot + 1);
    this.domainOf[slot] = name === undefined ? NO_DOMAIN : this.#join(name);
  }

  removeNode({ slot }: NodeInfo): void {
    const domain = this.domainOf[slot]!;
    if (domain === NO_DOMAIN || --this.#nodeCounts[domain]! > 0) return;
    this.#numbers.delete(this.names[domain]!);
    this.#spare.push(domain);
  }

  holdsOneNode(domain: number): boolean {
    return this.#nodeCounts[domain] === 1;
  }

  #join(name: string): number {
    let domain = this.#numbers.get(name);
    if (domain === undefined) {
      domain = this.#spare.pop() ?? this.names.length;
      this.#numbers.set(name, domain);
      this.names[domain] = name;
      this.#nodeCounts[domain] = 0;
    }
    this.#nodeCounts[domain]!++;
    return domain;
  }
}

/** Which nodes a rule looks at. It may depend on a node's name, labels and taints alone. */
export interface NodeTest {
  /** Equal for equal tests. */
  readonly id: string;
  admits(node: Node): boolean;
}

export const EVERY_NODE: NodeTest = { id: '', admits: () => true };

/** The nodes of a topology that take part in a rule. */
export class Scope {
  readonly topology: LabelTopology;
  /** By slot; `NO_DOMAIN` for a node that takes no part. */
  countedIn: Int32Array = new Int32Array(0);
  /** Domains with a node that takes part. */
  domainCount = 0;
  #nodeCounts: Int32Array = new Int32Array(0);
  readonly #test: NodeTest;

  constructor(topology: LabelTopology, test: NodeTest) {
    this.topology = topology;
    this.#test = test;
  }

  addNode({ slot, node }: NodeInfo): void {
    const domain = this.#test.admits(node) ? this.topology.domainOf[slot]! : NO_DOMAIN;
    this.countedIn = grown(this.countedIn, slot + 1);
    this.countedIn[slot] = domain;
    this.#nodeCounts = grown(this.#nodeCounts, domain + 1);
    if (domain !== NO_DOMAIN && this.#nodeCounts[domain]!++ === 0) this.domainCount++;
  }

  treatsAlike(a: Node, b: Node): boolean {
    return this.#test.admits(a) === this.#test.admits(b);
  }

  removeNode({ slot }: NodeInfo): void {
    const domain = this.countedIn[slot]!;
    if (domain !== NO_DOMAIN && --this.#nodeCounts[domain]! === 0) this.domainCount--;
  }
}
