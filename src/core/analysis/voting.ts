import { parseRef, type Ref } from '../kube/meta.ts';
import { POSTGRES_ROLE } from '../kube/workloads.ts';
import type { Placement } from './placement.ts';

/** `true` or `false` on a workload settles whether it needs a majority of its members. */
export const QUORUM_ANNOTATION = 'skewlab/quorum';

export interface Voting {
  readonly majority: number;
  /** False when only its shape suggests it: an odd number of members with a disk each. */
  readonly known: boolean;
}

const anyOf = (names: string) => new RegExp(`(^|[^a-z])(${names.replaceAll(' ', '|')})($|[^a-z])`, 'i');

const VOTERS = anyOf(
  'etcd zookeeper zk consul vault openbao pd mongo mongodb rabbitmq galera pxc keeper raft sentinel',
);
/** These vote in groups of three copies, so with more members than that the count of members says little. */
const SHARDED = anyOf(
  'kafka brokers? redpanda tikv cockroach cockroachdb cassandra scylla nats elasticsearch opensearch',
);
const NON_VOTERS = anyOf('prometheus alertmanager thanos memcached exporter');
/** A third vote that runs as a workload of its own, as MongoDB's and Galera's may. */
const ARBITERS = anyOf('arbiter arb garb garbd witness');
const NAMING_LABELS = ['app', 'app.kubernetes.io/name', 'app.kubernetes.io/component', 'component'];

/** Kubernetes does not know which workloads vote, so this goes by an annotation, then by name, then by shape. */
export function votingOf(
  { ref, labels, annotations, wanted, hasDisks }: Omit<Placement, 'voting'>,
  workloads: Iterable<Ref>,
): Voting | null {
  const { kind, namespace, name } = parseRef(ref);
  const majority = Math.floor(wanted / 2) + 1;
  const stated = annotations.get(QUORUM_ANNOTATION);
  if (stated === 'true' && wanted > 1) return { majority, known: true };
  if (stated === 'false' || wanted < 2 || kind === 'Deployment' || kind === 'ReplicaSet') return null;
  // CloudNativePG has one primary and its copies, which do not vote.
  if (labels.has(POSTGRES_ROLE) || labels.has('cnpg.io/cluster')) return null;
  const names = [name, ...NAMING_LABELS.map((key) => labels.get(key))].join(' ');
  if (NON_VOTERS.test(names)) return null;
  if (wanted === 2) {
    // A pair with no disks is most likely a leader and its standby, as Vault's is over Consul.
    if (!hasDisks || !VOTERS.test(names)) return null;
    const beside = Array.from(workloads, parseRef).filter((other) => other.namespace === namespace);
    return beside.some((other) => ARBITERS.test(other.name)) ? null : { majority, known: true };
  }
  if (VOTERS.test(names) || (wanted === 3 && SHARDED.test(names))) return { majority, known: true };
  return hasDisks && wanted % 2 === 1 ? { majority, known: false } : null;
}
