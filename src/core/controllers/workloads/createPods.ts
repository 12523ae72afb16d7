import { admit, claimRefusal } from '../../cluster/admission.ts';
import { nextRelease, podOverQuota } from '../../cluster/admission/quotas.ts';
import { podError, type AdmissionRefusal } from '../../cluster/admission/step.ts';
import { changedPod, newPod, type Pod, type PodOrigin } from '../../cluster/pod.ts';
import { deletePod } from '../../cluster/podOperations.ts';
import { memoized } from '../../kube/memoized.ts';
import { refOf, type Meta, type Owner } from '../../kube/meta.ts';
import type { PodSpec, PodTemplate } from '../../kube/pod.ts';
import type { ClaimSpec } from '../../kube/storage.ts';
import type { Workload } from '../../kube/workloads.ts';
import { kubeletRefusal } from '../nodes/kubeletAdmission.ts';
import { wakeControllerAt, type ControllerContext } from '../context.ts';
import type { CreationRefusal } from '../state.ts';
import { createClaim } from '../storage/claims.ts';

export const controllerOf = ({ kind }: Workload): string => `${kind.toLowerCase()}-controller`;

/** Tells of a refusal once, however often the controller tries again. */
function refuse(context: ControllerContext, owner: Workload, refusal: CreationRefusal): void {
  const { cluster, state } = context;
  const { message, node, charge } = refusal;
  const ref = refOf(owner);
  if (state.refusals.get(ref)?.message !== message)
    cluster.event(node === null ? controllerOf(owner) : 'kubelet', 'FailedCreate', ref, message);
  state.refusals.set(ref, refusal);
  if (charge) wakeControllerAt(context, nextRelease(cluster, owner.namespace), owner);
}

/** `error` is the API server's. `pod` is the name, for a controller that chooses it. */
export function refuseCreation(
  context: ControllerContext,
  owner: Workload,
  pod: string | undefined,
  error: string,
  { by, charge }: Partial<AdmissionRefusal> = {},
): void {
  const message =
    owner.kind === 'StatefulSet'
      ? `create Pod ${pod} in StatefulSet ${owner.name} failed error: ${error}`
      : `Error creating: ${error}`;
  refuse(context, owner, { message, node: null, by, charge });
}

const refusePod = (context: ControllerContext, owner: Workload, name: string | undefined, refusal: AdmissionRefusal) =>
  refuseCreation(context, owner, name, podError(name ?? `${owner.name}-`, refusal), refusal);

/** Makes a claim that the pod needs, unless it is there. Returns false, with the refusal on record, if it cannot. */
export function ensureClaim(
  context: ControllerContext,
  owner: Workload,
  pod: string,
  meta: Pick<Meta, 'name' | 'labels' | 'owner'>,
  spec: ClaimSpec,
): boolean {
  const { cluster } = context;
  const { name } = meta;
  const { namespace } = owner;
  if (cluster.objects.get('PersistentVolumeClaim', name, namespace)) return true;
  const refusal = claimRefusal(cluster, { ...spec, namespace, name });
  if (refusal) {
    refuseCreation(context, owner, pod, `failed to create PVC ${name}: ${refusal.refusal}`, refusal);
    return false;
  }
  createClaim(cluster, { ...meta, namespace }, spec);
  const message = `create Claim ${name} Pod ${pod} in ${owner.kind} ${owner.name} success`;
  cluster.event(controllerOf(owner), 'SuccessfulCreate', refOf(owner), message);
  return true;
}

const asOwner = memoized(({ kind, name }: Workload): Owner => ({ kind, name }));

export type PodPlan = Pick<PodTemplate, 'labels' | 'annotations' | 'spec'> & { readonly revision: number };

/** A plan after admission, from which any number of pods can be made. */
export type AdmittedPlan = Omit<PodOrigin, 'name'>;

/** Null, with the refusal on record, when the API server would not take such a pod. `name` is a StatefulSet pod's. */
export function admitPlan(
  context: ControllerContext,
  owner: Workload,
  plan: PodPlan,
  name?: string,
): AdmittedPlan | null {
  const { labels, annotations, revision } = plan;
  const { namespace } = owner;
  const admission = admit(context.cluster, { namespace, labels, annotations, spec: plan.spec });
  if ('spec' in admission) {
    const { spec } = admission;
    const createdAt = context.cluster.now;
    return { namespace, labels, annotations, spec, owner: asOwner(owner), revision, createdAt };
  }
  refusePod(context, owner, name, admission);
  return null;
}

/** A pod that names its node skips the scheduler, so only that node's kubelet can turn it down. */
function isTurnedDown(context: ControllerContext, owner: Workload, spec: PodSpec): boolean {
  const refusal = spec.nodeName === null ? null : kubeletRefusal(context.cluster, spec, spec.nodeName);
  if (refusal) refuse(context, owner, { message: refusal, node: spec.nodeName });
  return refusal !== null;
}

/** Makes pods from one plan. What they share is worked out once, since a ReplicaSet may want thousands. */
function podMaker(context: ControllerContext, owner: Workload, admitted: AdmittedPlan): (name?: string) => Pod | null {
  const { cluster, state } = context;
  const { namespace, labels, annotations, spec, revision, createdAt } = admitted;
  const prefix = owner.kind === 'ReplicaSet' ? (owner.owner ?? owner).name : owner.name;
  const nextName = cluster.namer(`Pod/${namespace}`, `${prefix}-${revision}`, (taken) =>
    cluster.pods.has(`${namespace}/${taken}`),
  );
  const ref = refOf(owner);
  const source = controllerOf(owner);
  return (givenName) => {
    const excess = podOverQuota(cluster, namespace, spec);
    if (excess) refusePod(context, owner, givenName, excess);
    if (excess || isTurnedDown(context, owner, spec)) return null;
    const name = givenName ?? nextName();
    const pod = newPod(
      { namespace, name, labels, annotations, spec, owner: admitted.owner, revision, createdAt },
      cluster.nextSerial(),
    );
    cluster.addPod(
      spec.nodeName === null ? pod : changedPod(pod, { node: spec.nodeName, boundAt: createdAt, placedBy: 'text' }),
    );
    if (state.refusals.size > 0) state.refusals.delete(ref);
    const message =
      owner.kind === 'StatefulSet'
        ? `create Pod ${name} in StatefulSet ${owner.name} successful`
        : `Created pod: ${name}`;
    cluster.event(source, 'SuccessfulCreate', ref, message);
    return pod;
  };
}

/** Null when it is refused. Without `name` it is `PREFIX-REVISION-N`, after the Deployment if there is one. */
export const createPod = (
  context: ControllerContext,
  owner: Workload,
  admitted: AdmittedPlan,
  name?: string,
): Pod | null => podMaker(context, owner, admitted)(name);

export function createPods(context: ControllerContext, owner: Workload, plan: PodPlan, count: number): void {
  const admitted = admitPlan(context, owner, plan);
  const makePod = admitted && podMaker(context, owner, admitted);
  for (let made = 0; makePod && made < count; made++) if (!makePod()) return;
}

export function dismissPod({ cluster }: ControllerContext, owner: Workload, pod: Pod): void {
  deletePod(cluster, pod.key);
  const message =
    owner.kind === 'StatefulSet'
      ? `delete Pod ${pod.name} in StatefulSet ${owner.name} successful`
      : `Deleted pod: ${pod.name}`;
  cluster.event(controllerOf(owner), 'SuccessfulDelete', refOf(owner), message);
}
