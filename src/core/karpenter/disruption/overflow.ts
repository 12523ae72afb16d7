import { NO_RESOURCES, requestsOf } from '../../kube/resources.ts';
import type { NodeLoad } from '../solver/load.ts';
import type { StateNode } from '../solver/stateNode.ts';
import type { Snapshot } from '../solver/snapshot.ts';
import type { Candidate } from './candidates.ts';

const timesItFits = (size: number, room: number) => (size > 0 ? Math.floor(room / size) : Infinity);

/** The last answer for each snapshot, as most of its nodes have the same smallest pod. */
const roomy = new WeakMap<Snapshot, { cpu: number; memory: number; stateNodes: readonly StateNode[] }>();

function stateNodesWithRoom(snapshot: Snapshot, cpu: number, memory: number): readonly StateNode[] {
  const known = roomy.get(snapshot);
  if (known?.cpu === cpu && known.memory === memory) return known.stateNodes;
  const stateNodes = snapshot.stateNodes.filter(({ free }) => free.cpu >= cpu && free.memory >= memory);
  roomy.set(snapshot, { cpu, memory, stateNodes });
  return stateNodes;
}

/**
 * The least that new claims would have to hold if the candidates went, or null if there may be no need for one.
 * It takes every pod to be as small as the smallest, and free to go anywhere.
 */
export function leastOverflow(snapshot: Snapshot, candidates: readonly Candidate[]): NodeLoad | null {
  let pods = 0;
  let cpu = Infinity;
  let memory = Infinity;
  for (const candidate of candidates) {
    for (const pod of candidate.pods) {
      const load = requestsOf(pod.spec.requests);
      pods++;
      cpu = Math.min(cpu, load.cpu);
      memory = Math.min(memory, load.memory);
    }
  }
  for (const { name, free } of stateNodesWithRoom(snapshot, cpu, memory)) {
    if (pods <= 0) break;
    if (candidates.some((candidate) => candidate.name === name)) continue;
    pods -= Math.min(free.pods, timesItFits(cpu, free.cpu), timesItFits(memory, free.memory));
  }
  return pods > 0 ? { cpu: pods * cpu, memory: pods * memory, pods, other: NO_RESOURCES } : null;
}
