import { parseRef, refOf } from '../../kube/meta.ts';
import { selects } from '../../kube/selector.ts';
import { valueAt } from '../../kube/written.ts';
import { patch, when, type Move } from './move.ts';
import type { Subject } from './podMoves.ts';

const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
const DO_NOT_DISRUPT = 'karpenter.sh/do-not-disrupt';

export function rolloutMoves({ cluster, ref }: Subject): Move[] {
  const deployment = cluster.objects.find(ref);
  if (deployment?.kind !== 'Deployment' || deployment.strategy !== 'RollingUpdate') return [];
  return [1, 2, '50%'].map((maxUnavailable) => ({
    title: `Set maxUnavailable: ${maxUnavailable} on ${deployment.name}`,
    family: `${ref} maxUnavailable`,
    edit: patch(ref, [['spec', 'strategy', 'rollingUpdate', 'maxUnavailable'], maxUnavailable]),
  }));
}

/** Running pods are never rebalanced, so a skew that exists goes only when they are made again. */
export const restartMoves = ({ ref }: Subject): Move[] =>
  when(!ref.startsWith('Pod/'), () => ({
    title: `Restart ${parseRef(ref).name} now`,
    edit: { type: 'act', action: { type: 'restart', workload: ref } },
  }));

/** Changes to whether a workload's pods may be evicted. */
export function evictionMoves({ cluster, ref, written, labels, annotations, template }: Subject): Move[] {
  const { name, namespace } = parseRef(ref);
  const workload = cluster.objects.find(ref);
  const budgets = cluster.objects
    .all('PodDisruptionBudget')
    .filter((budget) => budget.namespace === namespace && selects(budget.selector, labels));
  const annotate = (key: string, value: string | undefined) =>
    patch(ref, [[...template, 'metadata', 'annotations', key], value]);
  const selector = valueAt(written, ['spec', 'selector']);
  return [
    ...budgets.map((budget) => ({
      title: `Let the budget ${budget.name} allow one disruption`,
      edit: patch(refOf(budget), [['spec', 'maxUnavailable'], 1], [['spec', 'minAvailable'], undefined]),
    })),
    ...(workload && 'replicas' in workload && budgets.length > 0
      ? [{ title: `Add a replica to ${name}`, edit: patch(ref, [['spec', 'replicas'], workload.replicas + 1]) }]
      : []),
    ...when(budgets.length === 0 && namespace === 'kube-system' && selector, () => ({
      title: `Give ${name} a disruption budget`,
      edit: {
        type: 'add',
        object: {
          apiVersion: 'policy/v1',
          kind: 'PodDisruptionBudget',
          metadata: { name, namespace },
          spec: { maxUnavailable: 1, selector },
        },
      },
    })),
    ...when(cluster.objects.count('NodeGroup') > 0 && annotations.get(SAFE_TO_EVICT) !== 'true', () => ({
      title: `Mark ${name} safe to evict`,
      edit: annotate(SAFE_TO_EVICT, 'true'),
    })),
    ...when(annotations.has(DO_NOT_DISRUPT), () => ({
      title: `Remove do-not-disrupt from ${name}`,
      edit: annotate(DO_NOT_DISRUPT, undefined),
    })),
  ];
}
