import { admit } from '../../cluster/admission.ts';
import { changedPod, newPod, type Pod, type PodOrigin } from '../../cluster/pod.ts';
import { deletePod } from '../../cluster/podOperations.ts';
import { refOf } from '../../kube/meta.ts';
import type { PodSpec, PodTemplate } from '../../kube/pod.ts';
import type { Workload } from '../../kube/workloads.ts';
import { kubeletRefusal } from '../nodes/kubeletAdmission.ts';
import type { Plane } from '../plane.ts';

export const controllerOf = ({ kind }: Workload): string => `${kind.toLowerCase()}-controller`;

/** Tells of a refusal once, however often the controller tries again. */
export function refuse({ cluster, state }: Plane, owner: Workload, message: string, node: string | null = null): void {
  const ref = refOf(owner);
  if (state.refusals.get(ref)?.message !== message)
    cluster.event(node === null ? controllerOf(owner) : 'kubelet', 'FailedCreate', ref, message);
  state.refusals.set(ref, { message, node });
}

export type PodPlan = Pick<PodTemplate, 'labels' | 'annotations' | 'spec'> & { readonly revision: number };

/** A plan after admission, from which any number of pods can be made. */
export type Mould = Omit<PodOrigin, 'name'>;

/** Null, with the refusal on record, when the API server would not take such a pod. `name` is a StatefulSet pod's. */
export function mouldOf(plane: Plane, owner: Workload, plan: PodPlan, name?: string): Mould | null {
  const { labels, annotations, revision } = plan;
  const admission = admit(plane.cluster, plan.spec, labels);
  if ('spec' in admission) {
    const { kind, namespace } = owner;
    const { spec } = admission;
    const createdAt = plane.cluster.now;
    return { namespace, labels, annotations, spec, owner: { kind, name: owner.name }, revision, createdAt };
  }
  const subject = name ?? `${owner.name}-`;
  const error = admission.refusal.startsWith('spec.')
    ? `Pod "${subject}" is invalid: ${admission.refusal}`
    : `pods "${subject}" is forbidden: ${admission.refusal}`;
  refuse(plane, owner, name ? statefulFailure(owner, name, error) : `Error creating: ${error}`);
  return null;
}

export const statefulFailure = (owner: Workload, pod: string, error: string): string =>
  `create Pod ${pod} in StatefulSet ${owner.name} failed error: ${error}`;

/** A pod that names its node skips the scheduler, so only that node's kubelet can turn it down. */
function isTurnedDown(plane: Plane, owner: Workload, spec: PodSpec): boolean {
  const refusal = spec.nodeName === null ? null : kubeletRefusal(plane.cluster, spec, spec.nodeName);
  if (refusal) refuse(plane, owner, refusal, spec.nodeName);
  return refusal !== null;
}

/** Makes pods from one mould. What they share is worked out once, since a ReplicaSet may want thousands. */
function podMaker(plane: Plane, owner: Workload, mould: Mould): (name?: string) => Pod | null {
  const { cluster, state } = plane;
  const { namespace, labels, annotations, spec, revision, createdAt } = mould;
  const prefix = owner.kind === 'ReplicaSet' ? (owner.owner ?? owner).name : owner.name;
  const nextName = cluster.namer(`Pod/${namespace}`, `${prefix}-${revision}`, (taken) =>
    cluster.pods.has(`${namespace}/${taken}`),
  );
  const ref = refOf(owner);
  const source = controllerOf(owner);
  return (givenName) => {
    if (isTurnedDown(plane, owner, spec)) return null;
    const name = givenName ?? nextName();
    const pod = newPod(
      { namespace, name, labels, annotations, spec, owner: mould.owner, revision, createdAt },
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
export const createPod = (plane: Plane, owner: Workload, mould: Mould, name?: string): Pod | null =>
  podMaker(plane, owner, mould)(name);

export function createPods(plane: Plane, owner: Workload, plan: PodPlan, count: number): void {
  const mould = mouldOf(plane, owner, plan);
  const makePod = mould && podMaker(plane, owner, mould);
  for (let made = 0; makePod && made < count; made++) if (!makePod()) return;
}

export function dismissPod({ cluster }: Plane, owner: Workload, pod: Pod): void {
  deletePod(cluster, pod.key);
  const message =
    owner.kind === 'StatefulSet'
      ? `delete Pod ${pod.name} in StatefulSet ${owner.name} successful`
      : `Deleted pod: ${pod.name}`;
  cluster.event(controllerOf(owner), 'SuccessfulDelete', refOf(owner), message);
}
