import { compareNames } from '../../kube/order.ts';
import { allows, ANY } from '../requirements/requirement.ts';
import { narrowed, NO_REQUIREMENTS } from '../requirements/requirements.ts';
import { cheapestFirst, cheapestPrice, offeringTest } from '../solver/machines.ts';
import type { SolveAttempt, Shape } from '../solver/placement.ts';
import type { Plan } from '../solver/plan.ts';
import { answer, isValid, type GroupQuestion } from '../topology/answers.ts';
import type { GroupType } from '../topology/rules.ts';
import type { Probe } from './probe.ts';

export interface DomainView {
  readonly name: string;
  /** Set when the domain is the made-up hostname of a claim. */
  readonly claim: number | null;
  readonly count: number;
  readonly valid: boolean;
  /** The pod's own requirements allow it, so it counts for the minimum. */
  readonly wanted: boolean;
  readonly answered: boolean;
}

/** A topology group at the moment when a pod asks it. */
export interface TopologyGroupView {
  readonly type: GroupType;
  readonly key: string;
  readonly selector: string;
  readonly preferred: boolean;
  readonly byHost: boolean;
  readonly maxSkew: number;
  readonly minDomains: number;
  readonly min: number;
  readonly self: number;
  readonly bootstrap: boolean;
  /** Fewer domains are wanted than `minDomains`. */
  readonly tooFewDomains: boolean;
  /** Some wanted domain is valid. */
  readonly allowsAny: boolean;
  /** How many domains its answer has. */
  readonly answers: number;
  /** All of them, the most relevant first, until the view is `abridged`. */
  readonly domains: readonly DomainView[];
  readonly moreDomains: number;
}

const LISTED_DOMAINS = 8;

function answerAt(question: GroupQuestion, attempt: SolveAttempt, plan: Plan, { stateNode, draft }: Probe): string[] {
  const { key } = question.group.rule;
  if (stateNode) return [stateNode.labels.get(key) ?? ''];
  if (!draft) return [];
  const wanted = narrowed(attempt.demand.requirements, attempt.volumes[0] ?? NO_REQUIREMENTS);
  const nodeDomains = narrowed(draft.shape.requirements, wanted).get(key) ?? ANY;
  return answer(question, nodeDomains, plan.snapshot.cluster.settings.topologyRule, attempt.pickFor(draft.hostname));
}

export function groupView(
  question: GroupQuestion,
  attempt: SolveAttempt,
  plan: Plan,
  probed: Probe,
): TopologyGroupView {
  const { group, podDomains, min, self, bootstrap } = question;
  const { type, key, selector, preferred, maxSkew, minDomains } = group.rule;
  const answered = new Set(answerAt(question, attempt, plan, probed));
  // Hosts are many. The pod's own, and then those that refuse it, are the ones that explain its step.
  const own = plan.snapshot.stateNodesByName.get(attempt.pod.node ?? '')?.labels.get(key);
  const rankOf = (name: string) => (name === own ? 2 : Number(group.byHost && !isValid(question, name)));
  const others = [...group.domains()]
    .filter((name) => !answered.has(name))
    .sort((a, b) => rankOf(b) - rankOf(a) || compareNames(a, b));
  const drafts = probed.draft ? [...plan.drafts, probed.draft] : plan.drafts;
  const claims = new Map(drafts.map(({ hostname, number }) => [hostname, number]));
  const domains = [...answered, ...others].map((name) => ({
    name,
    claim: claims.get(name) ?? null,
    count: group.count(name),
    valid: isValid(question, name),
    wanted: allows(podDomains, name),
    answered: answered.has(name),
  }));
  const rule = { type, key, selector: selector?.id ?? 'no selector', preferred, maxSkew, minDomains };
  const wanted = domains.filter((domain) => domain.wanted);
  const summary = {
    tooFewDomains: wanted.length < minDomains,
    allowsAny: group.byHost || wanted.some(({ valid }) => valid),
    answers: answered.size,
  };
  return { ...rule, ...summary, byHost: group.byHost, min, self, bootstrap, domains, moreDomains: 0 };
}

/** With only as many domains as a table shows, by name. */
export function abridged(group: TopologyGroupView): TopologyGroupView {
  const { domains, answers } = group;
  const listed = [
    ...domains.slice(0, Math.min(answers, LISTED_DOMAINS)),
    ...domains.slice(answers, answers + LISTED_DOMAINS - 1),
  ].sort((a, b) => compareNames(a.name, b.name));
  return { ...group, domains: listed, moreDomains: domains.length - listed.length };
}

export function shapeView({ requirements, machines, load }: Shape) {
  const offerings = machines.flatMap((machine) => machine.offerings.filter(offeringTest(requirements)));
  const [cheapest] = cheapestFirst(machines, requirements);
  const distinct = (values: string[]) => [...new Set(values)].sort(compareNames);
  return {
    zones: distinct(offerings.map(({ zone }) => zone)),
    capacityTypes: distinct(offerings.map(({ capacityType }) => capacityType)),
    types: machines.length,
    cheapest: cheapest?.name ?? '',
    price: cheapest ? cheapestPrice(cheapest, requirements) : 0,
    cpu: load.cpu,
    memory: load.memory,
  };
}

/** What is still open to a claim. */
export type ShapeView = ReturnType<typeof shapeView>;
