import type { Cluster } from '../../cluster/cluster.ts';
import type { PodTest } from '../../cluster/counts/cohorts.ts';
import { DomainCounts } from '../../cluster/counts/domainCounts.ts';
import type { HeldTerm } from '../../cluster/counts/heldTerms.ts';
import type { Pod } from '../../cluster/pod.ts';
import { NAMESPACE_NAME, NO_LABELS, withLabels } from '../../kube/labels.ts';
import { memoized } from '../../kube/memoized.ts';
import type { AffinityTerm } from '../../kube/pod.ts';
import { selects } from '../../kube/selector.ts';

function covers(cluster: Cluster, term: AffinityTerm, home: string, namespace: string): boolean {
  const { namespaces, namespaceSelector } = term;
  if (namespaces.includes(namespace)) return true;
  if (!namespaceSelector) return namespaces.length === 0 && namespace === home;
  const labels = cluster.objects.get('Namespace', namespace)?.labels ?? NO_LABELS;
  return selects(namespaceSelector, withLabels(labels, [[NAMESPACE_NAME, namespace]]));
}

const idOf = memoized((term: AffinityTerm) =>
  JSON.stringify([term.selector?.id, term.namespaces, term.namespaceSelector?.id]),
);

/**
 * The pods that match all these terms of an incoming pod. A newer kube-scheduler also tries such a term's
 * namespace selector on no labels at all, so one made of `NotIn` and `DoesNotExist` covers every namespace.
 */
export function podsMatching(cluster: Cluster, { namespace: home }: Pod, terms: readonly AffinityTerm[]): PodTest {
  const { negatedNamespaceSelectorMatchesAll } = cluster.settings.behaviours;
  return {
    id: `affinity ${home} ${cluster.objects.epoch('Namespace')} ${terms.map(idOf).join()}`,
    expressions: terms[0]?.selector?.expressions ?? [],
    accepts: ({ namespace, labels }) =>
      terms.every(
        (term) =>
          selects(term.selector, labels) &&
          ((negatedNamespaceSelectorMatchesAll && selects(term.namespaceSelector, NO_LABELS)) ||
            covers(cluster, term, home, namespace)),
      ),
  };
}

/** The terms of bound pods that match this one, in no particular order. */
export const termsAimedAt = (cluster: Cluster, pod: Pod): HeldTerm[] =>
  cluster
    .index(DomainCounts)
    .termsSelecting(pod.labels)
    .filter((held) => covers(cluster, held.rule.term, held.namespace, pod.namespace));
