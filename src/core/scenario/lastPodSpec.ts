import type { PodSpec } from '../kube/pod.ts';
import { isMapping, listAt, mappingAt, sameValue, type Written } from '../kube/written.ts';

/** The service account's token is one of these, under a name of each pod's own. None is simulated. */
const isProjected = (volume: unknown) =>
  isMapping(volume) && Object.keys(volume).every((key) => key === 'name' || key === 'projected');

const withoutMounts = (containers: unknown) =>
  Array.isArray(containers)
    ? containers.map((each: unknown) => (isMapping(each) ? { ...each, volumeMounts: null } : each))
    : containers;

/** A live pod's written spec, less what differs between replicas and has no part in a `PodSpec`. */
function sharedPart(pod: Written): Written {
  const spec = mappingAt(pod, ['spec']);
  return {
    ...spec,
    nodeName: null,
    volumes: Array.isArray(spec.volumes)
      ? listAt(spec, ['volumes']).filter((each) => !isProjected(each))
      : spec.volumes,
    containers: withoutMounts(spec.containers),
    initContainers: withoutMounts(spec.initContainers),
  };
}

/** A dump lists a workload's pods together, so most have the spec of the pod before, which need not be read again. */
export class LastPodSpec {
  #last: { readonly written: Written; readonly spec: PodSpec } | undefined;

  keep(pod: Written, spec: PodSpec): void {
    this.#last = { written: sharedPart(pod), spec };
  }

  sharedBy(pod: Written): PodSpec | undefined {
    return sameValue(this.#last?.written, sharedPart(pod)) ? this.#last?.spec : undefined;
  }
}
