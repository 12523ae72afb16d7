import type { Labels } from '../../kube/labels.ts';
import type { Expression } from '../../kube/selector.ts';
import type { NodeInfo } from '../nodeInfo.ts';
import { isTerminating, type Pod } from '../pod.ts';
import { ByLabel, BySelector } from './byLabel.ts';
import { CountedPods, type Tally } from './tally.ts';

/** All that a selector can tell of a pod. */
export interface PodTraits {
  readonly namespace: string;
  readonly labels: Labels;
  readonly terminating: boolean;
}

/** Which pods a rule counts. */
export interface PodTest {
  /** Equal for equal tests. */
  readonly id: string;
  /** Every pod that it accepts satisfies these. */
  readonly expressions: readonly Expression[];
  accepts(pod: PodTraits): boolean;
}

interface Cohort extends PodTraits {
  readonly group: CountedPods;
}

export const traitsOf = (pod: Pod): PodTraits => ({
  namespace: pod.namespace,
  labels: pod.labels,
  terminating: isTerminating(pod),
});

interface Reader {
  readonly test: PodTest;
  readonly tally: Tally;
}

/** Bound pods, grouped by their shared labels, so that a selector is matched once for a template and not once for a pod. */
export class Cohorts {
  readonly #byLabels = new Map<Labels, Cohort[]>();
  readonly #byLabel = new ByLabel<Cohort>();
  #readers = new BySelector<Reader>();
  #count = 0;
  /** Trials empty and refill cohorts all the time, so empty ones are closed only once they are many. */
  #empty = 0;

  add(pod: Pod, info: NodeInfo, change: 1 | -1): void {
    const { group } = this.#find(pod) ?? this.#open(pod);
    if (group.isEmpty) this.#empty--;
    group.add(info, change);
    if (group.isEmpty && ++this.#empty > 1000 + this.#count / 2) this.#closeEmpty();
  }

  /** From now on the tally counts the pods that pass the test. */
  feed(tally: Tally, test: PodTest): void {
    this.#readers.add({ test, tally }, test.expressions, this.#byLabel.narrowest(test.expressions));
    for (const cohort of this.#byLabel.candidates(test.expressions) ?? [...this.#byLabels.values()].flat())
      if (test.accepts(cohort)) cohort.group.feed(tally);
  }

  dropTallies(): void {
    this.#readers = new BySelector();
    for (const cohorts of this.#byLabels.values()) for (const { group } of cohorts) group.dropTallies();
  }

  #find(pod: Pod): Cohort | undefined {
    const terminating = isTerminating(pod);
    for (const cohort of this.#byLabels.get(pod.labels) ?? [])
      if (cohort.terminating === terminating && cohort.namespace === pod.namespace) return cohort;
    return undefined;
  }

  #open(pod: Pod): Cohort {
    const { namespace, labels } = pod;
    const cohort = { namespace, labels, terminating: isTerminating(pod), group: new CountedPods() };
    this.#byLabels.set(labels, [...(this.#byLabels.get(labels) ?? []), cohort]);
    for (const [key, value] of labels) this.#byLabel.add(key, value, cohort);
    for (const { test, tally } of this.#readers.candidates(labels)) if (test.accepts(cohort)) cohort.group.feed(tally);
    this.#count++;
    this.#empty++;
    return cohort;
  }

  #closeEmpty(): void {
    for (const [labels, cohorts] of this.#byLabels) {
      const kept = cohorts.filter(({ group }) => !group.isEmpty);
      if (kept.length > 0) this.#byLabels.set(labels, kept);
      else this.#byLabels.delete(labels);
      for (const cohort of cohorts)
        if (cohort.group.isEmpty) for (const [key, value] of labels) this.#byLabel.delete(key, value, cohort);
    }
    this.#count -= this.#empty;
    this.#empty = 0;
  }
}
