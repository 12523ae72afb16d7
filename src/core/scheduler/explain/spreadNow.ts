import { admit } from '../../cluster/admission.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { podsOfWorkload } from '../../cluster/ownership.ts';
import { newPod, type Pod } from '../../cluster/pod.ts';
import { ownerRefOf, type Ref } from '../../kube/meta.ts';
import { compareNames } from '../../kube/order.ts';
import { domainCountsOf, rulesOf } from './spreadTables.ts';

/** A pod of the workload's newest template, which is made up if there is none yet. */
function newestPod(cluster: Cluster, ref: Ref): Pod | undefined {
  const newest = podsOfWorkload(cluster, ref)
    .sort((a, b) => a.revision - b.revision || a.serial - b.serial)
    .at(-1);
  const stored = cluster.objects.find(ref);
  if (!stored || !('selector' in stored && 'template' in stored) || (newest && stored.kind !== 'Deployment'))
    return newest;
  const sets = cluster.objects.all('ReplicaSet').filter((set) => ownerRefOf(set) === ref);
  const { kind, name, namespace, template } = sets.sort((a, b) => a.revision - b.revision).at(-1) ?? stored;
  const admission = admit(cluster, { ...template, namespace });
  if ('refusal' in admission) return newest;
  return newPod({ ...template, ...admission, name, namespace, owner: { kind, name }, revision: 0, createdAt: 0 }, 0);
}

/** Null when the workload has no constraint on the key. The system's defaults are nobody's rule, and do not count. */
export function spreadOfWorkload(cluster: Cluster, workload: Ref, key: string) {
  const pod = newestPod(cluster, workload);
  if (!pod) return null;
  const { hard, soft, origin } = rulesOf(cluster, pod);
  const rule = [...hard, ...soft].find(({ constraint }) => constraint.topologyKey === key);
  if (!rule || origin === 'system') return null;
  const { domains, min } = domainCountsOf(cluster, rule);
  domains.sort((a, b) => compareNames(a.name, b.name));
  return { domains, min, maxSkew: rule.constraint.maxSkew, hard: hard.includes(rule) };
}
