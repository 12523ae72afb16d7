import { groupBy } from '../../kube/groupBy.ts';
import { NEVER } from '../../kube/time.ts';
import { openClaim } from '../claims/claims.ts';
import { launchClaim } from '../claims/launch.ts';
import type { Context } from '../context.ts';
import { say } from '../events.ts';
import { podsOfLeavingNodes, protectedUntil, waitingPods } from '../pods.ts';
import { describeFailure } from '../solver/refusal.ts';
import { solve } from '../solver/solve.ts';
import { snapshotOf } from '../solver/snapshot.ts';
import type { Order } from '../state.ts';
import { nominationSpan, redraw } from './batching.ts';
import { registerSolve, nominationsOf, orderOf, type ObservedContext } from './orders.ts';

function sayNominated(context: Context, name: string, pods: readonly string[]): void {
  const targets = [context.state.claims.has(name) && `nodeclaim/${name}`, context.cluster.node(name) && `node/${name}`];
  const message = `Pod should schedule on: ${targets.filter(Boolean).join(', ')}`;
  for (const key of pods) if (context.cluster.pods.has(key)) say(context, 'Pod', key, 'Nominated', message);
}

export function nominate(context: Context, nominations: ReadonlyMap<string, readonly string[]>): void {
  for (const [name, pods] of nominations) {
    const claim = context.state.claims.get(name);
    if (claim && claim.nominatedUntil < context.cluster.now) context.cluster.noteChange();
    if (claim) claim.nominatedUntil = context.cluster.now + nominationSpan(context);
    sayNominated(context, name, pods);
  }
}

/** Makes a claim of each order and sends it to the cloud. Returns their names. */
export function placeOrders(context: Context, orders: readonly Order[]): string[] {
  const { cluster, state } = context;
  for (const [group, { length: count }] of groupBy(orders, ({ pool }) => pool))
    cluster.note({ type: 'request', group, count });
  return orders.map((order) => {
    const claim = openClaim(context, order);
    for (const key of order.pods) if (cluster.pods.has(key)) state.solveOfPod.set(key, order.solve);
    sayNominated(context, claim.name, order.pods);
    launchClaim(context, claim, 0);
    return claim.name;
  });
}

/** One batch: solves for every waiting pod, and launches what the solve asks for. */
export function provision(context: ObservedContext): void {
  const { cluster, state } = context;
  state.batching.nominated = new Set();
  if (state.unlaunched.size > 0) return;
  const leaving = podsOfLeavingNodes(context);
  for (const pod of leaving) context.clock.hasReached(protectedUntil(pod));
  const pods = cluster.objects.count('NodePool') > 0 ? waitingPods(context) : [];
  if (pods.length === 0) {
    // An ignored pod may become usable without changing, as when its volume claim is bound, and a pinned one may come free.
    if (cluster.pendingPods().length + leaving.length === 0) state.batching.retryAt = NEVER;
    return;
  }
  const problem = { snapshot: snapshotOf(context, state.batching.drawnAt), pods, without: [] };
  const id = registerSolve(context, problem);
  const { plan, failures, unlucky } = solve(problem);
  for (const [pod, refusals] of failures) {
    state.solveOfPod.set(pod.key, id);
    say(context, 'Pod', pod.key, 'FailedScheduling', () => `Failed to schedule pod, ${describeFailure(refusals)}`);
  }
  for (const { key } of pods) if (!state.solveOfPod.has(key)) state.solveOfPod.set(key, id);
  nominate(context, nominationsOf(plan));
  state.batching.nominated = new Set(plan.nominations.keys());
  if (unlucky) redraw(context);
  placeOrders(
    context,
    plan.drafts.map((draft) => orderOf(draft, id)),
  );
}
