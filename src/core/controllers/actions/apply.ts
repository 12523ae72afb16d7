import { admit, claimRefusal } from '../../cluster/admission.ts';
import { podError } from '../../cluster/admission/step.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { addWrittenPod } from '../../cluster/podOperations.ts';
import { NODE_GROUP, NODE_POOL, withLabels } from '../../kube/labels.ts';
import { inPlaceOf } from '../../kube/members.ts';
import { ownerRefOf, refOf } from '../../kube/meta.ts';
import type { Node } from '../../kube/node.ts';
import type { KubeObject, StoredObject } from '../../kube/objects.ts';
import { specText, type WrittenPod } from '../../kube/pod.ts';
import { selects } from '../../kube/selector.ts';
import { DELETION_CANDIDATE, NOT_READY, REMOVAL_TAINTS, UNREACHABLE } from '../../kube/taints.ts';
import { isCustom } from '../../kube/workloads.ts';
import type { ControllerContext } from '../context.ts';
import { RELEASED } from '../storage/claims.ts';
import { revise } from '../workloads/revisions.ts';
import { removeObject } from './remove.ts';
import { keepingRestart } from './restart.ts';

const AUTOSCALER_TAINTS = [...REMOVAL_TAINTS, DELETION_CANDIDATE];

/** What other programs and earlier events have done to a node outlasts a new manifest for it. */
function applyNode({ cluster, state }: ControllerContext, node: Node): void {
  const { name, annotations, allocatable, capacity, condition } = node;
  const { now } = cluster;
  const before = cluster.node(name)?.node;
  const silentSince = node.silentSince === null ? null : now;
  if (!before) {
    cluster.addNode({ ...node, createdAt: now, conditionSince: now, silentSince });
    return;
  }
  const keptKeys = [...AUTOSCALER_TAINTS, ...(state.down.has(name) ? [UNREACHABLE, NOT_READY] : [])];
  const kept = before.taints.filter(({ key }) => keptKeys.includes(key) && !node.taints.some((own) => own.key === key));
  const membership = [...before.labels].filter(([key]) => key === NODE_GROUP || key === NODE_POOL);
  cluster.updateNode(name, {
    labels: withLabels(new Map(membership), node.labels),
    annotations,
    allocatable,
    capacity,
    pressures: node.pressures,
    taints: [...node.taints, ...kept],
    unschedulable: node.unschedulable || state.cordoned.has(name),
    ...(!state.silenced.has(name) && condition !== before.condition && { condition, conditionSince: now, silentSince }),
  });
}

/** A controller lets go of a pod that its selector no longer matches. */
function relabelOwned(cluster: Cluster, pod: Pod, written: WrittenPod): void {
  const labels = withLabels(pod.labels, written.labels);
  const owner = cluster.objects.find(ownerRefOf(pod) ?? '');
  const released = owner && 'minReady' in owner && !selects(owner.selector, labels);
  const annotations = withLabels(pod.annotations, written.annotations);
  cluster.updatePod(pod.key, { labels, annotations, owner: released ? null : pod.owner });
}

/** Only a pod's labels and annotations can change. A bare pod with another spec is made anew. */
function applyPod({ cluster }: ControllerContext, written: WrittenPod): string | null {
  const { labels, annotations, name } = written;
  const pod = cluster.pods.get(`${written.namespace}/${name}`);
  const admission = written.live ? written : admit(cluster, written);
  if ('refusal' in admission) return `${podError(name, admission)}.`;
  const alike = pod?.deletedAt === null && (written.node ?? pod.node) === pod.node;
  if (alike && pod.owner) relabelOwned(cluster, pod, written);
  else if (alike && specText(pod.spec) === specText(admission.spec))
    cluster.updatePod(pod.key, { labels, annotations });
  else {
    if (pod) cluster.removePod(pod.key);
    const error = addWrittenPod(cluster, {
      ...written,
      createdAt: 0,
      startedAt: null,
      readySince: null,
      deletedAt: null,
    });
    if (error) return `${error}.`;
  }
  return null;
}

/** `before` is of the same kind. */
function replace(context: ControllerContext, before: StoredObject, applied: StoredObject): string | null {
  const { objects, now } = context.cluster;
  const after = { ...applied, createdAt: before.createdAt, owner: applied.owner ?? before.owner };
  if ('minReady' in before && 'minReady' in after) {
    if (before.selector.id !== after.selector.id)
      return `the selector of ${refOf(before)} cannot be changed: field is immutable.`;
    const template = keepingRestart(after.template, before.template);
    const revised = before.kind === 'StatefulSet' || before.kind === 'DaemonSet';
    if (revised && (after.kind === 'StatefulSet' || after.kind === 'DaemonSet'))
      revise(context, before, { ...after, template });
    else objects.put({ ...after, template });
  } else if (isCustom(before) && isCustom(after)) {
    const changed = before.template.fingerprint !== after.template.fingerprint;
    objects.put({ ...after, members: inPlaceOf(before, after), revision: before.revision + Number(changed) });
  } else if (
    before.kind === 'Job' &&
    after.kind === 'Job' &&
    before.template.fingerprint !== after.template.fingerprint
  ) {
    removeObject(context, before);
    objects.put({ ...after, createdAt: now });
  } else if (before.kind === 'PersistentVolumeClaim' && after.kind === before.kind)
    objects.put({ ...after, volumeName: before.volumeName ?? after.volumeName });
  else if (before.kind === 'PersistentVolume' && after.kind === before.kind && !before.claim?.endsWith(RELEASED))
    objects.put({ ...after, claim: before.claim ?? after.claim });
  else if (before.kind === 'ResourceQuota' && after.kind === before.kind)
    objects.put({ ...after, usedElsewhere: before.usedElsewhere });
  else objects.put(after);
  return null;
}

/** A manifest that leaves `replicas` to an autoscaler does not reset them. */
export function keepingScale({ cluster: { objects } }: ControllerContext, object: KubeObject): KubeObject {
  const ref = refOf(object);
  const before = objects.find(ref);
  const isScaled = objects.all('HorizontalPodAutoscaler').some(({ target }) => target === ref);
  return isScaled && before && 'replicas' in before && 'replicas' in object
    ? { ...object, replicas: before.replicas }
    : object;
}

export function apply(context: ControllerContext, object: KubeObject): string | null {
  const { cluster } = context;
  const before = cluster.objects.find(refOf(object));
  let refusal: string | null = null;
  if (object.kind === 'Node') applyNode(context, object);
  else if (object.kind === 'Pod') refusal = applyPod(context, object);
  else if (before) refusal = replace(context, before, object);
  else {
    refusal = object.kind === 'PersistentVolumeClaim' ? (claimRefusal(cluster, object)?.refusal ?? null) : null;
    if (refusal === null) cluster.objects.put({ ...object, createdAt: cluster.now });
  }
  if (refusal === null) cluster.event('skewlab', 'Applied', refOf(object), `Applied ${object.kind} ${object.name}`);
  return refusal;
}
