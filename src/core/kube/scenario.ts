import type { CapacityType, NodeGroup } from './capacity.ts';
import type { CloudName, OwnPrice } from './cloud.ts';
import type { Expectation } from './expectation.ts';
import {
  DESCHEDULER_FLAGS,
  type DeschedulerFlags,
  AUTOSCALER_FLAGS,
  defaultsOf,
  CONTROLLER_FLAGS,
  KARPENTER_FLAGS,
} from './flags.ts';
import type { AutoscalerFlags, ControllerFlags, KarpenterFlags } from './flags.ts';
import type { Lesson } from './lesson.ts';
import type { Load } from './load.ts';
import type { IntOrPercent, Ref } from './meta.ts';
import type { KubeObject } from './objects.ts';
import type { Selector } from './selector.ts';
import { HOUR, SECOND, type Millis } from './time.ts';
import { DEFAULT_VERSION, versionSettings, type Behaviours, type KubernetesVersion } from './versions.ts';

export interface Settings {
  readonly seed: number;
  readonly duration: Millis;
  /** The date at time 0, in milliseconds since 1970. */
  readonly startTime: number;
  readonly zones: readonly string[];
  readonly kubernetesVersion: KubernetesVersion;
  readonly behaviours: Behaviours;
  /** Null for none, where pools launch from the teaching catalogue. */
  readonly cloud: CloudName | null;
  readonly prices: readonly OwnPrice[];
  readonly podStartup: Millis;
  readonly podShutdown: Millis;
  readonly podTiming: 'fixed' | 'probes';
  readonly load: readonly Load[];
  readonly metricsWindow: Millis;
  readonly controllerManager: ControllerFlags;
  readonly descheduler: DeschedulerFlags;
  readonly clusterAutoscaler: AutoscalerFlags;
  readonly backoffRule: 'current' | '2018';
  readonly karpenter: KarpenterFlags;
  readonly topologyRule: 'current' | '2023';
  readonly tidbScheduler: { readonly rule: 'current' | '2017'; readonly weight: number };
}

export const DEFAULT_SETTINGS: Settings = {
  seed: 1,
  duration: HOUR,
  startTime: 0,
  zones: [],
  cloud: null,
  prices: [],
  podStartup: 10 * SECOND,
  podShutdown: 5 * SECOND,
  podTiming: 'fixed',
  load: [],
  metricsWindow: 15 * SECOND,
  controllerManager: defaultsOf(CONTROLLER_FLAGS),
  descheduler: defaultsOf(DESCHEDULER_FLAGS),
  clusterAutoscaler: defaultsOf(AUTOSCALER_FLAGS),
  backoffRule: 'current',
  karpenter: defaultsOf(KARPENTER_FLAGS),
  topologyRule: 'current',
  tidbScheduler: { rule: 'current', weight: 10 },
  ...versionSettings(DEFAULT_VERSION),
};

export const FAULT_KINDS = ['stockout', 'quota', 'apiError', 'neverRegisters'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

export interface CloudFault {
  readonly kind: FaultKind;
  readonly nodeGroup?: string;
  readonly zone?: string;
  readonly instanceType?: string;
  readonly capacityType?: CapacityType;
  /** `NEVER` when it does not end. */
  readonly lasts: Millis;
}

/** What is left out takes the cloud's default. A retirement has no surge. */
export interface NodeReplacement {
  readonly type: 'replaceNodes' | 'retireNodes';
  readonly nodeGroup: string;
  readonly maxSurge?: IntOrPercent;
  readonly maxUnavailable?: IntOrPercent;
  readonly drainTimeout?: Millis;
  readonly onTimeout?: 'stop' | 'force' | 'skip';
}

/** References are complete here: a namespace that the text leaves out is `default`. A pod is `namespace/name`. */
export type Action =
  | { readonly type: 'scale'; readonly workload: Ref; readonly replicas: number }
  | { readonly type: 'restart'; readonly workload: Ref }
  | { readonly type: 'apply'; readonly object: KubeObject; readonly omitsReplicas?: true }
  | { readonly type: 'delete'; readonly object: Ref }
  | { readonly type: 'cordon' | 'uncordon' | 'drain' | 'interrupt'; readonly node: string }
  | { readonly type: 'cordon' | 'uncordon' | 'drain'; readonly selector: Selector }
  | NodeReplacement
  | { readonly type: 'movePod'; readonly pod: string; readonly node: string | null }
  | { readonly type: 'moveNode'; readonly node: string; readonly zone: string }
  | {
      readonly type: 'outage';
      readonly zone: string | null;
      readonly node: string | null;
      readonly lasts: Millis;
      readonly launches: FaultKind;
    }
  | { readonly type: 'cloudFault'; readonly fault: CloudFault };

export type ActionOf<Type extends Action['type']> = Action & { readonly type: Type };

export interface ScenarioEvent {
  readonly at: Millis;
  /** Its place in the written `events` list; -1 for a manifest that is applied over a live object. */
  readonly index: number;
  readonly action: Action;
}

export interface ReplicaRange {
  readonly min: number;
  readonly max: number;
}

export interface Scenario {
  readonly name: string;
  readonly title: string;
  readonly notes: string;
  readonly settings: Settings;
  /** By time, then as written. */
  readonly events: readonly ScenarioEvent[];
  readonly objects: readonly KubeObject[];
  readonly expectations: readonly Expectation[];
  readonly lesson: Lesson | null;
  /** The bounds that a HorizontalPodAutoscaler or ScaledObject sets, for each workload whose count no load decides. */
  readonly replicaRanges: ReadonlyMap<Ref, ReplicaRange>;
  /** Groups that a dump's autoscaler names, and that are left out because no node shows what they launch. */
  readonly unseenGroups: readonly Pick<NodeGroup, 'name' | 'minSize' | 'maxSize'>[];
}

/** Those of time 0, and then those that its events apply. */
export const allObjectsOf = ({ objects, events }: Pick<Scenario, 'objects' | 'events'>): KubeObject[] => [
  ...objects,
  ...events.flatMap(({ action }) => (action.type === 'apply' ? action.object : [])),
];
