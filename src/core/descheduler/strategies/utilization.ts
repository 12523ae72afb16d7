import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import type { Strategy, Thresholds } from '../../kube/descheduler.ts';
import { amountOf, sumResources, type Resources } from '../../kube/resources.ts';
import { tolerates } from '../../kube/taints.ts';
import type { Pass } from '../pass.ts';

type Low = Strategy<'LowNodeUtilization'>;
type High = Strategy<'HighNodeUtilization'>;

const allocatable = ({ node }: NodeInfo, name: string) => amountOf(node.allocatable, name);
const percentOf = (info: NodeInfo, name: string) =>
  allocatable(info, name) > 0 ? (info.requested(name) / allocatable(info, name)) * 100 : 0;
const isWithin = (info: NodeInfo, thresholds: Thresholds) =>
  [...thresholds].every(([name, most]) => percentOf(info, name) <= most);
const describe = (shares: Iterable<readonly [string, number]>) =>
  Array.from(shares, ([name, share]) => `${name} ${Number(share.toFixed(1))}%`).join(', ');
const describeUse = (info: NodeInfo, thresholds: Thresholds) =>
  describe(Array.from(thresholds.keys(), (name) => [name, percentOf(info, name)]));

/** CPU, memory and pods always count, with a threshold or without. */
const resourcesOf = ({ thresholds }: Low | High) => [...new Set(['cpu', 'memory', 'pods', ...thresholds.keys()])];
const requestOf = ({ spec }: Pod, name: string) => (name === 'pods' ? 1 : amountOf(spec.requests, name));

/** What a node can take before it passes `ceiling`; negative if it has. */
function headroomOf(info: NodeInfo, resources: readonly string[], ceiling: Thresholds): Map<string, number> {
  const most = (name: string) =>
    ceiling.has(name) ? Math.trunc(amountOf(ceiling, name) * 0.01 * allocatable(info, name)) : allocatable(info, name);
  return new Map(resources.map((name) => [name, most(name) - info.requested(name)]));
}

/** The real program adds millicores, bytes and pods together, so memory decides. */
const totalRequested = (info: NodeInfo, resources: readonly string[]) =>
  resources.reduce((sum, name) => sum + info.requested(name), 0);

interface Plan {
  /** In the order in which they are relieved. */
  readonly sources: readonly NodeInfo[];
  readonly destinations: readonly NodeInfo[];
  /** How full the destinations may get. */
  readonly ceiling: Thresholds;
  readonly why: (source: NodeInfo) => string;
  /** Whether a source has given enough, from its headroom and the number of pods that it has lost. */
  readonly isRelieved: (headroom: Resources, evicted: number) => boolean;
  readonly mayMove: (pod: Pod) => boolean;
}

/** Evicts from the sources for as long as the destinations together have room. No single pod is tried on any node. */
function relieve(
  pass: Pass,
  strategy: Low | High,
  { sources, destinations, ceiling, why, isRelieved, mayMove }: Plan,
): void {
  const resources = resourcesOf(strategy);
  const room = sumResources(destinations.map((info) => headroomOf(info, resources, ceiling)));
  const toleratesADestination = ({ spec }: Pod) =>
    destinations.some(({ node }) => node.taints.every((taint) => tolerates(spec.tolerations, taint)));
  for (const source of sources) {
    const headroom = headroomOf(source, resources, ceiling);
    let evicted = 0;
    for (const pod of pass.leastImportantFirst(source.pods.filter(mayMove))) {
      if (isRelieved(headroom, evicted)) break;
      const violation = { pod, why: why(source) };
      const spent = resources.find((name) => amountOf(room, name) <= 0);
      if (spent) pass.observer?.judged(violation, `the nodes that should take it have no ${spent} left to give`);
      else if (!toleratesADestination(pod))
        pass.observer?.judged(violation, 'it does not tolerate the taints of the nodes that should take it');
      else if (pass.evict(strategy, violation)) {
        evicted++;
        for (const name of resources) {
          room.set(name, amountOf(room, name) - requestOf(pod, name));
          headroom.set(name, amountOf(headroom, name) + requestOf(pod, name));
        }
      }
    }
  }
}

/** Tells the observer what there is to work with, and returns whether it is enough. */
function hasWork(pass: Pass, strategy: Low | High, under: readonly NodeInfo[], low: Thresholds): boolean {
  const { numberOfNodes } = strategy;
  const tooFew =
    under.length > 0 && under.length <= numberOfNodes
      ? ` It acts only with more than numberOfNodes, ${numberOfNodes}.`
      : '';
  pass.observer?.found(
    `Underutilized, at or below ${describe(low)}: ${under.length} of ${pass.nodes.length} nodes.${tooFew}`,
  );
  for (const info of pass.observer ? pass.nodes : [])
    pass.observer?.found(`${info.name} is at ${describeUse(info, low)}.`, ({ node }) => node === info.name);
  return under.length > numberOfNodes && under.length < pass.nodes.length;
}

function aroundTheMean({ nodes }: Pass, deviations: Thresholds, sign: 1 | -1): Thresholds {
  const mean = (name: string) => nodes.reduce((sum, info) => sum + percentOf(info, name), 0) / nodes.length;
  return new Map(Array.from(deviations, ([name, by]) => [name, Math.max(0, Math.min(100, mean(name) + sign * by))]));
}

/** Moves pods from overutilized nodes, in the hope that they land on underutilized ones. */
export function lowNodeUtilization(pass: Pass, strategy: Low): void {
  const { thresholds, targetThresholds, useDeviationThresholds: relative } = strategy;
  const low = relative ? aroundTheMean(pass, thresholds, -1) : thresholds;
  const ceiling = relative ? aroundTheMean(pass, targetThresholds, 1) : targetThresholds;
  const destinations = pass.nodes.filter((info) => !info.node.unschedulable && isWithin(info, low));
  const resources = resourcesOf(strategy);
  const sources = pass.nodes
    .filter((info) => !isWithin(info, ceiling))
    .sort((a, b) => totalRequested(b, resources) - totalRequested(a, resources));
  pass.observer?.found(`Overutilized, above ${describe(ceiling)}: ${sources.length} of ${pass.nodes.length} nodes.`);
  if (!hasWork(pass, strategy, destinations, low)) return;
  relieve(pass, strategy, {
    sources,
    destinations,
    ceiling,
    why: (info) =>
      `${info.name} is at ${describeUse(info, ceiling)}, above ${describe(ceiling)}, while other nodes are underutilized`,
    isRelieved: (headroom, evicted) =>
      evicted >= strategy.mostPerNode || [...headroom.values()].every((left) => left >= 0),
    mayMove: () => true,
  });
}

/** Empties underutilized nodes, in the hope that the scheduler packs their pods and an autoscaler removes them. */
export function highNodeUtilization(pass: Pass, strategy: High): void {
  const { thresholds } = strategy;
  const resources = resourcesOf(strategy);
  const sources = pass.nodes
    .filter((info) => isWithin(info, thresholds))
    .sort((a, b) => totalRequested(a, resources) - totalRequested(b, resources));
  if (!hasWork(pass, strategy, sources, thresholds)) return;
  relieve(pass, strategy, {
    sources,
    destinations: pass.nodes.filter((info) => !info.node.unschedulable && !isWithin(info, thresholds)),
    ceiling: new Map(),
    why: (info) =>
      `${info.name} is at ${describeUse(info, thresholds)}, at or below ${describe(thresholds)}, and is to be emptied`,
    isRelieved: () => false,
    mayMove: ({ spec }) =>
      !strategy.onlyThresholdingResources || [...thresholds.keys()].some((name) => spec.requests.has(name)),
  });
}
