import { budgetStatus } from '../../cluster/budgets.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { JOB_NAME } from '../../cluster/ownership.ts';
import { refOf } from '../../kube/meta.ts';
import type { PodDisruptionBudget } from '../../kube/objects.ts';
import { patch, when, type Move } from './move.ts';

const budgetMove = (budget: PodDisruptionBudget): Move => ({
  title: `Let the budget ${budget.name} allow one disruption`,
  edit: patch(refOf(budget), [['spec', 'maxUnavailable'], 1], [['spec', 'minAvailable'], undefined]),
});

/** For a budget that cannot count its expected pods, because one's controller has no scale subresource. */
function countingMoves(budget: PodDisruptionBudget, unscalable: string, healthy: number): Move[] {
  const [ref, minAvailable] = [refOf(budget), Math.max(0, healthy - 1)];
  const expressions = (budget.selector?.expressions ?? []).map(({ key, operator, values }) => ({
    key,
    operator,
    ...(values.length > 0 && { values }),
  }));
  return [
    ...when(unscalable.startsWith('Job/'), () => ({
      title: `Keep the pods of Jobs out of the budget ${budget.name}`,
      edit: patch(ref, [
        ['spec', 'selector'],
        { matchExpressions: [...expressions, { key: JOB_NAME, operator: 'DoesNotExist' }] },
      ]),
    })),
    {
      title: `Give the budget ${budget.name} minAvailable: ${minAvailable}`,
      caution:
        'The number does not follow the replicas, and every Ready pod that the budget selects counts towards it.',
      edit: patch(ref, [['spec', 'minAvailable'], minAvailable], [['spec', 'maxUnavailable'], undefined]),
    },
  ];
}

/** Changes to the budgets that select one pod. */
export const budgetMoves = (cluster: Cluster, budgets: readonly PodDisruptionBudget[]): Move[] =>
  budgets.flatMap((budget): Move | Move[] => {
    if (budgets.length > 1)
      return {
        title: `Delete the budget ${budget.name}`,
        caution: 'Any other pod that it selects loses its protection.',
        edit: { type: 'remove', ref: refOf(budget) },
      };
    const { unscalable, healthy, required } = budgetStatus(cluster, budget);
    if (unscalable) return countingMoves(budget, unscalable, healthy);
    return [
      ...when(healthy < required && budget.unhealthyPodEvictionPolicy !== 'AlwaysAllow', () => ({
        title: `Let the budget ${budget.name} give up pods that are not Ready`,
        edit: patch(refOf(budget), [['spec', 'unhealthyPodEvictionPolicy'], 'AlwaysAllow']),
      })),
      budgetMove(budget),
    ];
  });
