import { isMapping, mappingAt, type Written } from '../../kube/written.ts';

/** The service account's token is one of these, under a name of each pod's own. None is simulated. */
const isProjected = (volume: unknown) =>
  isMapping(volume) && Object.keys(volume).every((key) => key === 'name' || key === 'projected');

const withoutMounts = (containers: unknown) =>
  Array.isArray(containers)
    ? containers.map((each: unknown) => (isMapping(each) ? { ...each, volumeMounts: null } : each))
    : containers;

/** A live pod's written spec, less what differs between replicas and has no part in a `PodSpec`. */
export function replicaSpecOf(pod: Written): Written {
  const spec = mappingAt(pod, ['spec']);
  return {
    ...spec,
    nodeName: null,
    volumes: Array.isArray(spec.volumes) ? spec.volumes.filter((each) => !isProjected(each)) : spec.volumes,
    containers: withoutMounts(spec.containers),
    initContainers: withoutMounts(spec.initContainers),
  };
}
