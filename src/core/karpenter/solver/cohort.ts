import type { Pod } from '../../cluster/pod.ts';
import type { Labels } from '../../kube/labels.ts';
import { ANY } from '../requirements/requirement.ts';
import { narrowed, NO_REQUIREMENTS, type Requirements } from '../requirements/requirements.ts';
import { ask, type GroupQuestion } from '../topology/answers.ts';
import type { Era } from '../topology/rules.ts';
import type { Membership, Topology } from '../topology/topology.ts';
import type { Demand } from './demand.ts';
import type { PoolRefusal } from './refusal.ts';
import type { StateNode } from './stateNode.ts';
import { ANYWHERE } from './volumes.ts';

/**
 * Pods that the solver cannot tell apart. A place that has refused one of them for good is not offered to the next,
 * which keeps a solve of thousands of replicas linear.
 */
export class Cohort {
  readonly demand: Demand;
  readonly volumes: readonly Requirements[];
  readonly membership: Membership;
  /** Of the nodes seen so far, those that may still take such a pod. */
  readonly hopefulStateNodes: StateNode[] = [];
  stateNodesSeen = 0;
  /** By the draft's number. */
  readonly closedDrafts: boolean[] = [];
  /** A failure that owed nothing to chance holds until some pod is placed. */
  failure: { readonly placed: number; readonly refusals: readonly PoolRefusal[] } | null = null;
  readonly #podDomains: Requirements;

  constructor(demand: Demand, volumes: readonly Requirements[], membership: Membership, era: Era) {
    this.demand = demand;
    this.volumes = volumes;
    this.membership = membership;
    // In 2023 a preference or a volume's zone hid the other domains from the minimum.
    this.#podDomains = era === 'current' ? demand.strict : narrowed(demand.requirements, volumes[0] ?? NO_REQUIREMENTS);
  }

  questions(): GroupQuestion[] {
    const questions: GroupQuestion[] = [];
    for (const { group, selected } of this.membership.constraints)
      questions.push(ask(group, this.#podDomains.get(group.rule.key) ?? ANY, selected));
    return questions;
  }
}

export class SolveCohorts {
  readonly #topology: Topology;
  readonly #era: Era;
  readonly #shared = new Map<Labels, Cohort[]>();

  constructor(topology: Topology, era: Era) {
    this.#topology = topology;
    this.#era = era;
  }

  of(pod: Pod, demand: Demand, volumes: readonly Requirements[]): Cohort {
    const alike = volumes === ANYWHERE ? this.#shared.get(pod.labels) : undefined;
    for (const cohort of alike ?? []) if (cohort.demand === demand) return cohort;
    const cohort = new Cohort(demand, volumes, this.#topology.membershipOf(pod, demand), this.#era);
    if (alike) alike.push(cohort);
    else if (volumes === ANYWHERE) this.#shared.set(pod.labels, [cohort]);
    return cohort;
  }
}
