import { removeTaint } from '../../cluster/nodeOperations.ts';
import { MINUTE } from '../../kube/time.ts';
import { CAUSE_WORDS, setStatus } from '../claims/status.ts';
import { deleteClaim, markLeaving } from '../claims/termination.ts';
import { markUnconsolidated, type Context } from '../context.ts';
import { say } from '../events.ts';
import { DISRUPTED } from '../pods.ts';
import { nominate, placeOrders } from '../provisioning/provision.ts';
import type { Claim, Command, ClaimReplacement } from '../state.ts';
import { REASONS } from './methods.ts';

const REPLACEMENT_TIMEOUT = 10 * MINUTE;

export const claimsNamed = ({ state }: Context, names: readonly string[]): Claim[] =>
  names.flatMap((name) => state.claims.get(name) ?? []);

export function execute(context: Context, command: Command): void {
  const { cluster, state } = context;
  const cause = REASONS[command.method];
  const deadline = cluster.now + REPLACEMENT_TIMEOUT;
  for (const claim of claimsNamed(context, command.nodes)) {
    markLeaving(context, claim, { cause, drainingSince: null });
    if (command.replacements.length > 0)
      setStatus(context, claim, 'unneeded', `${CAUSE_WORDS[cause]}, replacement booting`);
  }
  nominate(context, command.nominations);
  const claims = placeOrders(context, command.replacements);
  for (const { name } of claimsNamed(context, claims))
    say(context, 'NodeClaim', name, 'DisruptionLaunching', `Launching NodeClaim: ${cause}`);
  state.replacements = [...state.replacements, { nodes: command.nodes, claims, deadline }];
}

function rollBack(context: Context, claim: Claim): void {
  claim.leaving = null;
  removeTaint(context.cluster, claim.name, DISRUPTED.key);
  markUnconsolidated(context);
}

function startDrain(context: Context, claim: Claim): void {
  const { name, leaving } = claim;
  if (!leaving) return;
  say(context, 'Node', name, 'DisruptionTerminating', `Disrupting Node: ${leaving.cause}`);
  say(context, 'NodeClaim', name, 'DisruptionTerminating', `Disrupting NodeClaim: ${leaving.cause}`);
  deleteClaim(context, claim, leaving.cause);
}

/** Returns whether it is still waiting. */
function advance(context: Context, { nodes, claims, deadline }: ClaimReplacement): boolean {
  const launched = claimsNamed(context, claims);
  const lost = launched.length < claims.length;
  const ready = !lost && launched.every(({ initialized }) => initialized);
  if (!ready && !lost && context.cluster.now < deadline) return true;
  for (const claim of claimsNamed(context, nodes))
    if (!context.state.draining.has(claim.name)) (ready ? startDrain : rollBack)(context, claim);
  return false;
}

export function advanceReplacements(context: Context): void {
  const { state } = context;
  if (state.replacements.length > 0) state.replacements = state.replacements.filter((each) => advance(context, each));
}
