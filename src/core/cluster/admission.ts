import { scoredWithoutSidecars } from '../kube/containers.ts';
import type { PodSpec } from '../kube/pod.ts';
import type { ClaimSpec } from '../kube/storage.ts';
import { mergeAffinityLabelKeys, mergeSpreadLabelKeys, withSpreadLabelKeys } from './admission/labelKeys.ts';
import { applyLimitRanges, claimOutOfRange } from './admission/limitRanges.ts';
import { dropPodLevelResources } from './admission/podLevelResources.ts';
import { setPriority } from './admission/priority.ts';
import { claimOverQuota } from './admission/quotas.ts';
import { applyRuntimeClass } from './admission/runtimeClass.ts';
import { injectSidecar } from './admission/sidecar.ts';
import { amended, type AdmissionStep, type PodRequest, type AdmissionRefusal } from './admission/step.ts';
import { addDefaultTolerations } from './admission/tolerations.ts';
import type { Cluster } from './cluster.ts';

export type Admission = { readonly spec: PodSpec } | AdmissionRefusal;

/** In the API server's order. A step that depends on a setting reads it from the cluster. */
const STEPS: readonly AdmissionStep[] = [
  dropPodLevelResources,
  setPriority,
  addDefaultTolerations,
  applyRuntimeClass,
  injectSidecar,
  applyLimitRanges,
  mergeAffinityLabelKeys,
  mergeSpreadLabelKeys,
];

const asScored = ({ settings }: Cluster, spec: PodSpec): PodSpec =>
  settings.behaviours.scoresSidecars || spec.containers.every(({ role }) => role !== 'sidecar')
    ? spec
    : amended(spec, scoredWithoutSidecars(spec));

/** What the API server does to a new pod. Equal inputs give the very same spec, so pods can share it. */
export function admit(cluster: Cluster, request: PodRequest): Admission {
  let { spec } = request;
  for (const step of STEPS) {
    const result = step(spec, request, cluster);
    if ('refusal' in result) return result;
    spec = result;
  }
  return { spec: asScored(cluster, spec) };
}

/** A pod from a live cluster is admitted already, and lacks only what the scheduler itself works out. */
export const admitLive = (cluster: Cluster, { spec, labels }: PodRequest): Admission => ({
  spec: asScored(cluster, withSpreadLabelKeys(spec, labels)),
});

/** The API server's error for a new claim, or null. */
export function claimRefusal(
  cluster: Cluster,
  claim: ClaimSpec & { namespace: string; name: string },
): AdmissionRefusal | null {
  const { namespace, name, bytes } = claim;
  const found = claimOutOfRange(cluster, namespace, bytes) ?? claimOverQuota(cluster, namespace, claim);
  return found && { ...found, refusal: `persistentvolumeclaims "${name}" is forbidden: ${found.refusal}` };
}
