import { controllerRefOf, type Pod } from '../../cluster/pod.ts';
import { labelsId } from '../../kube/labels.ts';
import { memoized } from '../../kube/memoized.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { amountOf, type Resources } from '../../kube/resources.ts';

/** Pods with the same controller, labels and spec, so that one can be tried for all. */
export type Bundle = readonly [Pod, ...Pod[]];

/** A quick test for the usual case: replicas come in a row, and share these very objects. */
const areReplicas = (a: Pod, b: Pod) =>
  a.owner !== null && a.owner === b.owner && a.spec === b.spec && a.labels === b.labels && a.namespace === b.namespace;

const idOf = memoized(labelsId);

export function bundlesOf(pods: readonly Pod[]): Bundle[] {
  const bundles: Bundle[] = [];
  const bySpec = new Map<PodSpec, Map<string, Pod[]>>();
  let latest: Pod[] = [];
  for (const pod of pods) {
    if (latest[0] && areReplicas(latest[0], pod)) {
      latest.push(pod);
      continue;
    }
    const alike = bySpec.get(pod.spec) ?? new Map<string, Pod[]>();
    bySpec.set(pod.spec, alike);
    const id = `${controllerRefOf(pod) ?? pod.key} ${idOf(pod.labels)}`;
    const known = alike.get(id);
    if (known) (latest = known).push(pod);
    else {
      const bundle: [Pod] = [pod];
      alike.set(id, (latest = bundle));
      bundles.push(bundle);
    }
  }
  return bundles;
}

/** By falling share of such a node's CPU and memory. */
export function largestFirst(bundles: readonly Bundle[], allocatable: Resources): Bundle[] {
  const share = ([{ spec }]: Bundle, resource: string) =>
    amountOf(spec.requests, resource) / (amountOf(allocatable, resource) || Infinity);
  return bundles
    .map((bundle) => ({ bundle, size: share(bundle, 'cpu') + share(bundle, 'memory') }))
    .sort((a, b) => b.size - a.size)
    .map(({ bundle }) => bundle);
}
