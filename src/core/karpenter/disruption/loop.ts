import { nextTick, repeatsUntil, skipsUntil } from '../../cluster/skipping.ts';
import { MINUTE, NEVER, SECOND, type Millis } from '../../kube/time.ts';
import { CAUSE_WORDS, setStatus } from '../claims/status.ts';
import { runLoop, type Context } from '../context.ts';
import { say, sayOfNode } from '../events.ts';
import { waitingPods } from '../pods.ts';
import type { ObservedContext } from '../provisioning/orders.ts';
import { snapshotOf } from '../solver/snapshot.ts';
import type { Command, Method } from '../state.ts';
import { allowanceOf, windowOf } from './budgets.ts';
import { candidatesOf, reorderedAt, type Candidate } from './candidates.ts';
import type { TrialInputs } from './consolidation.ts';
import { claimsNamed, execute } from './execution.ts';
import { findCommand, METHODS, qualifies, REASONS, validate, type DisruptionSearch } from './methods.ts';
import { announce, showStanding } from './standing.ts';

const PERIOD = 10 * SECOND;
const VALIDATION = 15 * SECOND;
const RECONSOLIDATION = 5 * MINUTE;

export const trialInputsOf = (context: Context, drawnAt?: Millis): TrialInputs => ({
  snapshot: snapshotOf(context, drawnAt),
  waiting: waitingPods(context),
});

function describeCommand({ nodes, replacements: { length } }: Command): string {
  return length > 0 ? `replace: [${nodes.join(', ')}] -> [${length} replacement]` : `delete: [${nodes.join(', ')}]`;
}

const describeSaving = ({ savingPerHour }: Command) => `(savings: $${savingPerHour.toFixed(2)})`;

/** One pass through the methods. */
class Turn {
  readonly #context: ObservedContext;
  readonly #candidates: readonly Candidate[];
  readonly #overBudget = new Set<Candidate>();
  #inputs: TrialInputs | undefined;

  constructor(context: ObservedContext) {
    this.#context = context;
    this.#candidates = candidatesOf(context);
    const { cluster, clock, state } = context;
    state.loop.nextTurn = cluster.now + PERIOD;
    for (const candidate of this.#candidates) clock.hasReached(announce(context, candidate));
    clock.wakeAt(reorderedAt(this.#candidates, cluster.now));
    for (const { budgets } of cluster.objects.all('NodePool'))
      for (const budget of budgets) clock.hasReached(windowOf(cluster, budget).until);
  }

  play(): void {
    const { loop } = this.#context.state;
    const waited = loop.validating?.command;
    loop.validating = null;
    if (waited && this.#confirm(waited)) return;
    // A turn that resumes after a rejection has not tried the earlier methods on the cluster as it now is.
    if (waited) this.#context.clock.needNextLoop();
    let command: Command | null = null;
    for (const method of METHODS.slice(waited ? METHODS.indexOf(waited.method) + 1 : 0)) command ??= this.#try(method);
    for (const candidate of this.#candidates)
      if (!command?.nodes.includes(candidate.name))
        showStanding(this.#context, candidate, this.#overBudget.has(candidate));
    if (command) this.#context.clock.needNextLoop();
    if (command?.method === 'drift') this.#execute(command);
    else if (command) this.#propose(command);
  }

  #search(method: Method): DisruptionSearch {
    const context = this.#context;
    return {
      context,
      method,
      candidates: this.#candidates.filter((candidate) => qualifies(method, candidate, context.cluster.now)),
      inputs: () => (this.#inputs ??= trialInputsOf(context, context.state.loop.drawnAt)),
    };
  }

  #try(method: Method): Command | null {
    const search = this.#search(method);
    if (search.candidates.length === 0) return null;
    const constrained = this.#heedBudgets(search);
    if (method === 'emptiness' || method === 'drift') return findCommand(search);
    const { clock, state } = this.#context;
    const { consolidated, changes, changedAt } = state.loop;
    const last = consolidated.get(method);
    if (last?.changes === changes && last.until > clock.now) {
      if (last.outdated) clock.wakeAt(last.until);
      return null;
    }
    const command = findCommand(search);
    const until = nextTick(changedAt, RECONSOLIDATION, clock.now + 1);
    if (!command && !constrained) consolidated.set(method, { changes, until, outdated: false });
    return command;
  }

  /** Returns whether a budget leaves no room for one of the candidates. */
  #heedBudgets({ context, method, candidates }: DisruptionSearch): boolean {
    const reason = REASONS[method];
    let constrained = false;
    for (const pool of context.cluster.objects.all('NodePool')) {
      const { limit, left, nodes } = allowanceOf(context, pool, reason);
      if (limit === 0 && nodes > 0)
        say(
          context,
          'NodePool',
          pool.name,
          'DisruptionBlocked',
          `No allowed disruptions for disruption reason ${reason} due to blocking budget`,
        );
      for (const candidate of left === 0 ? candidates : []) {
        if (candidate.pool !== pool) continue;
        this.#overBudget.add(candidate);
        constrained = true;
      }
    }
    return constrained;
  }

  #propose(command: Command): void {
    const context = this.#context;
    const until = context.cluster.now + VALIDATION;
    context.state.loop.validating = { command, until };
    const message = `Consolidation candidate: ${describeCommand(command)} ${describeSaving(command)}`;
    for (const claim of claimsNamed(context, command.nodes)) {
      sayOfNode(context, claim.name, 'ConsolidationCandidate', message);
      setStatus(context, claim, 'unneeded', CAUSE_WORDS[REASONS[command.method]], until);
    }
  }

  #confirm(command: Command): boolean {
    const result = validate(this.#search(command.method), command);
    if (typeof result !== 'string') {
      this.#execute(result);
      return true;
    }
    const message = `Consolidation rejected: ${describeCommand(command)}, reason: ${result} ${describeSaving(command)}`;
    for (const { name } of claimsNamed(this.#context, command.nodes))
      sayOfNode(this.#context, name, 'ConsolidationRejected', message);
    return false;
  }

  #execute(command: Command): void {
    execute(this.#context, command);
    this.#context.state.loop.nextTurn = this.#context.cluster.now;
  }
}

export function nextTurn({ cluster, state }: Context): Millis {
  const { loop } = state;
  if (loop.validating) return loop.validating.until;
  if (state.claims.size === 0 || state.unlaunched.size > 0) return NEVER;
  return nextTick(loop.nextTurn, PERIOD, skipsUntil(cluster, loop.quiet));
}

/** Leaves the loop as the turns that were skipped before `time` would have: each found the cluster still consolidated. */
function catchUp({ cluster, state: { loop } }: Context, time: Millis): void {
  const next = nextTick(loop.nextTurn, PERIOD, time);
  for (const last of loop.consolidated.values()) {
    if (!last.outdated && next > loop.nextTurn) last.until = nextTick(last.until, RECONSOLIDATION, next - PERIOD + 1);
    last.outdated ||= repeatsUntil(cluster, loop.quiet) <= cluster.now;
  }
  loop.nextTurn = next;
}

export function disrupt(context: ObservedContext): void {
  const { cluster, state } = context;
  catchUp(context, skipsUntil(cluster, state.loop.quiet) > cluster.now ? cluster.now + 1 : cluster.now);
  if (nextTurn(context) <= cluster.now) runLoop(context, state.loop, () => new Turn(context).play());
}
