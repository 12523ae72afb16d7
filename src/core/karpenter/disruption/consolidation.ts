import type { Pod } from '../../cluster/pod.ts';
import { isSpot } from '../../kube/capacityType.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE } from '../../kube/labels.ts';
import { allows, ANY, oneOf } from '../requirements/requirement.ts';
import { narrowed, type Requirements } from '../requirements/requirements.ts';
import { fitsIn } from '../solver/load.ts';
import { cheapestFirst, cheapestPrice, keyBelowMinValues, offeringTest, type Machine } from '../solver/machines.ts';
import type { Draft } from '../solver/placement.ts';
import type { Plan } from '../solver/plan.ts';
import { describeFailure } from '../solver/refusal.ts';
import { solve, type SolveProblem } from '../solver/solve.ts';
import type { Snapshot } from '../solver/snapshot.ts';
import { gateIsOn } from '../supply.ts';
import type { Candidate } from './candidates.ts';
import { leastOverflow } from './overflow.ts';

/** What all the trial solves of one turn share. */
export interface TrialInputs {
  readonly snapshot: Snapshot;
  readonly waiting: readonly Pod[];
}

export interface Objection {
  readonly why: 'stranded' | 'severalNodes' | 'notCheaper' | 'spotToSpot' | 'fewSpotTypes' | 'minValues';
  message(): string;
}

export interface ConsolidationProposal {
  readonly problem: SolveProblem;
  readonly plan: Plan;
  readonly replacements: readonly Draft[];
}

const FEWEST_SPOT_TYPES = 15;
const objection = (why: Objection['why'], text: string): Objection => ({ why, message: () => text });

/** Solves without the candidates. Each of their pods must land on an initialized node or a new claim. */
export function doWithout(
  inputs: TrialInputs,
  candidates: readonly Candidate[],
  hopeless?: SolveProblem['hopeless'],
): ConsolidationProposal | Objection {
  const problem = {
    snapshot: inputs.snapshot,
    pods: inputs.waiting.concat(...candidates.map(({ pods }) => pods)),
    without: candidates.map(({ name }) => name),
  };
  const { plan, failures } = solve(hopeless ? { ...problem, hopeless } : problem);
  const errors: (() => string)[] = [];
  for (const [pod, refusals] of failures)
    if (pod.node !== null) errors.push(() => `${pod.key} => ${describeFailure(refusals)}`);
  for (const [name, pods] of plan.nominations) {
    if (inputs.snapshot.stateNodesByName.get(name)?.initialized) continue;
    for (const { key, node } of pods)
      if (node !== null && problem.without.includes(node))
        errors.push(() => `${key} => would schedule against uninitialized nodeclaim/${name}`);
  }
  if (errors.length === 0) return { problem, plan, replacements: plan.drafts };
  const more = errors.length > 5 ? ` and ${errors.length - 5} other(s)` : '';
  return {
    why: 'stranded',
    message: () =>
      `Not all pods would schedule, ${errors
        .slice(0, 5)
        .map((error) => error())
        .join(' ')}${more}`,
  };
}

/** The dearest that a launch could cost, in the capacity type that it would try first. */
function worstPrice({ offerings }: Machine, requirements: Requirements): number {
  const allowed = offerings.filter(offeringTest(requirements));
  const dearest = (kind: string) => allowed.findLast(({ capacityType }) => capacityType === kind);
  return (dearest('reserved') ?? dearest('spot') ?? dearest('on-demand'))?.pricePerHour ?? Infinity;
}

const areAllSpot = (candidates: readonly Candidate[]) => candidates.every(({ labels }) => isSpot(labels));
const totalPrice = (candidates: readonly Candidate[]) => candidates.reduce((sum, { price }) => sum + (price ?? 0), 0);

const launchPrice = ({ shape }: Draft): number =>
  Math.min(...shape.machines.map((machine) => cheapestPrice(machine, shape.requirements)));

export const savingOf = (candidates: readonly Candidate[], replacements: readonly Draft[]): number =>
  replacements.reduce((saving, draft) => saving - launchPrice(draft), totalPrice(candidates));

/** Replacing several nodes by one of their own type is only a deletion in disguise, unless it is cheaper than that one. */
function priceToBeat(candidates: readonly Candidate[], machines: readonly Machine[]): number {
  const repeated = candidates.filter(({ labels }) => machines.some(({ name }) => name === labels.get(INSTANCE_TYPE)));
  return Math.min(...repeated.map(({ price }) => price ?? 0));
}

function fewestSpotTypes(machines: readonly Machine[], requirements: Requirements): readonly Machine[] {
  let count = FEWEST_SPOT_TYPES;
  while (keyBelowMinValues(machines.slice(0, count), requirements) !== undefined) count++;
  return machines.slice(0, count);
}

function cheaperThan(candidates: readonly Candidate[], draft: Draft, { cluster }: Snapshot): Draft | Objection {
  const { shape } = draft;
  const capacityTypes = shape.requirements.get(CAPACITY_TYPE) ?? ANY;
  const mayBeSpot = allows(capacityTypes, 'spot');
  const spotToSpot = mayBeSpot && areAllSpot(candidates);
  if (spotToSpot && !gateIsOn(cluster.settings, 'SpotToSpotConsolidation'))
    return objection('spotToSpot', "SpotToSpotConsolidation is disabled, can't replace a spot node with a spot node");
  const pinned = narrowed(shape.requirements, [[CAPACITY_TYPE, oneOf(['spot'])]]);
  const priced = spotToSpot ? pinned : shape.requirements;
  const below = (machines: readonly Machine[], price: number) =>
    machines.filter((each) => worstPrice(each, priced) < price);
  let machines: readonly Machine[] = below(shape.machines, totalPrice(candidates));
  if (candidates.length > 1) machines = below(machines, priceToBeat(candidates, machines));
  if (machines.length === 0) return objection('notCheaper', "Can't replace with a cheaper node");
  const short = keyBelowMinValues(machines, priced);
  if (short !== undefined)
    return objection(
      'minValues',
      `Filtering by price: minValues requirement is not met for label(s) (label(s)=[${short}])`,
    );
  if (spotToSpot && candidates.length === 1) {
    if (machines.length < FEWEST_SPOT_TYPES)
      return objection(
        'fewSpotTypes',
        `SpotToSpotConsolidation requires ${FEWEST_SPOT_TYPES} cheaper instance type options than the current candidate to consolidate, got ${machines.length}`,
      );
    machines = fewestSpotTypes(cheapestFirst(machines, priced), priced);
  }
  // The prices were compared as spot prices, so a fallback to on-demand could cost more than before.
  const onSpot = mayBeSpot && machines.some(({ offerings }) => offerings.some(offeringTest(pinned)));
  return { ...draft, shape: { ...shape, machines, requirements: onSpot ? pinned : priced } };
}

/** No new claim means delete, one cheaper claim means replace, and more means no. */
export function consolidate(
  inputs: TrialInputs,
  candidates: readonly Candidate[],
  hopeless?: SolveProblem['hopeless'],
): ConsolidationProposal | Objection {
  const trial = doWithout(inputs, candidates, hopeless);
  if ('why' in trial) return trial;
  const [draft, second] = trial.replacements;
  if (second) return objection('severalNodes', `Can't remove without creating ${trial.replacements.length} candidates`);
  if (!draft) return trial;
  const cheaper = cheaperThan(candidates, draft, inputs.snapshot);
  return 'why' in cheaper ? cheaper : { ...trial, replacements: [cheaper] };
}

function lowestPrice({ offerings }: Machine, noSpot: boolean): number {
  for (const { capacityType, pricePerHour } of offerings) if (!noSpot || capacityType !== 'spot') return pricePerHour;
  return Infinity;
}

/** As `consolidate`, for when the reason for a no is not wanted. Claims only multiply and lose types, so it can stop early. */
export function consolidateIfPossible(
  inputs: TrialInputs,
  candidates: readonly Candidate[],
): ConsolidationProposal | null {
  const price = totalPrice(candidates);
  const noSpot = areAllSpot(candidates) && !gateIsOn(inputs.snapshot.cluster.settings, 'SpotToSpotConsolidation');
  const helps = (machine: Machine) => lowestPrice(machine, noSpot) < price;
  // Most nodes of a well-packed cluster fail this sum, which spares them a solve.
  const overflow = leastOverflow(inputs.snapshot, candidates);
  const mightDo = (machine: Machine) => overflow !== null && fitsIn(overflow, machine.room) && helps(machine);
  if (overflow && !inputs.snapshot.templates.some(({ machines }) => machines.some(mightDo))) return null;
  const hopeless = ([draft, second]: readonly Draft[]) =>
    second !== undefined || (draft !== undefined && !draft.shape.machines.some(helps));
  const result = consolidate(inputs, candidates, hopeless);
  return 'why' in result ? null : result;
}
