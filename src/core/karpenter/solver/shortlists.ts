import { HOSTNAME } from '../../kube/labels.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { isValid, refusesForGood, type GroupQuestion } from '../topology/answers.ts';
import type { TopologyRule } from '../topology/rules.ts';
import type { Demand } from './demand.ts';
import { fitsIn } from './load.ts';
import type { StateNode } from './stateNode.ts';

const limitsHosts = (question: GroupQuestion) =>
  question.group.byHost && refusesForGood(question) && question.self === 1;

/** A rule that holds fewer hosts than this closes too few nodes to repay a list of its own. */
const MANY_HOSTS = 50;

/**
 * The nodes that are worth offering to a pod. A disruption turn makes a solve for every node, and a node that is full,
 * tainted or closed by a hostname rule at the start is so in all of them.
 */
export class Shortlists {
  readonly #stateNodes: readonly StateNode[];
  /** By `Demand.reachId`, which many workloads share. */
  readonly #inReach = new Map<string, readonly StateNode[]>();
  readonly #open = new Map<Demand, Map<TopologyRule, readonly StateNode[]>>();

  constructor(stateNodes: readonly StateNode[]) {
    this.#stateNodes = stateNodes;
  }

  /** Those that have room for such a pod, and no taint against it. */
  #reachOf({ reachId, load, spec }: Demand): readonly StateNode[] {
    let stateNodes = this.#inReach.get(reachId);
    if (stateNodes) return stateNodes;
    stateNodes = this.#stateNodes.filter(
      ({ free, taints }) => fitsIn(load, free) && !untolerated(spec.tolerations, taints),
    );
    this.#inReach.set(reachId, stateNodes);
    return stateNodes;
  }

  for({ demand, questions }: { demand: Demand; questions: readonly GroupQuestion[] }): readonly StateNode[] {
    const inReach = this.#reachOf(demand);
    const question = questions.find(limitsHosts);
    if (!question || question.group.heldAtStart < MANY_HOSTS) return inReach;
    const byRule = this.#open.get(demand) ?? new Map<TopologyRule, readonly StateNode[]>();
    let open = byRule.get(question.group.rule);
    if (open) return open;
    const atStart = { ...question, group: question.group.atStart() };
    open = inReach.filter(({ labels }) => isValid(atStart, labels.get(HOSTNAME) ?? ''));
    this.#open.set(demand, byRule.set(question.group.rule, open));
    return open;
  }
}
