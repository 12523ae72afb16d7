import type { Cluster } from '../cluster/cluster.ts';
import { workloadRefOf } from '../cluster/ownership.ts';
import { podRef, type Pod } from '../cluster/pod.ts';
import type { Strategy, StrategyName } from '../kube/descheduler.ts';
import type { Ref } from '../kube/meta.ts';
import type { Pass, PassObserver, Violation } from './pass.ts';

/** Pods that one strategy dealt with in one way. */
export interface StrategyJudgement {
  readonly why: string;
  /** Null if they were evicted. */
  readonly spared: string | null;
  readonly pods: string[];
}

export interface StrategyAccount {
  readonly name: StrategyName;
  /** Why the pods in question are out of its reach, if all of them are. */
  readonly exempt: string | null;
  readonly findings: string[];
  readonly judgements: StrategyJudgement[];
}

const MOST_LINES = 12;

/** What one pass made of a pod or a workload or, with no subject, of the whole cluster. */
export class PassAccount implements PassObserver {
  readonly strategies: StrategyAccount[] = [];
  /** Whether the subject had a pod on one of the pass's nodes. */
  seen = false;
  /** Findings and judgements past `MOST_LINES`. */
  leftOut = 0;
  readonly #cluster: Cluster;
  readonly #subject: Ref | null;
  #pods: readonly Pod[] = [];

  constructor(cluster: Cluster, subject: Ref | null) {
    this.#cluster = cluster;
    this.#subject = subject;
  }

  began(strategy: Strategy, pass: Pass): void {
    this.#pods = this.#subject ? pass.nodes.flatMap(({ pods }) => pods.filter((pod) => this.#concerns(pod))) : [];
    this.seen ||= this.#pods.length > 0;
    const exemptions = this.#pods.map((pod) => pass.exemption(strategy, pod));
    const exempt = exemptions.includes(null) ? null : (exemptions[0] ?? null);
    this.strategies.push({ name: strategy.name, exempt, findings: [], judgements: [] });
  }

  found(text: string, concerns?: (pod: Pod) => boolean): void {
    if (!concerns || this.#pods.some(concerns)) this.#add(this.strategies.at(-1)?.findings, text);
  }

  judged({ pod, why }: Violation, spared: string | null): void {
    if (this.#subject && !this.#concerns(pod)) return;
    const judgements = this.strategies.at(-1)?.judgements;
    const same = judgements?.find((each) => each.why === why && each.spared === spared);
    if (same) same.pods.push(pod.key);
    else this.#add(judgements, { why, spared, pods: [pod.key] });
  }

  #add<Line>(lines: Line[] | undefined, line: Line): void {
    if (lines && lines.length < MOST_LINES) lines.push(line);
    else this.leftOut++;
  }

  #concerns(pod: Pod): boolean {
    return this.#subject === podRef(pod) || this.#subject === workloadRefOf(this.#cluster, pod);
  }
}
