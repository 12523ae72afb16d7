import { compareText } from '../../kube/order.ts';
import { formatQuantity } from '../../kube/resources.ts';
import { describeTaint, type Taint } from '../../kube/taints.ts';
import { describeRequirement, type Requirement } from '../requirements/requirement.ts';
import {
  describeConflict,
  describeRequirements,
  intersects,
  type Conflict,
  type Requirements,
} from '../requirements/requirements.ts';
import type { GroupQuestion } from '../topology/answers.ts';
import { fitsIn, resourcesOf, type NodeLoad } from './load.ts';
import { offeringTest, type Machine } from './machines.ts';

/** Why a node, a claim or a pool does not take a pod. Its text is made only when it is read. */
export type SolveRefusal =
  | { readonly type: 'room' | 'ports' | 'attachLimit' | 'limits' | 'emptyPool' }
  | { readonly type: 'taint'; readonly taint: Taint }
  | { readonly type: 'requirements' | 'volume' | 'answer'; readonly conflict: Conflict }
  | { readonly type: 'topology'; readonly question: GroupQuestion; readonly nodeDomains: Requirement }
  | { readonly type: 'minValues'; readonly key: string }
  | NoMachine;

interface NoMachine {
  readonly type: 'machines';
  readonly machines: readonly Machine[];
  readonly requirements: Requirements;
  readonly load: NodeLoad;
}

export interface PoolRefusal {
  readonly pool: string;
  readonly refusal: SolveRefusal;
}

/** Which of the three tests each type passes. */
export function machineTests({ machines, requirements, load }: NoMachine) {
  const allowed = offeringTest(requirements);
  return machines.map((machine) => ({
    meets: intersects(machine.requirements, requirements),
    fits: fitsIn(load, machine.room),
    offered: machine.offerings.some(allowed),
  }));
}

function shortfall(refusal: NoMachine): string {
  const tests = machineTests(refusal);
  const some = (...names: (keyof (typeof tests)[number])[]) => tests.some((test) => names.every((name) => test[name]));
  const unmet = [
    !some('meets') && ['met all requirements', 'met the scheduling requirements'],
    !some('fits') && ['has enough resources', 'had enough resources'],
    !some('offered') && ['has the required offering', 'had a required offering'],
  ].filter((phrases) => phrases !== false);
  if (unmet.length > 0) return unmet.map(([alone, mixed]) => (unmet.length > 1 ? mixed : alone)).join(' or ');
  if (some('meets', 'fits'))
    return 'which met the scheduling requirements and had enough resources, had a required offering';
  if (some('fits', 'offered'))
    return 'which had enough resources and the required offering met the scheduling requirements';
  if (some('meets', 'offered'))
    return 'which met the scheduling requirements and the required offering had the required resources';
  return 'met the requirements/resources/offering tuple';
}

function describeLoad(load: NodeLoad): string {
  const amounts = [...resourcesOf(load)].filter(([, amount]) => amount > 0).sort(([a], [b]) => compareText(a, b));
  return `{${amounts.map(([name, amount]) => `"${name}":"${formatQuantity(name, amount)}"`).join(',')}}`;
}

const GROUP_NAMES = {
  spread: 'topology spread',
  affinity: 'pod affinity',
  antiAffinity: 'pod anti-affinity',
  inverse: 'pod anti-affinity',
};
const LISTED_DOMAINS = 25;

function describeTopology({ group, podDomains }: GroupQuestion, nodeDomains: Requirement): string {
  const { type, key } = group.rule;
  const domains = [...group.domains()].sort(compareText);
  const counts = domains.slice(0, LISTED_DOMAINS).map((domain) => `${domain}: ${group.count(domain)}`);
  if (domains.length > LISTED_DOMAINS) counts.push(`and ${domains.length - LISTED_DOMAINS} other(s)`);
  // Karpenter never closes this bracket.
  return (
    `unsatisfiable topology constraint for ${GROUP_NAMES[type]}, key=${key} (counts = ${counts.join(', ')}, ` +
    `podDomains = ${describeRequirement(key, podDomains)}, nodeDomains = ${describeRequirement(key, nodeDomains)}`
  );
}

function describeRefusal({ pool, refusal }: PoolRefusal): string {
  switch (refusal.type) {
    case 'room':
      return 'exceeds node resources';
    case 'ports':
      return 'checking host port usage, pod hostport conflicts with existing hostport configuration';
    case 'attachLimit':
      return 'exceeds node volume limits';
    case 'limits':
      return `all available instance types exceed limits for nodepool (NodePool=${pool})`;
    case 'emptyPool':
      return 'nodepool requirements filtered out all available instance types';
    case 'taint':
      return `did not tolerate taint (taint=${describeTaint(refusal.taint)})`;
    case 'requirements':
      return `incompatible requirements, ${describeConflict(refusal.conflict)}`;
    case 'volume':
      return `incompatible volume requirements, ${describeConflict(refusal.conflict)}`;
    case 'answer':
      return describeConflict(refusal.conflict);
    case 'topology':
      return describeTopology(refusal.question, refusal.nodeDomains);
    case 'minValues':
      return `minValues requirement is not met for label(s) (label(s)=[${refusal.key}])`;
    case 'machines':
      return `no instance type ${shortfall(refusal)}, requirements=${describeRequirements(refusal.requirements)}, resources=${describeLoad(refusal.load)}`;
  }
}

/** One error for each pool. A pool with no instance type is mentioned only when all are so. */
export function describeFailure(refusals: readonly PoolRefusal[]): string {
  const usable = refusals.filter(({ refusal }) => refusal.type !== 'emptyPool');
  return (usable.length > 0 ? usable : refusals.slice(0, 1)).map(describeRefusal).join('; ') || 'no nodepools found';
}
