import type { Cluster } from '../cluster/cluster.ts';
import { isReady } from '../cluster/pod.ts';
import { specOf, spreadOfPods } from '../cluster/spread.ts';
import { refusalOf } from '../controllers/explain/progress.ts';
import type { Expectation } from '../kube/expectation.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { podsOf, wantedPods, whyAbsent, workloadsOf } from './expectedPods.ts';
import type { PodStatusCounts } from './podStatusCounts.ts';

export interface Measurement {
  /** Null when it cannot be measured. */
  readonly actual: number | null;
  /** What was found, as a clause: "it is 3". */
  readonly found: string;
  /** There is nothing to measure yet, as with the skew of pods that wait for their first node. */
  readonly isEarly?: boolean;
}

const measured = (actual: number): Measurement => ({
  actual,
  found: `it is ${Number(actual.toFixed(3))}`,
});
const unknown = (found: string, isEarly = false): Measurement => ({ actual: null, found, isEarly });

function measureSpread(cluster: Cluster, expectation: Expectation): Measurement {
  const pods = podsOf(cluster, expectation);
  const templates = workloadsOf(cluster, expectation).flatMap((workload) => specOf(cluster, workload) ?? []);
  const specs = templates.length > 0 ? templates : [...new Set(pods.map(({ spec }) => spec))];
  const { key, counts, skew } = spreadOfPods(cluster, specs, pods, expectation.key);
  const used = counts.filter((count) => count > 0).length;
  if (expectation.bound === 'domainsAtLeast') return measured(used);
  return used > 0 ? measured(skew) : unknown(`none of its pods is on a node with the label ${key}`, true);
}

function measurePods(
  { cluster, controllers }: Simulation,
  counts: PodStatusCounts,
  expectation: Expectation,
): Measurement {
  const { bound, selector, workload, percent } = expectation;
  // A pod that is never made is not Pending either.
  if (bound === 'pendingAtMost' && controllers.state.refusals.size > 0)
    for (const ref of workloadsOf(cluster, expectation)) {
      const refusal = refusalOf(controllers, ref);
      if (refusal)
        return unknown(`pods of ${ref} are refused, so not even Pending: ${refusal.message.replace(/\.$/, '')}`);
    }
  const status = bound.startsWith('ready') ? 'ready' : 'pending';
  const count = selector
    ? podsOf(cluster, expectation).filter((pod) => (status === 'ready' ? isReady(pod) : pod.node === null)).length
    : counts.of(workload)[status];
  if (!percent) return measured(count);
  const wanted = wantedPods(cluster, expectation);
  if (wanted === 0) return unknown('no pod is wanted, so there is no percentage', true);
  const actual = (100 * count) / wanted;
  return { actual, found: `it is ${Number(actual.toFixed(1))}% (${count} of ${wanted})` };
}

function measureCost({ cloud }: Simulation): Measurement {
  const unpriced = cloud.unpricedNodes();
  if (unpriced === 0) return measured(cloud.costPerHour());
  return unknown(`the cost is not known, as ${unpriced === 1 ? '1 node has' : `${unpriced} nodes have`} no price`);
}

/** The present value of a bound that is a number. */
export function measureBound(simulation: Simulation, counts: PodStatusCounts, expectation: Expectation): Measurement {
  const { cluster } = simulation;
  const { bound } = expectation;
  const absent = whyAbsent(cluster, expectation);
  if (absent) return unknown(absent);
  if (bound === 'nodesAtLeast' || bound === 'nodesAtMost') return measured(cluster.nodes.length);
  if (bound === 'skewAtMost' || bound === 'domainsAtLeast') return measureSpread(cluster, expectation);
  return bound === 'costAtMost' ? measureCost(simulation) : measurePods(simulation, counts, expectation);
}
