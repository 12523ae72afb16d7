import { budgetsOf, budgetStatus } from '../../cluster/budgets.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { controllerRefOf, countsAsDaemon, isMirror, type Pod } from '../../cluster/pod.ts';
import { SAFE_TO_EVICT } from '../../kube/labels.ts';
import { ownerRefOf } from '../../kube/meta.ts';
import type { PodDisruptionBudget } from '../../kube/objects.ts';
import { SECOND } from '../../kube/time.ts';
import type { AutoscalingContext } from '../context.ts';
import { SAFE_TO_EVICT_VOLUMES } from '../marks.ts';
import type { Block } from './verdict.ts';

const REPLICATING = ['ReplicaSet', 'StatefulSet', 'Job', 'ReplicationController'];
const LOOKED_UP = new Set<string | undefined>(['ReplicaSet', 'StatefulSet', 'Job', 'DaemonSet']);
const STUCK_AFTER = 30 * SECOND;

/** All that a pod is judged by. */
export type Rules = Pick<AutoscalingContext, 'cluster' | 'flags' | 'clock'>;

/** The disruptions that each budget still allows in one pass. */
export class RemainingBudgets {
  readonly #cluster: Cluster;
  readonly #allowed = new Map<PodDisruptionBudget, number>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  spentFor(pod: Pod): PodDisruptionBudget | undefined {
    return budgetsOf(this.#cluster, pod).find((budget) => this.#left(budget) < 1);
  }

  charge(pod: Pod): void {
    for (const budget of budgetsOf(this.#cluster, pod)) this.#allowed.set(budget, this.#left(budget) - 1);
  }

  #left(budget: PodDisruptionBudget): number {
    let left = this.#allowed.get(budget);
    if (left === undefined) this.#allowed.set(budget, (left = budgetStatus(this.#cluster, budget).allowed));
    return left;
  }
}

/** The API's deletion time already includes one grace period, and the autoscaler adds another. */
export const isStuckTerminating = ({ clock }: Rules, { deletedAt, spec }: Pod): boolean =>
  deletedAt !== null && clock.isAfter(deletedAt + 2 * spec.gracePeriod + STUCK_AFTER);

function controllerBlock({ cluster, flags }: Rules, pod: Pod): Block | null {
  const subject = controllerRefOf(pod);
  if (!subject || !LOOKED_UP.has(pod.owner?.kind)) return null;
  const controller = cluster.objects.find(subject);
  const tooFew = controller?.kind === 'ReplicaSet' && controller.replicas < flags['min-replica-count'];
  if (controller && !tooFew) return null;
  const reason = controller ? 'MinReplicasReached' : 'ControllerNotFound';
  return { pod: pod.key, reason, subject };
}

export function localVolumeOf({ spec, annotations }: Pick<Pod, 'spec' | 'annotations'>): string | undefined {
  if (spec.volumes.length === 0) return undefined;
  const safe = annotations.get(SAFE_TO_EVICT_VOLUMES)?.split(',') ?? [];
  return spec.volumes.find(
    (volume) =>
      (volume.type === 'hostPath' || (volume.type === 'emptyDir' && !volume.inMemory)) && !safe.includes(volume.name),
  )?.name;
}

function judge(context: Rules, pod: Pod, budgets: RemainingBudgets): Block | 'stays' | 'moves' | 'finishes' {
  const { cluster, flags, clock } = context;
  if (isMirror(pod) || isStuckTerminating(context, pod)) return 'stays';
  const controller = controllerBlock(context, pod);
  if (controller) return controller;
  if (countsAsDaemon(pod)) return 'stays';
  const safeToEvict = pod.annotations.get(SAFE_TO_EVICT);
  if (safeToEvict === 'true') return 'moves';
  if (safeToEvict === 'on-completion') return 'finishes';
  if (!pod.owner || (flags['skip-nodes-with-custom-controller-pods'] && !REPLICATING.includes(pod.owner.kind)))
    return { pod: pod.key, reason: 'NotReplicated', subject: ownerRefOf(pod) ?? undefined };
  if (flags['skip-nodes-with-system-pods'] && pod.namespace === 'kube-system' && budgetsOf(cluster, pod).length === 0) {
    const lapsesAt = pod.createdAt + flags['blocking-system-pod-distruption-timeout'];
    return clock.isAfter(lapsesAt) ? 'moves' : { pod: pod.key, reason: 'UnmovableKubeSystemPod', lapsesAt };
  }
  if (safeToEvict === 'false') return { pod: pod.key, reason: 'NotSafeToEvictAnnotation' };
  const volume = flags['skip-nodes-with-local-storage'] ? localVolumeOf(pod) : undefined;
  if (volume !== undefined) return { pod: pod.key, reason: 'LocalStorageRequested', subject: volume };
  const spent = budgets.spentFor(pod);
  return spent ? { pod: pod.key, reason: 'NotEnoughPdb', subject: spent.name } : 'moves';
}

export interface PodsToMove {
  /** The first pod that blocks. With one, the lists are incomplete. */
  readonly block: Block | null;
  readonly moving: readonly Pod[];
  readonly finishing: readonly Pod[];
}

export function podsToMove(context: Rules, pods: readonly Pod[], budgets: RemainingBudgets): PodsToMove {
  const moving: Pod[] = [];
  const finishing: Pod[] = [];
  for (const pod of pods) {
    const outcome = judge(context, pod, budgets);
    if (outcome === 'moves') moving.push(pod);
    else if (outcome === 'finishes') finishing.push(pod);
    else if (outcome !== 'stays') return { block: outcome, moving, finishing };
  }
  return { block: null, moving, finishing };
}
