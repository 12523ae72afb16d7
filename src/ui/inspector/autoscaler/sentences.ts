import type { Block } from '../../../core/autoscaler/scaleDown/verdict.ts';
import { formatClock } from '../../../core/kube/time.ts';

export const haltedSentence = ({ unready, total }: { unready: number; total: number }): string =>
  `The autoscaler has stopped, because ${unready} of ${total} nodes are not Ready.`;

const SAFE = 'the annotation cluster-autoscaler.kubernetes.io/safe-to-evict: "true"';

/** What is said of a blocking pod, after its name, and what would free the node. */
export function blockWords({ reason, subject, lapsesAt = 0 }: Block): { fault: string; remedy: string } {
  switch (reason) {
    case 'ControllerNotFound':
      return {
        fault: 'belongs to a controller that does not exist',
        remedy: `Add ${subject} to the scenario, or delete the pod.`,
      };
    case 'MinReplicasReached':
      return {
        fault: 'has fewer replicas than min-replica-count',
        remedy: 'Add replicas, or lower min-replica-count.',
      };
    case 'NotReplicated':
      return {
        fault: subject
          ? 'has a kind of controller that the autoscaler does not know'
          : 'has no controller to replace it',
        remedy: `Run it from a Deployment, or give it ${SAFE}.`,
      };
    case 'UnmovableKubeSystemPod':
      return {
        fault: 'is a kube-system pod with no disruption budget',
        remedy: `Give it a PodDisruptionBudget. Otherwise it blocks until it is old enough, at ${formatClock(lapsesAt)}.`,
      };
    case 'NotSafeToEvictAnnotation':
      return { fault: 'is marked as not safe to evict', remedy: 'Remove its safe-to-evict: "false" annotation.' };
    case 'LocalStorageRequested':
      return {
        fault: `keeps data on the node, in its volume ${subject}`,
        remedy: `If that data may be lost, give it ${SAFE}.`,
      };
    case 'NotEnoughPdb':
      return {
        fault: `is under the budget ${subject}, which has no disruption to spare`,
        remedy: 'Add a replica, or loosen the budget.',
      };
  }
}
