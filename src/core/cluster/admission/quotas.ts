import type { Thousandths } from '../../kube/containers.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { quotaRules, type ResourceQuota } from '../../kube/policies.ts';
import { amountOf, NO_RESOURCES } from '../../kube/resources.ts';
import type { ClaimSpec } from '../../kube/storage.ts';
import { NEVER, type Millis } from '../../kube/time.ts';
import type { Cluster, ClusterIndex } from '../cluster.ts';
import type { Pod } from '../pod.ts';
import { storageClassOf } from '../volumes.ts';
import type { AdmissionRefusal } from './step.ts';

function addTo(total: Map<string, number>, charge: Thousandths, sign: 1 | -1): void {
  for (const [name, size] of charge) total.set(name, amountOf(total, name) + sign * size);
}

/** What each quota's pods use. It is rebuilt on first use after a quota changes. */
class QuotaIndex implements ClusterIndex {
  readonly terminating = new Set<Pod>();
  readonly used = new Map<ResourceQuota, Map<string, number>>();
  readonly #cluster: Cluster;
  #epoch = -1;
  #byNamespace: ReadonlyMap<string, readonly ResourceQuota[]> = new Map();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  quotasIn(namespace: string): readonly ResourceQuota[] {
    const { objects, pods } = this.#cluster;
    if (this.#epoch !== objects.epoch('ResourceQuota')) {
      const quotas = objects.all('ResourceQuota');
      this.#epoch = objects.epoch('ResourceQuota');
      this.#byNamespace = groupBy(quotas, (quota) => quota.namespace);
      this.terminating.clear();
      this.used.clear();
      for (const quota of quotas) this.used.set(quota, new Map(quota.usedElsewhere));
      for (const pod of pods.values()) this.#count(pod, 1);
    }
    return this.#byNamespace.get(namespace) ?? [];
  }

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    if (before?.deletedAt === null && after?.deletedAt === null && before.spec === after.spec) return;
    if (before) this.#count(before, -1);
    if (after) this.#count(after, 1);
  }

  #count(pod: Pod, sign: 1 | -1): void {
    for (const quota of this.#byNamespace.get(pod.namespace) ?? []) {
      addTo(this.used.get(quota) as Map<string, number>, quotaRules().podCharge(quota, pod.spec), sign);
      if (sign < 0) this.terminating.delete(pod);
      else if (pod.deletedAt !== null) this.terminating.add(pod);
    }
  }
}

export const quotasIn = (cluster: Cluster, namespace: string): readonly ResourceQuota[] =>
  cluster.objects.count('ResourceQuota') > 0 ? cluster.index(QuotaIndex).quotasIn(namespace) : [];

/** A pod that is stuck Terminating stops being charged once its grace period is over. */
const chargedUntil = ({ deletedAt, spec }: Pod): Millis => (deletedAt ?? NEVER) + spec.gracePeriod;

const terminatingIn = (cluster: Cluster, namespace: string): Pod[] =>
  quotasIn(cluster, namespace).length > 0
    ? [...cluster.index(QuotaIndex).terminating].filter((pod) => pod.namespace === namespace)
    : [];

/** When time alone next lowers the use of a namespace's quotas. */
export const nextRelease = (cluster: Cluster, namespace: string): Millis =>
  terminatingIn(cluster, namespace)
    .map(chargedUntil)
    .reduce((first, at) => (at > cluster.now ? Math.min(first, at) : first), NEVER);

function usedByPods(cluster: Cluster, quota: ResourceQuota): Map<string, number> {
  const overdue = terminatingIn(cluster, quota.namespace).filter((pod) => chargedUntil(pod) <= cluster.now);
  const used = new Map(cluster.index(QuotaIndex).used.get(quota));
  const objects = amountOf(used, 'count/pods');
  for (const { spec } of overdue) addTo(used, quotaRules().podCharge(quota, spec), -1);
  return used.set('count/pods', objects);
}

const claimCharge = (cluster: Cluster, quota: ResourceQuota, claim: ClaimSpec) =>
  quotaRules().claimCharge(quota, claim.storageClassName ?? storageClassOf(cluster, claim)?.name, claim.bytes);

function quotaUse(cluster: Cluster, quota: ResourceQuota): Thousandths {
  const used = usedByPods(cluster, quota);
  if ([...quota.hard.keys()].some((name) => /claims$|\.storage$/.test(name)))
    for (const claim of cluster.objects.all('PersistentVolumeClaim'))
      if (claim.namespace === quota.namespace) addTo(used, claimCharge(cluster, quota, claim), 1);
  return used;
}

/** In thousandths. `wanted` is what one more pod would add. */
export interface QuotaLine {
  readonly resource: string;
  readonly used: number;
  readonly wanted: number;
  readonly hard: number;
}

export interface QuotaFacts {
  readonly ref: Ref;
  readonly lines: readonly QuotaLine[];
}

export function quotaFacts(cluster: Cluster, quota: ResourceQuota, charge: Thousandths = NO_RESOURCES): QuotaFacts {
  const used = quotaUse(cluster, quota);
  const lines = Array.from(quota.hard, ([resource, hard]) => ({
    resource,
    used: amountOf(used, resource),
    wanted: amountOf(charge, resource),
    hard,
  }));
  return { ref: refOf(quota), lines };
}

function overQuota(quota: ResourceQuota, charge: Thousandths, used: () => Thousandths): AdmissionRefusal | null {
  const refusal = charge.size > 0 && quotaRules().excess(quota, used(), charge);
  return refusal ? { refusal, by: refOf(quota), charge } : null;
}

/** The last step of admission. It comes apart from the others, since each pod that is made changes the answer. */
export function podOverQuota(cluster: Cluster, namespace: string, spec: PodSpec): AdmissionRefusal | null {
  const quotas = quotasIn(cluster, namespace);
  for (const quota of quotas) {
    const refusal = quotaRules().unstatedResources(quota, spec);
    if (refusal) return { refusal, by: refOf(quota) };
  }
  for (const quota of quotas) {
    const refusal = overQuota(quota, quotaRules().podCharge(quota, spec), () => usedByPods(cluster, quota));
    if (refusal) return refusal;
  }
  return null;
}

export function claimOverQuota(cluster: Cluster, namespace: string, claim: ClaimSpec): AdmissionRefusal | null {
  for (const quota of quotasIn(cluster, namespace)) {
    const refusal = overQuota(quota, claimCharge(cluster, quota, claim), () => quotaUse(cluster, quota));
    if (refusal) return refusal;
  }
  return null;
}
