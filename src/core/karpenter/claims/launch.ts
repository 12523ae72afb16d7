import type { LaunchOption } from '../../cloud/launcher.ts';
import { setTimer } from '../../cluster/timers.ts';
import { NO_LABELS, type Labels } from '../../kube/labels.ts';
import { tieBreak } from '../../kube/order.ts';
import { MINUTE, SECOND, type Millis } from '../../kube/time.ts';
import type { Context } from '../context.ts';
import { say } from '../events.ts';
import { anyValue } from '../requirements/requirement.ts';
import { offeringTest, type Machine } from '../solver/machines.ts';
import type { Claim, Order, UnavailableOffering } from '../state.ts';
import { offeringKey } from '../supply.ts';
import { forgetClaim, terminateClaim } from './claims.ts';

const UNAVAILABLE_FOR = 3 * MINUTE;
const LAUNCH_TIMEOUT = 5 * MINUTE;
const REGISTRATION_TIMEOUT = 15 * MINUTE;
const TYPES_PER_REQUEST = 60;

export function markUnavailable({ cluster, state }: Context, offering: Omit<UnavailableOffering, 'until'>): void {
  const key = offeringKey(offering);
  const until = cluster.now + UNAVAILABLE_FOR;
  if (state.unavailable.get(key)?.until === until) return;
  state.unavailable.set(key, { ...offering, until });
  cluster.noteChange();
  setTimer(state.timers, until, { type: 'offering', key });
  cluster.note({ type: 'offeringUnavailable', ...offering, until });
}

export function forgetUnavailable({ cluster, state }: Context, key: string): void {
  if (state.unavailable.get(key)?.until !== cluster.now) return;
  state.unavailable.delete(key);
  cluster.noteChange();
}

/** The available offerings of one capacity type, cheapest first. `draw` settles a tie between zones. */
function launchOptions(machines: readonly Machine[], order: Order, draw: number): LaunchOption[] {
  const allowed = offeringTest(order.requirements);
  const names = new Set(order.instanceTypes.slice(0, TYPES_PER_REQUEST));
  const options: LaunchOption[] = [];
  for (const { name, type, offerings } of machines)
    if (names.has(name))
      for (const offering of offerings) if (allowed(offering)) options.push({ instanceType: type, offering });
  options.sort(
    ({ offering: a }, { offering: b }) =>
      a.pricePerHour - b.pricePerHour || tieBreak(draw, a.zone) - tieBreak(draw, b.zone),
  );
  const first = options.find(({ offering }) => offering.capacityType === 'reserved') ?? options[0];
  return options.filter(({ offering }) => offering.capacityType === first?.offering.capacityType);
}

/** A key that the instance type does not settle gets any allowed value. */
function openLabels({ requirements }: Order, machine: Machine | undefined, draw: number): Labels {
  const labels = new Map<string, string>();
  for (const [key, requirement] of requirements) {
    const value = machine?.requirements.has(key) ? undefined : anyValue(requirement, tieBreak(draw, key));
    if (value !== undefined) labels.set(key, value);
  }
  return labels;
}

function noteFailure({ cluster }: Context, claim: Claim, errorClass: string, errorCode: string, message: string): void {
  cluster.note({ type: 'failure', group: claim.pool, errorClass, errorCode, message });
}

function retryLater(context: Context, claim: Claim, waited: Millis): void {
  const { cluster, state } = context;
  const deadline = claim.createdAt + LAUNCH_TIMEOUT;
  const wait = Math.min(Math.max(SECOND, 2 * waited), MINUTE);
  if (cluster.now >= deadline) forgetClaim(context, claim.name);
  else
    setTimer(state.timers, Math.min(cluster.now + wait, deadline), { type: 'launch', claim: claim.name, waited: wait });
}

export function launchClaim(context: Context, claim: Claim, waited: Millis): void {
  const { cluster, cloud, state } = context;
  const { name, pool, order } = claim;
  if (!order) return;
  const draw = tieBreak(cluster.settings.seed, name);
  const machines = context.supply().machines.get(pool) ?? [];
  const result = cloud.launch({
    pool,
    name,
    options: launchOptions(machines, order, draw),
    labels: openLabels(
      order,
      machines.find((machine) => machine.name === order.instanceTypes[0]),
      draw,
    ),
    annotations: cluster.objects.get('NodePool', pool)?.nodeAnnotations ?? NO_LABELS,
    taints: [...claim.taints, ...claim.startupTaints],
  });
  if (result.outcome === 'error') {
    if (waited === 0) noteFailure(context, claim, 'Other', 'LaunchFailed', result.message);
    retryLater(context, claim, waited);
    return;
  }
  for (const { instanceType, offering } of result.soldOut)
    markUnavailable(context, {
      instanceType: instanceType.name,
      zone: offering.zone,
      capacityType: offering.capacityType,
    });
  if (result.outcome === 'soldOut') {
    say(context, 'NodeClaim', name, 'InsufficientCapacityError', `NodeClaim ${name} event: ${result.message}`);
    noteFailure(context, claim, 'OutOfResource', 'InsufficientCapacityError', result.message);
    forgetClaim(context, name);
    return;
  }
  const { capacity, allocatable } = result.option.instanceType;
  claim.launch = { labels: result.labels, capacity, allocatable, at: cluster.now, readyAt: result.readyAt };
  state.unlaunched.delete(name);
  cluster.noteChange();
  setTimer(state.timers, cluster.now + REGISTRATION_TIMEOUT, { type: 'register', claim: name });
}

export function giveUpRegistration(context: Context, claim: Claim): void {
  noteFailure(context, claim, 'Other', 'RegistrationTimeout', `${claim.name} did not register within 15 minutes`);
  terminateClaim(context, claim.name);
}
