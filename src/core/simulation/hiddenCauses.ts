import { expendableInTheWay } from '../autoscaler/explain/expendable.ts';
import { groupComparer, isNearMiss, type GroupComparison } from '../autoscaler/explain/similarity.ts';
import { workloadRefOf } from '../cluster/ownership.ts';
import { podRef } from '../cluster/pod.ts';
import { progressOf } from '../controllers/explain/progress.ts';
import { nodeOverhead } from '../karpenter/explain/daemonOverhead.ts';
import { describeDissimilarity } from '../kube/dissimilarity.ts';
import { groupBy } from '../kube/groupBy.ts';
import { parseRef, refOf, type Ref } from '../kube/meta.ts';
import { heldDrains, heldWorkloads } from './holdUps.ts';
import type { Simulation } from './simulation.ts';

/** The cause of a result that is right, but that the list of pods and nodes does not show. */
export interface HiddenCause {
  readonly object: Ref;
  readonly message: string;
}

const names = (refs: readonly Ref[]) => refs.map((ref) => parseRef(ref).name).join(', ');

/** While balancing is on, the groups that each group is nearly similar to, the nearest first. */
export function nearMisses({ cluster, cloud, actors: { autoscaler } }: Simulation): Map<string, GroupComparison[]> {
  if (!autoscaler || !cluster.settings.clusterAutoscaler['balance-similar-node-groups']) return new Map();
  const compare = groupComparer(cluster, cloud.provider, autoscaler.state);
  return new Map(cloud.provider.nodeGroups().map(({ id }) => [id, compare(id).filter(isNearMiss)]));
}

const dissimilarGroups = (simulation: Simulation): HiddenCause[] =>
  [...nearMisses(simulation)].flatMap(([id, misses]) =>
    misses.slice(0, 1).map(({ group, differences }) => ({
      object: `NodeGroup/${id}`,
      message: `It is not similar to ${group}, so they share no scale-up. ${differences.map(describeDissimilarity).join(' ')}`,
    })),
  );

function behindExpendable({ cluster, actors }: Simulation): HiddenCause[] {
  const cutoff = cluster.settings.clusterAutoscaler['expendable-pods-priority-cutoff'];
  const waiting = actors.autoscaler
    ? cluster.pendingPods().filter(({ spec }) => spec.preemptionPolicy === 'Never' || spec.priority < cutoff)
    : [];
  return [...groupBy(waiting, (pod) => workloadRefOf(cluster, pod))].flatMap(([object, [pod]]) => {
    const below = `below the expendable-pods-priority-cutoff of ${cutoff}`;
    if (pod.spec.priority < cutoff)
      return { object, message: `It gets no node, as its priority, ${pod.spec.priority}, is ${below}.` };
    const [first, ...others] = expendableInTheWay(cluster, pod);
    if (!first) return [];
    const pods = `${first.name}${others.length > 0 ? ` and ${others.length} more` : ''}`;
    return {
      object,
      message: `The autoscaler sees room for it on ${first.node}, because it leaves out ${pods}, whose priority, ${first.spec.priority}, is ${below}. But ${pod.name} never preempts.`,
    };
  });
}

function oversizedNodes({ cluster, actors: { karpenter } }: Simulation): HiddenCause[] {
  return cluster.nodes.flatMap((info) => {
    const overhead = karpenter && nodeOverhead(karpenter, info);
    if (!overhead?.cheaper) return [];
    const { type, price, needless } = overhead.cheaper;
    return {
      object: `Node/${info.name}`,
      message: `A ${type} at ${price} an hour would hold its pods. But Karpenter keeps room on every node of the pool for ${names(overhead.counted.map(({ ref }) => ref))}, though ${names(needless)} would not run on a ${type}.`,
    };
  });
}

function withdrawnTemplates({ cluster, controllers }: Simulation): HiddenCause[] {
  return cluster.objects.all('StatefulSet').flatMap((set) => {
    const progress = progressOf(controllers, refOf(set));
    if (progress?.type !== 'statefulSet' || progress.withdrawn === null) return [];
    const pod = names([podRef({ key: progress.withdrawn })]);
    return {
      object: refOf(set),
      message: `${pod} has a template that was withdrawn since. The StatefulSet waits for it to be Ready before it updates it, so it must be deleted.`,
    };
  });
}

export const hiddenCauses = (simulation: Simulation): HiddenCause[] =>
  [dissimilarGroups, behindExpendable, oversizedNodes, withdrawnTemplates, heldWorkloads, heldDrains].flatMap((find) =>
    find(simulation),
  );
