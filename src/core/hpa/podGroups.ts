import { isReady, isTerminating, type Pod } from '../cluster/pod.ts';
import { crashes, type PodSpec } from '../kube/pod.ts';
import type { Settings } from '../kube/scenario.ts';
import { NEVER, type Millis } from '../kube/time.ts';

/**
 * How the controller takes a pod. `warming` is Ready, but for too short a time for its CPU sample to be trusted.
 * `unready` has never been Ready, and `missing` has been, but gives no sample now.
 */
export type SampleState = 'sampled' | 'warming' | 'unready' | 'missing' | 'terminating';

export interface PodGroup {
  readonly state: SampleState;
  readonly spec: PodSpec;
  /** The first of them, which an error names. */
  readonly name: string;
  count: number;
}

/** A workload's pods, in groups that count alike, so that a sync's work does not grow with the replicas. */
export interface PodGroups {
  readonly groups: readonly PodGroup[];
  /** Those that share the load. */
  readonly sharing: number;
  /** Those whose Ready condition is true, as it stays while a pod terminates. */
  readonly ready: number;
  /** Those that are not terminating: the workload's `status.replicas`. */
  readonly active: number;
  /** When the next pod stops warming. */
  readonly until: Millis;
}

function warmAt({ boundAt, readySince }: Pod, { metricsWindow, controllerManager }: Settings): Millis {
  const initialized = (boundAt ?? 0) + controllerManager['horizontal-pod-autoscaler-cpu-initialization-period'];
  return Math.min(initialized, (readySince ?? 0) + metricsWindow);
}

function stateOf(pod: Pod, settings: Settings, now: Millis): SampleState {
  if (isTerminating(pod)) return 'terminating';
  if (isReady(pod)) return warmAt(pod, settings) > now ? 'warming' : 'sampled';
  return pod.startedAt === null || crashes(pod) ? 'unready' : 'missing';
}

export function groupPods(pods: readonly Pod[], settings: Settings, now: Millis): PodGroups {
  const result = { groups: [] as PodGroup[], sharing: 0, ready: 0, active: 0, until: NEVER };
  for (const pod of pods) {
    const state = stateOf(pod, settings, now);
    const group = result.groups.find((each) => each.state === state && each.spec === pod.spec);
    if (group) group.count++;
    else result.groups.push({ state, spec: pod.spec, name: pod.name, count: 1 });
    if (isReady(pod)) result.sharing++;
    if (pod.readySince !== null) result.ready++;
    if (state !== 'terminating') result.active++;
    if (state === 'warming') result.until = Math.min(result.until, warmAt(pod, settings));
  }
  return result;
}
