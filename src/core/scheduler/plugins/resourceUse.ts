import type { PodSpec } from '../../kube/pod.ts';
import { amountOf } from '../../kube/resources.ts';
import type { ResourceWeight } from '../../kube/schedulerConfig.ts';

export const CPU_AND_MEMORY: readonly ResourceWeight[] = [
  { name: 'cpu', weight: 1 },
  { name: 'memory', weight: 1 },
];

const ALWAYS_SCORED = new Set(['cpu', 'memory', 'ephemeral-storage']);

/** A resource such as a GPU plays no part in the score of a pod that asks for none. */
export const scoredResources = (resources: readonly ResourceWeight[], { requests }: PodSpec): ResourceWeight[] =>
  resources.filter(({ name }) => ALWAYS_SCORED.has(name) || amountOf(requests, name) > 0);
