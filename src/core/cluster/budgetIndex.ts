import type { Labels } from '../kube/labels.ts';
import type { Ref } from '../kube/meta.ts';
import type { PodDisruptionBudget } from '../kube/objects.ts';
import { selects } from '../kube/selector.ts';
import type { Job } from '../kube/workloads.ts';
import type { Cluster, ClusterIndex } from './cluster.ts';
import { jobPodLabels } from './ownership.ts';
import { controllerRefOf, isReady, type Pod } from './pod.ts';
import { SelectorTable } from './selectorTable.ts';

interface Coverage {
  pods: number;
  healthy: number;
  /** How many of the pods each direct controller has. */
  readonly owners: Map<Ref, number>;
  /** What those controllers want, as worked out at this `ObjectStore.changes`. */
  wanted: { readonly changes: number; readonly replicas: number | Ref } | null;
}

const NO_BUDGETS: readonly PodDisruptionBudget[] = [];
const noCoverage = (): Coverage => ({ pods: 0, healthy: 0, owners: new Map(), wanted: null });

/** Which budgets cover a pod, and what each budget covers. It is rebuilt on first use after a budget changes. */
export class BudgetIndex implements ClusterIndex {
  readonly #cluster: Cluster;
  #epoch = -1;
  #jobEpoch = -1;
  #jobsWithPodsLeft: readonly Job[] = [];
  #table = new SelectorTable<PodDisruptionBudget>([]);
  #byLabels = new WeakMap<Labels, { namespace: string; budgets: PodDisruptionBudget[] }>();
  #coverage = new Map<PodDisruptionBudget, Coverage>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  budgetsOf(pod: Pod): readonly PodDisruptionBudget[] {
    this.#refresh();
    if (this.#coverage.size === 0) return NO_BUDGETS;
    const known = this.#byLabels.get(pod.labels);
    if (known?.namespace === pod.namespace) return known.budgets;
    const budgets = this.#table.selecting(pod);
    this.#byLabels.set(pod.labels, { namespace: pod.namespace, budgets });
    return budgets;
  }

  coveredBy(budget: PodDisruptionBudget): Coverage {
    this.#refresh();
    return this.#coverage.get(budget) ?? noCoverage();
  }

  /** A Job whose finished pods the budget selects. */
  finishedJobUnder(budget: PodDisruptionBudget): Job | undefined {
    const { objects } = this.#cluster;
    if (this.#jobEpoch !== objects.epoch('Job')) {
      this.#jobEpoch = objects.epoch('Job');
      this.#jobsWithPodsLeft = objects.all('Job').filter(({ leavesPods }) => leavesPods);
    }
    return this.#jobsWithPodsLeft.find(
      (job) => job.namespace === budget.namespace && selects(budget.selector, jobPodLabels(job)),
    );
  }

  podChanged(before: Pod | undefined, after: Pod | undefined): void {
    const alike = before && after && before.labels === after.labels && before.owner === after.owner;
    if ((alike && isReady(before) === isReady(after)) || this.#isStale()) return;
    if (before) this.#count(before, -1);
    if (after) this.#count(after, 1);
  }

  #isStale(): boolean {
    return this.#epoch !== this.#cluster.objects.epoch('PodDisruptionBudget');
  }

  #refresh(): void {
    if (!this.#isStale()) return;
    const { objects, pods } = this.#cluster;
    const budgets = objects.all('PodDisruptionBudget');
    this.#epoch = objects.epoch('PodDisruptionBudget');
    this.#table = new SelectorTable(budgets);
    this.#byLabels = new WeakMap();
    this.#coverage = new Map(budgets.map((budget) => [budget, noCoverage()]));
    if (budgets.length > 0) for (const pod of pods.values()) this.#count(pod, 1);
  }

  #count(pod: Pod, sign: 1 | -1): void {
    for (const budget of this.budgetsOf(pod)) {
      const coverage = this.#coverage.get(budget) as Coverage;
      coverage.pods += sign;
      if (isReady(pod)) coverage.healthy += sign;
      const owner = controllerRefOf(pod);
      if (!owner) continue;
      const owners = coverage.owners.size;
      const owned = (coverage.owners.get(owner) ?? 0) + sign;
      if (owned > 0) coverage.owners.set(owner, owned);
      else coverage.owners.delete(owner);
      if (coverage.owners.size !== owners) coverage.wanted = null;
    }
  }
}
