import type { Labels } from '../../kube/labels.ts';
import type { Expression } from '../../kube/selector.ts';
import type { NodeInfo } from '../nodeInfo.ts';
import { isTerminating, type Pod } from '../pod.ts';
import { ByLabel } from './byLabel.ts';
import { PodGroup, type Tally } from './tally.ts';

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
  readonly group: PodGroup;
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
  /** Filed under a label that their pods must have, if there is one, so that a new cohort meets few of them. */
  #anchoredReaders = new ByLabel<Reader>();
  #otherReaders: Reader[] = [];

  add(pod: Pod, info: NodeInfo, change: 1 | -1): void {
    const cohort = this.#find(pod) ?? this.#open(pod);
    cohort.group.add(info, change);
    if (cohort.group.isEmpty) this.#close(cohort);
  }

  /** From now on the tally counts the pods that pass the test. */
  feed(tally: Tally, test: PodTest): void {
    const reader = { test, tally };
    const anchor = this.#byLabel.narrowest(test.expressions);
    if (anchor) for (const value of anchor.values) this.#anchoredReaders.add(anchor.key, value, reader);
    else this.#otherReaders.push(reader);
    for (const cohort of this.#candidates(anchor)) if (test.accepts(cohort)) cohort.group.feed(tally);
  }

  dropTallies(): void {
    this.#anchoredReaders = new ByLabel();
    this.#otherReaders = [];
    for (const cohorts of this.#byLabels.values()) for (const { group } of cohorts) group.dropTallies();
  }

  #candidates(anchor: Expression | undefined): Cohort[] {
    if (!anchor) return [...this.#byLabels.values()].flat();
    return [...new Set(anchor.values)].flatMap((value) => [...this.#byLabel.get(anchor.key, value)]);
  }

  #find(pod: Pod): Cohort | undefined {
    return this.#byLabels
      .get(pod.labels)
      ?.find(({ namespace, terminating }) => namespace === pod.namespace && terminating === isTerminating(pod));
  }

  #open(pod: Pod): Cohort {
    const { namespace, labels } = pod;
    const cohort = { namespace, labels, terminating: isTerminating(pod), group: new PodGroup() };
    this.#byLabels.set(labels, [...(this.#byLabels.get(labels) ?? []), cohort]);
    for (const [key, value] of labels) this.#byLabel.add(key, value, cohort);
    for (const { test, tally } of [...this.#anchoredReaders.under(labels), ...this.#otherReaders])
      if (test.accepts(cohort)) cohort.group.feed(tally);
    return cohort;
  }

  #close(cohort: Cohort): void {
    const others = this.#byLabels.get(cohort.labels)?.filter((other) => other !== cohort) ?? [];
    if (others.length > 0) this.#byLabels.set(cohort.labels, others);
    else this.#byLabels.delete(cohort.labels);
    for (const [key, value] of cohort.labels) this.#byLabel.delete(key, value, cohort);
  }
}
