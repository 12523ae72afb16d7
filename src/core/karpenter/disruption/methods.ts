import type { DisruptionReason } from '../../kube/capacity.ts';
import { groupBy } from '../../kube/groupBy.ts';
import type { Millis } from '../../kube/time.ts';
import { isMuted, sayOfNode } from '../events.ts';
import { isPinned } from '../pods.ts';
import { registerSolve, nominationsOf, orderOf, type ObservedContext } from '../provisioning/orders.ts';
import type { Command, Method } from '../state.ts';
import { allowanceOf, withinBudgets } from './budgets.ts';
import type { Candidate } from './candidates.ts';
import {
  consolidate,
  consolidateIfPossible,
  doWithout,
  savingOf,
  type Objection,
  type TrialInputs,
  type ConsolidationProposal,
} from './consolidation.ts';

export const METHODS: readonly Method[] = ['emptiness', 'drift', 'multiNode', 'singleNode'];

export const REASONS: Record<Method, DisruptionReason> = {
  emptiness: 'Empty',
  drift: 'Drifted',
  multiNode: 'Underutilized',
  singleNode: 'Underutilized',
};

const VERDICTS: Record<Objection['why'], string> = {
  stranded: 'its pods fit nowhere else',
  severalNodes: 'would take several nodes',
  notCheaper: 'nothing cheaper',
  spotToSpot: 'spot to spot is off',
  fewSpotTypes: 'too few cheaper spot types',
  minValues: 'too few cheaper types',
};

const MOST_AT_ONCE = 100;

export function qualifies(
  method: Method,
  { claim, pool, pods, price, blocker, settledAt }: Candidate,
  now: Millis,
): boolean {
  if (method === 'drift') {
    const overruled = claim.terminationGracePeriod !== null && (blocker?.type === 'pod' || blocker?.type === 'budget');
    return claim.driftedSince !== null && (!blocker || overruled);
  }
  if (blocker || settledAt > now) return false;
  if (method === 'emptiness') return pods.length === 0;
  return pods.length > 0 && price !== null && pool.consolidationPolicy === 'WhenEmptyOrUnderutilized';
}

/** One method's search, among the candidates that qualify for it. */
export interface DisruptionSearch {
  readonly context: ObservedContext;
  readonly method: Method;
  readonly candidates: readonly Candidate[];
  inputs(): TrialInputs;
}

function commandOf(
  { context, method }: DisruptionSearch,
  candidates: readonly Candidate[],
  proposal: ConsolidationProposal | null,
): Command {
  const id = proposal && registerSolve(context, proposal.problem);
  return {
    method,
    nodes: candidates.map(({ name }) => name),
    replacements: proposal && id ? proposal.replacements.map((draft) => orderOf(draft, id)) : [],
    nominations: proposal ? nominationsOf(proposal.plan) : new Map(),
    savingPerHour: savingOf(candidates, proposal?.replacements ?? []),
  };
}

/** The candidates of each pool whose budget has room for one node. */
function affordableByPool({ context, method, candidates }: DisruptionSearch): Candidate[][] {
  const byPool = groupBy(candidates, ({ pool }) => pool);
  return [...byPool.values()].filter(([{ pool }]) => allowanceOf(context, pool, REASONS[method]).left > 0);
}

function emptiness(search: DisruptionSearch): Command | null {
  const empty = withinBudgets(search.context, search.candidates, 'Empty');
  return empty.length > 0 ? commandOf(search, empty, null) : null;
}

function drift(search: DisruptionSearch): Command | null {
  const occupied = ({ pods }: Candidate) => Number(pods.length > 0);
  const ordered = affordableByPool(search)
    .flat()
    .sort((a, b) => occupied(a) - occupied(b) || (a.claim.driftedSince ?? 0) - (b.claim.driftedSince ?? 0));
  for (const candidate of ordered) {
    const pods = candidate.pods.filter((pod) => !isPinned(search.context.cluster, pod));
    const result = doWithout(search.inputs(), [{ ...candidate, pods }]);
    if (!('why' in result)) return commandOf(search, [candidate], result);
    sayOfNode(search.context, candidate.name, 'DisruptionBlocked', () => result.message());
  }
  return null;
}

/** Halves its way to the longest run of the cheapest candidates that can go together. */
function multiNode(search: DisruptionSearch): Command | null {
  const candidates = withinBudgets(search.context, search.candidates, 'Underutilized');
  let best: [Candidate[], ConsolidationProposal] | undefined;
  for (let low = 2, high = Math.min(candidates.length, MOST_AT_ONCE); low <= high;) {
    const count = Math.floor((low + high) / 2);
    const prefix = candidates.slice(0, count);
    const result = consolidateIfPossible(search.inputs(), prefix);
    if (!result) high = count - 1;
    else [best, low] = [[prefix, result], count + 1];
  }
  return best ? commandOf(search, ...best) : null;
}

function singleNode(search: DisruptionSearch): Command | null {
  const alternating = affordableByPool(search)
    .flatMap((ofPool) => ofPool.map((candidate, turn) => ({ candidate, turn })))
    .sort((a, b) => a.turn - b.turn);
  for (const { candidate } of alternating) {
    const unheard =
      candidate.claim.verdict !== null && isMuted(search.context, 'Node', candidate.name, 'Unconsolidatable');
    const result = (unheard ? consolidateIfPossible : consolidate)(search.inputs(), [candidate]);
    if (!result) continue;
    if (!('why' in result)) return commandOf(search, [candidate], result);
    candidate.claim.verdict = VERDICTS[result.why];
    sayOfNode(search.context, candidate.name, 'Unconsolidatable', () => result.message());
  }
  return null;
}

export const findCommand = (search: DisruptionSearch): Command | null =>
  ({ emptiness, drift, multiNode, singleNode })[search.method](search);

/** The command as it stands after its wait, or why it no longer does. */
export function validate(search: DisruptionSearch, command: Command): Command | 'churn' | 'budget' | 'scheduling' {
  const still = search.candidates.filter(({ name }) => command.nodes.includes(name));
  const affordable = withinBudgets(search.context, still, REASONS[command.method]);
  if (command.method === 'emptiness' && affordable.length > 0) return commandOf(search, affordable, null);
  if (still.length < command.nodes.length) return 'churn';
  if (affordable.length < still.length) return 'budget';
  const trial = doWithout(search.inputs(), still);
  if ('why' in trial || trial.replacements.length !== command.replacements.length) return 'scheduling';
  const possible = new Set(trial.replacements[0]?.shape.machines.map(({ name }) => name));
  const holds = command.replacements.every(
    ({ pool, instanceTypes }) =>
      search.context.cluster.objects.get('NodePool', pool) && instanceTypes.every((name) => possible.has(name)),
  );
  return holds ? command : 'scheduling';
}
