import { amountFrom } from './quantity.ts';
import { NO_RESOURCES, sumResources, type Resources } from './resources.ts';

/** Amounts in thousandths, so that sums are rounded once, as Kubernetes does. */
export type Thousandths = ReadonlyMap<string, number>;

export const toResources = (sizes: Thousandths): Resources =>
  new Map(Array.from(sizes, ([name, size]) => [name, amountFrom(name, size)]));

export interface ResourceRequirements {
  readonly requests: Thousandths;
  readonly limits: Thousandths;
}

/** Its requests are already defaulted from its limits. */
export interface Container extends ResourceRequirements {
  readonly name: string;
  /** A sidecar is an init container that keeps running. */
  readonly role: 'app' | 'init' | 'sidecar';
}

export function newContainer(
  name: string,
  role: Container['role'],
  { requests, limits }: ResourceRequirements,
): Container {
  const complete = [...limits.keys()].every((resource) => requests.has(resource));
  return { name, role, requests: complete ? requests : new Map([...limits, ...requests]), limits };
}

/** What a pod's effective request is summed from. */
export interface PodResources {
  /** The app containers, then the init containers, each as written. */
  readonly containers: readonly Container[];
  /** `spec.resources`. */
  readonly podLevel: ResourceRequirements;
  readonly overhead: Thousandths;
}

export interface SummedRequests {
  /** The effective request, with init containers, sidecars and overhead. */
  readonly requests: Resources;
  /** For NodeResourcesFit's score, where a container with no request stands for 100m and 200Mi. */
  readonly scoredCpu: number;
  readonly scoredMemory: number;
  /** The same while the pod is being placed, when the score overlooks pod-level resources. */
  readonly incomingCpu: number;
  readonly incomingMemory: number;
}

const SCORED_WHEN_MISSING: Thousandths = new Map([
  ['cpu', 100],
  ['memory', 200 * 2 ** 20 * 1000],
]);

/** The most that the containers request, or are limited to, at any moment of the pod's life. */
export function peakOf(
  containers: readonly Container[],
  side: keyof ResourceRequirements,
  whenMissing: Thousandths = NO_RESOURCES,
): Thousandths {
  const sizesOf = (container: Container) =>
    whenMissing.size === 0 ? container[side] : new Map([...whenMissing, ...container[side]]);
  const peak = sumResources(containers.filter(({ role }) => role !== 'init').map(sizesOf));
  let sidecars: Thousandths = NO_RESOURCES;
  for (const container of containers) {
    if (container.role === 'app') continue;
    const running = sumResources([sidecars, sizesOf(container)]);
    if (container.role === 'sidecar') sidecars = running;
    for (const [name, size] of running) peak.set(name, Math.max(size, peak.get(name) ?? 0));
  }
  return peak;
}

/** What a bound pod counts for in the score of a scheduler that takes its sidecars for init containers. */
export function scoredWithoutSidecars({
  containers,
  overhead,
}: PodResources): Pick<SummedRequests, 'scoredCpu' | 'scoredMemory'> {
  const apps = containers.filter(({ role }) => role === 'app');
  const inits = containers.filter(({ role }) => role !== 'app');
  const stages = inits.map((init, index) => {
    const running = [...inits.slice(0, index).filter(({ role }) => role === 'sidecar'), init];
    return new Map([...SCORED_WHEN_MISSING, ...sumResources(running.map(({ requests }) => requests))]);
  });
  stages.push(new Map(peakOf(apps, 'requests', SCORED_WHEN_MISSING)));
  const most = (name: string) =>
    amountFrom(name, Math.max(...stages.map((stage) => stage.get(name) ?? 0)) + (overhead.get(name) ?? 0));
  return { scoredCpu: most('cpu'), scoredMemory: most('memory') };
}

/** A pod-level limit makes a pod-level request: the containers' own if they have one, and otherwise the limit. */
const podLevelRequests = ({ requests, limits }: ResourceRequirements, asked: Thousandths) => [
  ...Array.from(limits, ([name, limit]) => [name, asked.get(name) ?? limit] as const),
  ...requests,
];

/** The requests and limits of the pod as a whole, overhead aside. */
export function podTotals({ containers, podLevel }: PodResources): ResourceRequirements {
  const asked = peakOf(containers, 'requests');
  return {
    requests: new Map([...asked, ...podLevelRequests(podLevel, asked)]),
    limits: new Map([...peakOf(containers, 'limits'), ...podLevel.limits]),
  };
}

export function sumRequests({ containers, podLevel, overhead }: PodResources): SummedRequests {
  const asked = peakOf(containers, 'requests');
  const ofPod = podLevelRequests(podLevel, asked);
  const total = (ofContainers: Thousandths) =>
    toResources(sumResources([new Map([...ofContainers, ...ofPod]), overhead]));
  // With pod-level resources, a stand-in applies only to a resource that no container asks for.
  const hasPodLevel = podLevel.requests.size + podLevel.limits.size > 0;
  const withStandIns = peakOf(containers, 'requests', SCORED_WHEN_MISSING);
  const scored = total(hasPodLevel ? new Map([...withStandIns, ...asked]) : withStandIns);
  const incoming = toResources(sumResources([withStandIns, overhead]));
  return {
    requests: total(asked),
    scoredCpu: scored.get('cpu') ?? 0,
    scoredMemory: scored.get('memory') ?? 0,
    incomingCpu: incoming.get('cpu') ?? 0,
    incomingMemory: incoming.get('memory') ?? 0,
  };
}
