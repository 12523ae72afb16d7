import { HOSTNAME } from '../../kube/labels.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { isValid, refusesForGood, type Question } from '../topology/answers.ts';
import type { Rule } from '../topology/rules.ts';
import type { Demand } from './demand.ts';
import { fitsIn } from './load.ts';
import type { Site } from './site.ts';

const limitsHosts = (question: Question) => question.group.byHost && refusesForGood(question) && question.self === 1;

/** A rule that holds fewer hosts than this closes too few sites to repay a list of its own. */
const MANY_HOSTS = 50;

/**
 * The sites that are worth offering to a pod. A disruption turn makes a solve for every node, and a site that is full,
 * tainted or closed by a hostname rule at the start is so in all of them.
 */
export class Shortlists {
  readonly #sites: readonly Site[];
  /** By `Demand.reachId`, which many workloads share. */
  readonly #inReach = new Map<string, readonly Site[]>();
  readonly #open = new Map<Demand, Map<Rule, readonly Site[]>>();

  constructor(sites: readonly Site[]) {
    this.#sites = sites;
  }

  /** Those that have room for such a pod, and no taint against it. */
  #reachOf({ reachId, load, spec }: Demand): readonly Site[] {
    let sites = this.#inReach.get(reachId);
    if (sites) return sites;
    sites = this.#sites.filter(({ free, taints }) => fitsIn(load, free) && !untolerated(spec.tolerations, taints));
    this.#inReach.set(reachId, sites);
    return sites;
  }

  for({ demand, questions }: { demand: Demand; questions: readonly Question[] }): readonly Site[] {
    const inReach = this.#reachOf(demand);
    const question = questions.find(limitsHosts);
    if (!question || question.group.heldAtStart < MANY_HOSTS) return inReach;
    const byRule = this.#open.get(demand) ?? new Map<Rule, readonly Site[]>();
    let open = byRule.get(question.group.rule);
    if (open) return open;
    const atStart = { ...question, group: question.group.atStart() };
    open = inReach.filter(({ labels }) => isValid(atStart, labels.get(HOSTNAME) ?? ''));
    this.#open.set(demand, byRule.set(question.group.rule, open));
    return open;
  }
}
