import { isReady, type Pod } from '../../cluster/pod.ts';
import { withLabels } from '../../kube/labels.ts';
import { ownerRefOf, refOf, type Ref } from '../../kube/meta.ts';
import type { PodVolume } from '../../kube/pod.ts';
import type { StatefulSet } from '../../kube/workloads.ts';
import { touchController, wakeAt, type ControllerContext } from '../context.ts';
import type { Revisions } from '../state.ts';
import { deleteWhenUnused } from '../storage/claims.ts';
import { admitPlan, createPod, dismissPod, ensureClaim, refuseCreation } from './createPods.ts';
import { nextAvailable } from './podCounts.ts';
import { REVISION_HASH, revisionsOf } from './revisions.ts';
import { ordinalOf, planStatefulSet } from './statefulSetPlan.ts';

function ensureClaims(context: ControllerContext, set: StatefulSet, pod: string): boolean {
  const owner = set.deletesClaims.whenDeleted ? { kind: set.kind, name: set.name } : null;
  return set.claimTemplates.every(({ name, labels, spec }) =>
    ensureClaim(context, set, pod, { name: `${name}-${pod}`, labels, owner }, spec),
  );
}

function volumesOf({ claimTemplates }: StatefulSet, pod: string, written: readonly PodVolume[]): PodVolume[] {
  return [
    ...claimTemplates.map(({ name }): PodVolume => ({ type: 'claim', name, claimName: `${name}-${pod}` })),
    ...written.filter((volume) => !claimTemplates.some(({ name }) => name === volume.name)),
  ];
}

/** Returns whether it was made. A pod below the partition comes back as it was before the rollout. */
function createMember(context: ControllerContext, set: StatefulSet, revisions: Revisions, ordinal: number): boolean {
  const name = `${set.name}-${ordinal}`;
  if (context.cluster.pods.has(`${set.namespace}/${name}`)) {
    refuseCreation(context, set, name, `pods "${name}" already exists`);
    return false;
  }
  const heldBack = set.strategy === 'RollingUpdate' && ordinal - set.firstOrdinal < set.partition;
  const { template, revision, hash } = (heldBack && revisions.outgoing) || { ...revisions, template: set.template };
  const labels = withLabels(template.labels, [
    [REVISION_HASH, hash],
    ['statefulset.kubernetes.io/pod-name', name],
    ['apps.kubernetes.io/pod-index', String(ordinal)],
  ]);
  const admitted = ensureClaims(context, set, name) && admitPlan(context, set, { ...template, labels, revision }, name);
  if (!admitted) return false;
  const spec =
    set.claimTemplates.length > 0
      ? { ...admitted.spec, volumes: volumesOf(set, name, admitted.spec.volumes) }
      : admitted.spec;
  return createPod(context, set, { ...admitted, spec }, name) !== null;
}

function removeMember(context: ControllerContext, set: StatefulSet, pod: Pod): void {
  const place = (ordinalOf(set, pod) ?? 0) - set.firstOrdinal;
  if (set.deletesClaims.whenScaled && (place < 0 || place >= set.replicas))
    for (const { name } of set.claimTemplates)
      deleteWhenUnused(
        context,
        refOf({ kind: 'PersistentVolumeClaim', namespace: set.namespace, name: `${name}-${pod.name}` }),
      );
  dismissPod(context, set, pod);
}

export function syncStatefulSet(context: ControllerContext, ref: Ref): void {
  const { cluster, state } = context;
  const set = cluster.objects.find(ref);
  if (set?.kind !== 'StatefulSet') return;
  const revisions = revisionsOf(context, set);
  const { create, remove } = planStatefulSet(cluster, set, revisions.revision);
  if (create.length === 0) state.refusals.delete(ref);
  for (const ordinal of create) if (!createMember(context, set, revisions, ordinal)) break;
  for (const pod of remove) removeMember(context, set, pod);
  const pods = cluster.podsOwnedBy(ref);
  for (const pod of pods) if (pod.node === null) ensureClaims(context, set, pod.name);
  if (pods.length >= set.replicas && pods.every((pod) => pod.revision === revisions.revision && isReady(pod)))
    revisions.outgoing = null;
  wakeAt(context, nextAvailable(pods, set.minReady, cluster.now), 'StatefulSet', ref);
  touchController(context, ownerRefOf(set));
}
