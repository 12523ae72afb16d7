import { randomUUID } from 'node:crypto';
import type { V1Node } from '@kubernetes/client-node';
import type { Cluster } from '../../core/cluster/cluster.ts';
import type { Node } from '../../core/kube/node.ts';
import { describeApiError, httpStatusOf, type NodeApi } from './nodeApi.ts';
import { nodeManifest } from './nodeManifest.ts';

/** Well within the 40 s after which a control plane gives up on a node. */
const HEARTBEAT_INTERVAL = 10_000;
const RETRY_INTERVAL = 1000;
const PARALLEL_REQUESTS = 16;
const OWNER_ANNOTATION = 'skewlab/made-by';
const KWOK_ANNOTATION = 'kwok.x-k8s.io/node';
const [NOT_FOUND, CONFLICT, UNPROCESSABLE] = [404, 409, 422];

/** A Node that was asked for. Until its UID is known, the request may or may not have arrived. */
interface Made {
  readonly readySince: Date;
  uid?: string;
  beatAt: number;
}

const isRefusal = (error: unknown): boolean => Math.floor((httpStatusOf(error) ?? 0) / 100) === 4;

const readyCondition = ({ readySince }: Made) => ({
  type: 'Ready',
  status: 'True',
  reason: 'KubeletReady',
  lastTransitionTime: readySince,
  lastHeartbeatTime: new Date(),
});

/** Keeps a Node in a real cluster for each of the simulated cloud's, and touches no other. */
export class NodeMirror {
  readonly #cluster: Cluster;
  readonly #api: NodeApi;
  readonly #warn: (message: string) => void;
  readonly #runId = randomUUID();
  readonly #made = new Map<string, Made>();
  /** Names that someone else's Node has. */
  readonly #taken = new Set<string>();
  readonly #retryTimer = setInterval(() => this.#requestPass(), RETRY_INTERVAL);
  #passes = Promise.resolve();
  #passWaiting = false;
  #closing = false;
  #failing = false;

  constructor(cluster: Cluster, api: NodeApi, warn: (message: string) => void) {
    this.#cluster = cluster;
    this.#api = api;
    this.#warn = warn;
    cluster.watch({ node: () => this.#requestPass() });
    this.#requestPass();
  }

  /** Removes its Nodes, and returns the names of those that it could not. */
  async close(): Promise<string[]> {
    this.#closing = true;
    clearInterval(this.#retryTimer);
    this.#requestPass();
    await this.#passes;
    return [...this.#made.keys()];
  }

  #requestPass(): void {
    if (this.#passWaiting) return;
    this.#passWaiting = true;
    this.#passes = this.#passes.then(() => this.#pass());
  }

  async #pass(): Promise<void> {
    this.#passWaiting = false;
    const names = new Set([...this.#made.keys(), ...this.#cluster.nodes.map(({ name }) => name)]).values();
    const failures: string[] = [];
    const work = async () => {
      for (const name of names) {
        try {
          await this.#follow(name);
        } catch (error) {
          failures.push(`Node ${name}: ${describeApiError(error)}`);
          // A refusal concerns one Node. With the server away, the others would each wait for their timeout.
          if (!isRefusal(error)) return;
        }
      }
    };
    await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, work));
    if (failures.length > 0 && !this.#failing) this.#warn(`${failures[0]}.${this.#closing ? '' : ' Trying again.'}`);
    this.#failing = failures.length > 0;
  }

  async #follow(name: string): Promise<void> {
    const wanted = () => (this.#closing || this.#taken.has(name) ? undefined : this.#cluster.node(name)?.node);
    const made = this.#made.get(name);
    if (made && made.uid === undefined) await this.#confirm(name, made);
    const node = wanted();
    if (made?.uid === undefined) return node && this.#create(node);
    if (!node)
      return this.#change(
        name,
        this.#api.delete(name, made.uid).then(() => void this.#made.delete(name)),
      );
    if (performance.now() - made.beatAt < HEARTBEAT_INTERVAL) return;
    await this.#change(name, this.#api.setConditions(name, made.uid, [readyCondition(made)]));
    made.beatAt = performance.now();
  }

  async #create(node: Node): Promise<void> {
    const made: Made = { readySince: new Date(), beatAt: performance.now() };
    this.#made.set(node.name, made);
    try {
      made.uid = (await this.#api.create(this.#manifest(node, made))).metadata?.uid;
    } catch (error) {
      if (httpStatusOf(error) === CONFLICT) return this.#confirm(node.name, made);
      if (isRefusal(error)) this.#made.delete(node.name);
      throw error;
    }
  }

  /** Finds out whether the Node of that name is this run's. */
  async #confirm(name: string, made: Made): Promise<void> {
    const found = await this.#api.read(name).catch((error: unknown) => {
      if (httpStatusOf(error) !== NOT_FOUND) throw error;
    });
    if (found?.metadata?.annotations?.[OWNER_ANNOTATION] === this.#runId) {
      made.uid = found.metadata.uid;
      return;
    }
    this.#made.delete(name);
    if (!found) return;
    this.#taken.add(name);
    this.#warn(`A Node named ${name} is already in the cluster. It is left alone, so this instance has no Node.`);
  }

  /** A Node that is gone, or whose UID no longer matches, is no longer this run's. */
  async #change(name: string, request: Promise<void>): Promise<void> {
    await request.catch((error: unknown) => {
      if (![NOT_FOUND, CONFLICT, UNPROCESSABLE].includes(httpStatusOf(error) ?? 0)) throw error;
      this.#made.delete(name);
    });
  }

  #manifest(node: Node, made: Made): V1Node {
    const { metadata, spec, status } = nodeManifest(node, (text) => text);
    const annotations = { ...metadata.annotations, [OWNER_ANNOTATION]: this.#runId, [KWOK_ANNOTATION]: 'fake' };
    return {
      apiVersion: 'v1',
      kind: 'Node',
      metadata: { ...metadata, annotations },
      spec,
      status: { ...status, conditions: [readyCondition(made)] },
    };
  }
}
