import type { Cluster } from '../../cluster/cluster.ts';
import { isReady, type Pod } from '../../cluster/pod.ts';
import { NO_LABELS, withLabels } from '../../kube/labels.ts';
import { LIMITS } from '../../kube/limits.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import { expressionsOf, selectorOf } from '../../kube/selector.ts';
import { MINUTE } from '../../kube/time.ts';
import {
  FAILURE_MEMBER,
  TIDB_COMPONENT,
  TIDB_INSTANCE,
  type StatefulSet,
  type TidbCluster,
  type TidbComponent,
} from '../../kube/workloads.ts';
import { isSilent } from '../../kube/node.ts';
import { isDue, type ControllerContext } from '../context.ts';
import type { TidbMembership } from '../state.ts';
import { revise } from './revisions.ts';

export const FAILOVER_PERIOD = 5 * MINUTE;

export const componentSetName = ({ name }: TidbCluster, component: TidbComponent): string =>
  `${name}-${component.name}`;

/** Its peers notice a silent member at once, long before Kubernetes does. */
export function isServing(cluster: Cluster, pod: Pod | undefined): boolean {
  const node = pod && cluster.node(pod.node)?.node;
  return pod !== undefined && node !== undefined && isReady(pod) && !isSilent(node);
}

function statefulSetOf(cluster: Cluster, tidb: TidbCluster, component: TidbComponent): StatefulSet {
  const { template, storage, replicas, podManagementPolicy } = component;
  const labels = new Map([...template.labels].filter(([key]) => key === TIDB_INSTANCE || key === TIDB_COMPONENT));
  return {
    kind: 'StatefulSet',
    name: componentSetName(tidb, component),
    namespace: tidb.namespace,
    labels,
    annotations: NO_LABELS,
    owner: { kind: tidb.kind, name: tidb.name },
    createdAt: cluster.now,
    live: false,
    selector: selectorOf(expressionsOf(labels)),
    template,
    minReady: 0,
    replicas,
    firstOrdinal: 0,
    podManagementPolicy,
    strategy: 'RollingUpdate',
    partition: 0,
    claimTemplates: storage ? [{ name: component.name, labels, spec: storage }] : [],
    deletesClaims: { whenScaled: false, whenDeleted: false },
  };
}

function markFailure(cluster: Cluster, key: string, failed: boolean): void {
  const pod = cluster.pods.get(key);
  if (!pod || pod.annotations.has(FAILURE_MEMBER) === failed) return;
  const annotations = failed
    ? withLabels(pod.annotations, [[FAILURE_MEMBER, 'true']])
    : new Map([...pod.annotations].filter(([name]) => name !== FAILURE_MEMBER));
  cluster.updatePod(key, { annotations });
}

/** A member that never came up never joined, and so cannot fail. */
function observeMembers(cluster: Cluster, members: readonly string[], { downSince, failed }: TidbMembership): void {
  const wanted = new Set(members);
  for (const key of downSince.keys()) {
    if (wanted.has(key)) continue;
    downSince.delete(key);
    failed.delete(key);
  }
  for (const key of members) {
    if (isServing(cluster, cluster.pods.get(key))) downSince.set(key, null);
    else if (downSince.get(key) === null) downSince.set(key, cluster.now);
  }
}

/** PD and TiDB give their replacements up once every member is back. A TiKV store holds data, so it stays. */
function failOver(
  context: ControllerContext,
  tidb: TidbCluster,
  component: TidbComponent,
  membership: TidbMembership,
): void {
  const { cluster } = context;
  const { downSince, failed, inherited } = membership;
  const prefix = `${tidb.namespace}/${componentSetName(tidb, component)}`;
  const size = Math.min(component.replicas + inherited + failed.size, LIMITS.pods);
  const members = Array.from({ length: size }, (_, ordinal) => `${prefix}-${ordinal}`);
  observeMembers(cluster, members, membership);
  const up = [...downSince.values()].filter((since) => since === null).length;
  if (component.name !== 'tikv' && up === downSince.size) failed.clear();
  const hasQuorum = component.name !== 'pd' || up > downSince.size / 2;
  for (const [key, since] of hasQuorum ? downSince : []) {
    if (since === null || failed.has(key) || failed.size + inherited >= component.maxFailoverCount) continue;
    if (!isDue(context, since + FAILOVER_PERIOD, 'TidbCluster', refOf(tidb))) continue;
    failed.add(key);
    cluster.event(
      'skewlab',
      'FailOver',
      refOf(tidb),
      `${key} has been down for 5 minutes, so a ${component.name} member is added`,
    );
  }
  for (const key of members) markFailure(cluster, key, failed.has(key));
}

function syncComponent(context: ControllerContext, tidb: TidbCluster, component: TidbComponent): void {
  const { cluster, state } = context;
  const { fingerprint } = component.template;
  const existing = cluster.objects.get('StatefulSet', componentSetName(tidb, component), tidb.namespace);
  const set = existing ?? statefulSetOf(cluster, tidb, component);
  const membership = state.memberships.get(refOf(set)) ?? {
    fingerprint,
    inherited: set.live ? Math.max(0, set.replicas - component.replicas) : 0,
    downSince: new Map(),
    failed: new Set(),
  };
  state.memberships.set(refOf(set), membership);
  failOver(context, tidb, component, membership);
  const replicas = component.replicas + membership.inherited + membership.failed.size;
  const template = membership.fingerprint === fingerprint ? set.template : component.template;
  membership.fingerprint = fingerprint;
  if (existing && set.owner && replicas === set.replicas && template === set.template) return;
  revise(context, set, { ...set, replicas, template, owner: { kind: tidb.kind, name: tidb.name } });
}

export function syncTidbCluster(context: ControllerContext, ref: Ref): void {
  const tidb = context.cluster.objects.find(ref);
  if (tidb?.kind === 'TidbCluster') for (const component of tidb.components) syncComponent(context, tidb, component);
}
