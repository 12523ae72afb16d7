import { livePods, topWorkloads, workloadRefOf } from '../cluster/ownership.ts';
import type { Pod } from '../cluster/pod.ts';
import { parseRef, refOf } from '../kube/meta.ts';
import type { Scenario } from '../kube/scenario.ts';
import { refSpelt } from '../kube/spellings.ts';
import { formatDuration, SECOND, type Millis } from '../kube/time.ts';
import { didYouMeanObject } from '../scenario/suggest.ts';
import { explainPod, explainScenario, type Explanation } from '../scheduler/explainScenario.ts';
import { holdUpOf } from '../simulation/holdUps.ts';
import { Simulation } from '../simulation/simulation.ts';
import { QuestionError } from './questionError.ts';

export interface ExplainOptions {
  /** `name` or `namespace/name`. */
  readonly pod?: string;
  /** `Kind/name` or `Kind/namespace/name`. */
  readonly workload?: string;
  readonly at?: Millis;
  /** For a name that has none. */
  readonly namespace?: string;
}

/** Its oldest Pending pod, or else its newest. */
function podOfWorkload(simulation: Simulation, written: string, namespace: string, when: string): Pod {
  const { cluster } = simulation;
  const workloads = topWorkloads(cluster);
  const kinds = workloads.map(({ kind }) => kind);
  const name = parseRef(refSpelt(written, kinds));
  const ref = refOf({ ...name, namespace: name.namespace || namespace });
  const refs = workloads.map(refOf);
  const pods = livePods(cluster, ref).sort((a, b) => a.serial - b.serial);
  const pod = pods.find(({ node }) => node === null) ?? pods.at(-1);
  if (pod) return pod;
  throw new QuestionError(
    refs.includes(ref)
      ? `${ref} has no pod ${when}. ${holdUpOf(simulation, ref) ?? ''}`.trimEnd()
      : `There is no workload ${written} ${when}. Name it as Kind/name.${didYouMeanObject(ref, refs)}`,
  );
}

/** One scheduling attempt. With a workload or a time the scenario is first played until then, and otherwise taken as written. */
export function explain(
  scenario: Scenario,
  { pod, workload, at, namespace = 'default' }: ExplainOptions = {},
): Explanation {
  if (pod !== undefined && workload !== undefined) throw new QuestionError('Name a pod or a workload, and not both.');
  const key = pod === undefined || pod.includes('/') ? pod : `${namespace}/${pod}`;
  if (workload === undefined && at === undefined) {
    const explanation = explainScenario(scenario, key);
    if ('error' in explanation) throw new QuestionError(explanation.error);
    return explanation;
  }
  const simulation = new Simulation(scenario).runUntil(at ?? 0);
  const { cluster } = simulation;
  const when = `at ${formatDuration(cluster.now)}`;
  const chosen =
    workload !== undefined
      ? podOfWorkload(simulation, workload, namespace, when)
      : key === undefined
        ? cluster.pendingPods().at(-1)
        : cluster.pods.get(key);
  if (!chosen)
    throw new QuestionError(key === undefined ? `No pod is Pending ${when}.` : `There is no Pod ${key} ${when}.`);
  const heldUp = holdUpOf(simulation, workloadRefOf(cluster, chosen));
  return {
    ...explainPod(cluster, chosen.key),
    time: cluster.now / SECOND,
    node: chosen.node,
    ...(heldUp && { heldUp }),
  };
}
