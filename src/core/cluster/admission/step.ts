import { sumRequests, type Thousandths } from '../../kube/containers.ts';
import type { Labels } from '../../kube/labels.ts';
import type { Ref } from '../../kube/meta.ts';
import { specText, type PodSpec } from '../../kube/pod.ts';
import type { Cluster } from '../cluster.ts';

/** A pod that the API server is asked to create. */
export interface PodRequest {
  readonly namespace: string;
  readonly labels: Labels;
  readonly annotations: Labels;
  readonly spec: PodSpec;
}

export interface AdmissionRefusal {
  readonly refusal: string;
  /** The object whose rule it is. */
  readonly by?: Ref;
  /** What it would have added to that quota's use. */
  readonly charge?: Thousandths;
}

/** As the API server answers a request to create a pod of this name. */
export const podError = (name: string, { refusal }: AdmissionRefusal): string =>
  /^\[?spec\./.test(refusal) ? `Pod "${name}" is invalid: ${refusal}` : `pods "${name}" is forbidden: ${refusal}`;

/** Takes the spec as the steps before left it. Returns it, or what `amended` makes of it, or refuses the pod. */
export type AdmissionStep = (spec: PodSpec, request: PodRequest, cluster: Cluster) => PodSpec | AdmissionRefusal;

const amendments = new WeakMap<PodSpec, Map<string, PodSpec>>();

/**
 * The spec with these changes, and its requests summed again. Equal changes give the very same spec, so pods made
 * before and after a checkpoint share it. The result depends on the arguments alone, so runs can share the table.
 */
export function amended(spec: PodSpec, changes: Partial<PodSpec>): PodSpec {
  let known = amendments.get(spec);
  if (!known) amendments.set(spec, (known = new Map<string, PodSpec>()));
  const key = specText(changes);
  let result = known.get(key);
  if (!result) {
    result = { ...spec, ...changes };
    if (changes.containers || changes.overhead) Object.assign(result, sumRequests(result));
    known.set(key, result);
  }
  return result;
}
