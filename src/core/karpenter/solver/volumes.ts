import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { storageClassOf, volumeOf } from '../../cluster/volumes.ts';
import { HOSTNAME } from '../../kube/labels.ts';
import { claimNamesOf } from '../../kube/pod.ts';
import type { NodeSelectorTerm } from '../../kube/selector.ts';
import {
  intersects,
  narrowed,
  NO_REQUIREMENTS,
  requirementsOf,
  type Requirements,
} from '../requirements/requirements.ts';

export const ANYWHERE: readonly Requirements[] = [NO_REQUIREMENTS];

/** Null for a claim that Karpenter cannot plan for. */
function reachOf(cluster: Cluster, namespace: string, name: string): readonly NodeSelectorTerm[] | null {
  const claim = cluster.objects.get('PersistentVolumeClaim', name, namespace);
  if (!claim) return null;
  if (claim.volumeName === null) {
    const storageClass = storageClassOf(cluster, claim);
    return storageClass?.bindingMode === 'WaitForFirstConsumer' ? storageClass.allowedTopologies : null;
  }
  const volume = volumeOf(cluster, claim);
  if (!volume) return null;
  // No new node could have a local disk's hostname, so Karpenter leaves that part out.
  return (volume.nodeAffinity ?? []).map((term) =>
    volume.local ? { ...term, expressions: term.expressions.filter(({ key }) => key !== HOSTNAME) } : term,
  );
}

export const unusableClaim = (cluster: Cluster, pod: Pod): string | undefined =>
  claimNamesOf(pod).find((name) => reachOf(cluster, pod.namespace, name) === null);

/** Where all the pod's volumes can be reached: any one of the results will do. */
export function volumeChoices(cluster: Cluster, pod: Pod): readonly Requirements[] {
  let choices = ANYWHERE;
  if (pod.spec.volumes.length === 0) return choices;
  for (const name of claimNamesOf(pod)) {
    const terms = (reachOf(cluster, pod.namespace, name) ?? []).map(({ expressions }) => requirementsOf(expressions));
    const [first] = terms;
    if (!first) continue;
    const possible = choices.flatMap((held) =>
      terms.filter((term) => intersects(held, term)).map((term) => narrowed(held, term)),
    );
    choices = possible.length > 0 ? possible : choices.slice(0, 1).map((held) => narrowed(held, first));
  }
  return choices;
}
