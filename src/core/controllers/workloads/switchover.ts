import type { Cluster } from '../../cluster/cluster.ts';
import { isReady, type Pod } from '../../cluster/pod.ts';
import { withLabels, type Labels } from '../../kube/labels.ts';
import { membersUpTo } from '../../kube/members.ts';
import { refOf } from '../../kube/meta.ts';
import { REMOVAL_TAINTS, UNSCHEDULABLE } from '../../kube/taints.ts';
import { POSTGRES_ROLE, type CustomWorkload } from '../../kube/workloads.ts';
import type { ControllerContext } from '../context.ts';

const DRAIN_TAINTS = new Set([UNSCHEDULABLE, ...REMOVAL_TAINTS]);

const canLead = (cluster: Cluster, pod: Pod | undefined) =>
  pod !== undefined &&
  isReady(pod) &&
  cluster.node(pod.node)?.node.taints.every(({ key }) => !DRAIN_TAINTS.has(key)) === true;

/**
 * CloudNativePG's budget never lets a primary be evicted, so the operator promotes a replica when the primary's node
 * is cordoned, as it does when the primary is lost. Returns whether it did.
 */
export function switchPrimary(
  { cluster }: ControllerContext,
  workload: CustomWorkload,
  pods: readonly (Pod | undefined)[],
): boolean {
  const from = workload.members.findIndex(({ labels }) => labels.get(POSTGRES_ROLE) === 'primary');
  const primary = pods[from];
  const starting = primary?.startedAt === null && primary.deletedAt === null;
  if (from < 0 || starting || canLead(cluster, primary)) return false;
  const to = pods.findIndex((pod) => canLead(cluster, pod));
  if (to < 0) return false;
  const relabelled = (labels: Labels, place: number) =>
    place === from || place === to
      ? withLabels(
          labels,
          [POSTGRES_ROLE, 'role'].map((key) => [key, place === to ? 'primary' : 'replica']),
        )
      : labels;
  const members = membersUpTo(workload).map((member, place) => ({
    ...member,
    labels: relabelled(member.labels, place),
  }));
  cluster.objects.put({ ...workload, members });
  for (const place of [from, to]) {
    const pod = pods[place];
    if (pod) cluster.updatePod(pod.key, { labels: relabelled(pod.labels, place) });
  }
  const [reason, verb] = primary && isReady(primary) ? ['SwitchingOver', 'Switching'] : ['FailingOver', 'Failing'];
  const message = `${verb} over from ${workload.members[from]?.name} to ${members[to]?.name}`;
  cluster.event('cloudnative-pg', reason, refOf(workload), message);
  return true;
}
