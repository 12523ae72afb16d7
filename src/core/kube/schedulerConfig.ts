import type { Meta } from './meta.ts';
import type { PodSpec, SpreadConstraint } from './pod.ts';
import type { Millis } from './time.ts';

export interface PluginSet {
  readonly enabled: readonly { readonly name: string; readonly weight: number | null }[];
  /** Names, or `*`. */
  readonly disabled: readonly string[];
}

export interface ResourceWeight {
  readonly name: string;
  readonly weight: number;
}

/** A profile as written. What is left out is undefined, and takes kube-scheduler's default. */
export interface ProfileConfig {
  readonly schedulerName: string;
  readonly percentageOfNodesToScore?: number;
  /** By extension point: `multiPoint`, `filter`, `score`, `postFilter`, ... */
  readonly plugins: ReadonlyMap<string, PluginSet>;
  readonly fitStrategy?: 'LeastAllocated' | 'MostAllocated' | 'RequestedToCapacityRatio';
  readonly fitResources?: readonly ResourceWeight[];
  readonly fitShape?: readonly { readonly utilization: number; readonly score: number }[];
  readonly ignoredResources?: readonly string[];
  readonly ignoredResourceGroups?: readonly string[];
  readonly balancedResources?: readonly ResourceWeight[];
  /** Set under `defaultingType: List`. */
  readonly defaultConstraints?: readonly SpreadConstraint[];
  readonly hardPodAffinityWeight?: number;
  readonly ignorePreferredTermsOfExistingPods?: boolean;
  readonly addedAffinity?: Pick<PodSpec, 'requiredNodeAffinity' | 'preferredNodeAffinity'>;
}

/** Its name is always `default`. */
export interface SchedulerConfig extends Meta {
  readonly kind: 'KubeSchedulerConfiguration';
  readonly percentageOfNodesToScore?: number;
  readonly podInitialBackoff?: Millis;
  readonly podMaxBackoff?: Millis;
  readonly profiles: readonly ProfileConfig[];
}
