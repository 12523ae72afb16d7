import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { amountOf, requestsOf } from '../../kube/resources.ts';
import type { ProfileConfig } from '../../kube/schedulerConfig.ts';
import { MAX_SCORE, refusalOf, type Attempt, type NodeFilter, type NodeScorer, type Plugin } from '../plugin.ts';
import type { Cause, Refusal } from '../verdict.ts';
import { CPU_AND_MEMORY, scoredResources } from './resourceUse.ts';

const name = 'NodeResourcesFit';

const reasonFor = (resource: string) => (resource === 'pods' ? 'Too many pods' : `Insufficient ${resource}`);

/** Indexed by a bit for each of these that is short. */
const COMMON = ['pods', 'cpu', 'memory'];
const COMMON_REFUSALS = Array.from({ length: 2 ** COMMON.length }, (_, bits) =>
  bits === 0 ? null : refusalOf(name, ...COMMON.filter((_resource, bit) => bits & (1 << bit)).map(reasonFor)),
);

/** Only an extended resource can be ignored. */
function isIgnored(resource: string, { ignoredResources, ignoredResourceGroups }: ProfileConfig): boolean {
  if (!resource.includes('/') || resource.includes('kubernetes.io/')) return false;
  return Boolean(ignoredResources?.includes(resource) || ignoredResourceGroups?.includes(resource.split('/')[0]!));
}

class RoomFilter implements NodeFilter {
  readonly #cpu: number;
  readonly #memory: number;
  readonly #others: { readonly resource: string; readonly wanted: number }[] = [];
  /** Each refusal, extended by the reason for one of the others. */
  #extended: Map<Refusal | null, Refusal>[] | null = null;

  constructor({ pod: { spec }, args }: Attempt) {
    const { cpu, memory, other } = requestsOf(spec.requests);
    this.#cpu = cpu;
    this.#memory = memory;
    if (other.size === 0) return;
    for (const [resource, wanted] of other)
      if (wanted > 0 && !isIgnored(resource, args)) this.#others.push({ resource, wanted });
  }

  refusal(info: NodeInfo): Refusal | null {
    let bits = info.pods.length >= info.allocatablePods ? 1 : 0;
    if (this.#cpu > info.allocatableCpu - info.requestedCpu && this.#cpu > 0) bits |= 2;
    if (this.#memory > info.allocatableMemory - info.requestedMemory && this.#memory > 0) bits |= 4;
    const refusal = COMMON_REFUSALS[bits] as Refusal | null;
    return this.#others.length === 0 ? refusal : this.#withOthers(info, refusal);
  }

  cause(info: NodeInfo): Cause {
    const short = this.#wants()
      .map((want) => ({ ...want, free: info.free(want.resource) }))
      .filter(({ wanted, free }) => wanted > 0 && wanted > free);
    return { type: 'room', short };
  }

  yieldsToPreemption({ node }: NodeInfo): boolean {
    return this.#wants().every(({ resource, wanted }) => wanted <= amountOf(node.allocatable, resource));
  }

  #wants() {
    return [
      { resource: 'pods', wanted: 1 },
      { resource: 'cpu', wanted: this.#cpu },
      { resource: 'memory', wanted: this.#memory },
      ...this.#others,
    ];
  }

  #withOthers(info: NodeInfo, common: Refusal | null): Refusal | null {
    let refusal = common;
    for (let i = 0; i < this.#others.length; i++) {
      const { resource, wanted } = this.#others[i]!;
      if (wanted <= info.free(resource)) continue;
      const extended = (this.#extended ??= this.#others.map(() => new Map()))[i]!;
      if (!extended.has(refusal))
        extended.set(refusal, refusalOf(name, ...(refusal?.reasons ?? []), reasonFor(resource)));
      refusal = extended.get(refusal) as Refusal;
    }
    return refusal;
  }
}

const percent = (part: number, whole: number) => Math.floor((part * MAX_SCORE) / whole);
const leastAllocated = (used: number, allocatable: number) =>
  used > allocatable ? 0 : percent(allocatable - used, allocatable);
const mostAllocated = (used: number, allocatable: number) => percent(Math.min(used, allocatable), allocatable);

/** The shape's points are joined by straight lines, and their scores run from 0 to 10. */
function alongShape(shape: NonNullable<ProfileConfig['fitShape']>, utilization: number): number {
  const next = shape.findIndex((point) => utilization <= point.utilization);
  const [from, to] = [shape[next - 1], shape[next]];
  if (!from || !to) return 10 * ((to ?? shape.at(-1))?.score ?? 0);
  const rise = 10 * (to.score - from.score) * (utilization - from.utilization);
  return 10 * from.score + Math.trunc(rise / (to.utilization - from.utilization));
}

function usedWith(spec: PodSpec, info: NodeInfo, resource: string): number {
  if (resource === 'cpu') return info.scoredCpu + spec.incomingCpu;
  if (resource === 'memory') return info.scoredMemory + spec.incomingMemory;
  return info.requested(resource) + amountOf(spec.requests, resource);
}

function configuredScore({ pod: { spec }, args }: Attempt): (info: NodeInfo) => number {
  const resources = scoredResources(args.fitResources ?? CPU_AND_MEMORY, spec);
  const shaped = args.fitStrategy === 'RequestedToCapacityRatio';
  const plain = args.fitStrategy === 'MostAllocated' ? mostAllocated : leastAllocated;
  return (info) => {
    let sum = 0;
    let weights = 0;
    for (const { name: resource, weight } of resources) {
      const allocatable = amountOf(info.node.allocatable, resource);
      if (allocatable === 0) continue;
      const used = usedWith(spec, info, resource);
      const score = shaped
        ? alongShape(args.fitShape ?? [], mostAllocated(used, allocatable))
        : plain(used, allocatable);
      if (shaped && score === 0) continue;
      sum += score * weight;
      weights += weight;
    }
    return weights === 0 ? 0 : (shaped ? Math.round : Math.floor)(sum / weights);
  };
}

class RoomScorer implements NodeScorer {
  readonly #attempt: Attempt;
  #configured: ((info: NodeInfo) => number) | undefined;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  write(nodes: readonly NodeInfo[], scores: Int32Array): boolean {
    const { fitStrategy = 'LeastAllocated', fitResources } = this.#attempt.args;
    const { incomingCpu, incomingMemory } = this.#attempt.pod.spec;
    // The default is nearly every node of nearly every attempt, so it is worked out from the node's own fields.
    const isDefault = fitStrategy === 'LeastAllocated' && !fitResources;
    for (let i = 0; i < nodes.length; i++) {
      const info = nodes[i]!;
      if (isDefault && info.allocatableCpu > 0 && info.allocatableMemory > 0) {
        const cpu = leastAllocated(info.scoredCpu + incomingCpu, info.allocatableCpu);
        scores[i] = (cpu + leastAllocated(info.scoredMemory + incomingMemory, info.allocatableMemory)) >> 1;
      } else scores[i] = (this.#configured ??= configuredScore(this.#attempt))(info);
    }
    return true;
  }
}

export const nodeResourcesFit: Plugin = {
  name,
  weight: 1,
  retryOn: ['podLeft', 'nodeRoom'],
  filter: (attempt) => new RoomFilter(attempt),
  score: (attempt) => new RoomScorer(attempt),
};
