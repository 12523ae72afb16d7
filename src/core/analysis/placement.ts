import type { Cluster } from '../cluster/cluster.ts';
import { topWorkloads, workloadRefOf, zoneOfPod } from '../cluster/ownership.ts';
import { isMirror, isReady, isTerminating, type Pod } from '../cluster/pod.ts';
import { groupBy } from '../kube/groupBy.ts';
import { NO_LABELS, zoneOf, type Labels } from '../kube/labels.ts';
import { parseRef, refOf, type Ref } from '../kube/meta.ts';
import { namerOf } from '../kube/names.ts';
import { compareNames } from '../kube/order.ts';
import { claimNamesOf, type PodSpec } from '../kube/pod.ts';
import { votingOf, type Voting } from './voting.ts';

/** A workload and where its pods are, whether the text has its controller or only its pods. */
export interface Placement {
  readonly ref: Ref;
  readonly kind: string;
  /** As short as tells it from the others. */
  readonly name: string;
  readonly spec: PodSpec;
  /** Its pods' labels. */
  readonly labels: Labels;
  /** Its pods' annotations and its own, which win where both have a key. */
  readonly annotations: Labels;
  readonly wanted: number;
  /** Those that are not terminating. */
  readonly pods: readonly Pod[];
  readonly ready: readonly Pod[];
  readonly hasDisks: boolean;
  readonly voting: Voting | null;
}

/** The Ready pods of a workload in one zone or on one node. */
export interface Share {
  readonly domain: string;
  readonly pods: readonly Pod[];
}

/** A DaemonSet, a Job or a bare pod has no count of replicas to keep up. */
export const isReplicated = ({ kind }: Pick<Placement, 'kind'>): boolean => !/^(DaemonSet|Job|CronJob|Pod)$/.test(kind);

export function placementsOf(cluster: Cluster): Placement[] {
  const podsByRef = groupBy(cluster.pods.values(), (pod) =>
    isTerminating(pod) || isMirror(pod) ? null : workloadRefOf(cluster, pod),
  );
  const objects = new Map(topWorkloads(cluster).map((workload) => [refOf(workload), workload]));
  const refs = new Set([...objects.keys(), ...podsByRef.keys()]);
  const nameOf = namerOf(refs);
  return [...refs].flatMap((ref) => {
    const [object, pods = []] = [objects.get(ref), podsByRef.get(ref)];
    const source = object?.template ?? pods[0];
    if (!source) return [];
    const placement = {
      ref,
      kind: parseRef(ref).kind,
      name: nameOf(ref),
      spec: source.spec,
      labels: source.labels,
      annotations: new Map([...source.annotations, ...(object?.annotations ?? NO_LABELS)]),
      wanted: object && 'replicas' in object ? object.replicas : pods.length,
      pods,
      ready: pods.filter(isReady),
      hasDisks: pods.some((pod) => claimNamesOf(pod).length > 0),
    };
    return { ...placement, voting: isReplicated(placement) ? votingOf(placement, refs) : null };
  });
}

export const zonesOf = ({ nodes }: Cluster): string[] =>
  [...new Set(nodes.flatMap(({ node }) => zoneOf(node.labels) ?? []))].sort(compareNames);

const sharesBy = (pods: readonly Pod[], domainOf: (pod: Pod) => string | null): Share[] =>
  Array.from(groupBy(pods, domainOf), ([domain, own]) => ({ domain, pods: own })).sort(
    (a, b) => b.pods.length - a.pods.length || compareNames(a.domain, b.domain),
  );

/** Fullest first. */
export const nodeShares = ({ ready }: Placement): Share[] => sharesBy(ready, ({ node }) => node);
export const zoneShares = (cluster: Cluster, { ready }: Pick<Placement, 'ready'>): Share[] =>
  sharesBy(ready, (pod) => zoneOfPod(cluster, pod));

export const nodesOf = (pods: readonly Pod[]): string[] => [...new Set(pods.flatMap(({ node }) => node ?? []))];

/** Whether the loss of this share leaves it below a majority that it has now. */
export const takesQuorum = ({ voting, ready }: Placement, { pods }: Share): boolean =>
  voting !== null && ready.length >= voting.majority && ready.length - pods.length < voting.majority;
