import { groupBy } from '../../kube/groupBy.ts';
import { ownerRefOf, refOf } from '../../kube/meta.ts';
import { sumsReplicas, type PodDisruptionBudget } from '../../kube/objects.ts';
import { selects } from '../../kube/selector.ts';
import type { WrittenPod } from '../../kube/pod.ts';
import { isCustom, type CustomWorkload } from '../../kube/workloads.ts';
import { derived, type ScenarioDraft, type Placed } from './draft.ts';
import { ownerOf } from './owners.ts';

/** A finished pod has no part in the run, but the budget still asks its Job for a scale. */
function keepFinishedJob(draft: ScenarioDraft, { object: pod, entry }: Placed<WrittenPod>): void {
  const known = draft.objects.get(ownerRefOf(pod) ?? '');
  const job = known?.object ?? derived(pod, 'finished', () => ownerOf(draft, [pod]));
  if (job?.kind === 'Job' && !job.leavesPods)
    draft.put(
      derived(job, 'leavesPods', () => ({ ...job, leavesPods: true })),
      known?.entry ?? entry,
    );
}

/** What a custom controller's scale says is known only from the budget's own status. */
function learnScale(
  draft: ScenarioDraft,
  { object: budget, entry }: Placed<PodDisruptionBudget>,
  pods: readonly WrittenPod[],
): void {
  const owners = [...new Set(pods.map(ownerRefOf))].flatMap((ref) => draft.objects.get(ref ?? '') ?? []);
  const custom = owners.find((placed): placed is Placed<CustomWorkload> => isCustom(placed.object));
  if (!custom || custom.object.unseenReplicas === null) return;
  const { object } = custom;
  const { reported } = budget;
  if (reported === null) {
    const message = `${refOf(budget)} has no status, so the ${object.kind} is taken to have a scale subresource that reports its ${object.replicas} pods.`;
    return draft.note(entry, 'assumed', message, 'spec');
  }
  // With an owner that is known to have no scale, a failure says nothing of this one.
  if (!owners.every((owner) => 'replicas' in owner.object)) return;
  const seen = owners.reduce((sum, owner) => sum + ('replicas' in owner.object ? owner.object.replicas : 0), 0);
  const unseenReplicas = reported === 'failed' || reported === 0 ? null : reported - seen;
  if (unseenReplicas !== 0)
    draft.put(
      derived(object, String(unseenReplicas), () => ({ ...object, unseenReplicas })),
      custom.entry,
    );
}

/** Gives a budget that sums replicas what it needs to know of its pods' controllers. */
export function settleBudgets(draft: ScenarioDraft): void {
  const budgets = draft.all('PodDisruptionBudget').filter(({ object }) => sumsReplicas(object));
  if (budgets.length === 0) return;
  const podsIn = groupBy(draft.all('Pod'), ({ object }) => object.namespace);
  const isUnusual = ({ object }: Placed<WrittenPod>) =>
    object.finished || isCustom(draft.objects.get(ownerRefOf(object) ?? '')?.object);
  for (const [namespace, pods] of podsIn) if (!pods.some(isUnusual)) podsIn.delete(namespace);
  for (const budget of budgets) {
    const { selector, namespace } = budget.object;
    const covered = podsIn.get(namespace)?.filter(({ object }) => selects(selector, object.labels)) ?? [];
    for (const pod of covered) if (pod.object.finished && pod.object.owner?.kind === 'Job') keepFinishedJob(draft, pod);
    learnScale(
      draft,
      budget,
      covered.map(({ object }) => object),
    );
  }
}
