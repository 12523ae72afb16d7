import { overflowOf, type Disks } from '../../cluster/attachLimits.ts';
import type { Pod } from '../../cluster/pod.ts';
import { CAPACITY_TYPE, HOSTNAME, ZONE } from '../../kube/labels.ts';
import { memoized } from '../../kube/memoized.ts';
import type { HostPort } from '../../kube/pod.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { ANY, oneOf, onlyValue, type Requirement } from '../requirements/requirement.ts';
import {
  claimConflict,
  intersects,
  narrowed,
  nodeConflict,
  NO_REQUIREMENTS,
  unmetKey,
  type Requirements,
} from '../requirements/requirements.ts';
import { answer, isValid, type Pick, type GroupQuestion } from '../topology/answers.ts';
import type { Demand } from './demand.ts';
import { fitsIn, plus, type NodeLoad } from './load.ts';
import { keyBelowMinValues, offeringTest, withReachableMinValues, type Machine } from './machines.ts';
import type { PoolTemplate } from './poolTemplate.ts';
import type { SolveRefusal } from './refusal.ts';
import type { StateNode } from './stateNode.ts';
import type { Snapshot } from './snapshot.ts';

/** One pod's search for a place, at one stage of relaxation. */
export interface SolveAttempt {
  readonly pod: Pod;
  readonly demand: Demand;
  readonly volumes: readonly Requirements[];
  readonly disks: Disks;
  readonly questions: readonly GroupQuestion[];
  pickFor(place: string): Pick;
}

/** What a claim is narrowed to by the pods that are on it. */
export interface Shape {
  readonly requirements: Requirements;
  readonly machines: readonly Machine[];
  readonly load: NodeLoad;
  readonly ports: readonly HostPort[];
}

/** A claim that a solve has opened, or is about to try. */
export interface Draft {
  /** From 1, in order of opening. */
  readonly number: number;
  readonly hostname: string;
  readonly template: PoolTemplate;
  readonly pods: Pod[];
  shape: Shape;
  /** Orders drafts with equally many pods. */
  rank: number;
}

/** The hostname and the requirements of each pool's new claims, by number. Every solve opens the same first few. */
const blanksOf = memoized<PoolTemplate, ReturnType<typeof blankOf>[]>(() => []);

function blankOf({ requirements }: PoolTemplate, number: number) {
  const hostname = `hostname-placeholder-${String(number).padStart(4, '0')}`;
  return { hostname, requirements: new Map(requirements).set(HOSTNAME, oneOf([hostname])) };
}

export function newDraft(template: PoolTemplate, machines: readonly Machine[], number: number): Draft {
  const { hostname, requirements } = (blanksOf(template)[number] ??= blankOf(template, number));
  const shape = { requirements, machines, load: template.overhead, ports: template.ports };
  return { number, hostname, template, pods: [], shape, rank: number };
}

const NO_ROOM: SolveRefusal = { type: 'room' };
const PORT_TAKEN: SolveRefusal = { type: 'ports' };
const EVERY_ADDRESS = ['0.0.0.0', '::'];

const clash = (a: HostPort, b: HostPort) =>
  a.port === b.port &&
  a.protocol === b.protocol &&
  (a.ip === b.ip || EVERY_ADDRESS.includes(a.ip) || EVERY_ADDRESS.includes(b.ip));

function portsClash(wanted: readonly HostPort[], held: readonly HostPort[]): boolean {
  for (const a of wanted) for (const b of held) if (clash(a, b)) return true;
  return false;
}

/** The first group that keeps the pod off an existing node. A node without the key is in no domain. */
export function objection({ questions }: SolveAttempt, { labels }: StateNode): GroupQuestion | undefined {
  for (const question of questions) {
    const domain = labels.get(question.group.rule.key);
    if (domain === undefined || !isValid(question, domain)) return question;
  }
  return undefined;
}

/** All that keeps the pod off an existing node but topology. None of it can lift during a solve. */
export function stateNodeRefusal({ demand, volumes, disks }: SolveAttempt, stateNode: StateNode): SolveRefusal | null {
  const taint = untolerated(demand.spec.tolerations, stateNode.taints);
  if (taint) return { type: 'taint', taint };
  if (!fitsIn(demand.load, stateNode.free)) return NO_ROOM;
  if (stateNode.diskRoom && overflowOf(stateNode.diskRoom, disks)) return { type: 'attachLimit' };
  if (portsClash(demand.spec.hostPorts, stateNode.ports)) return PORT_TAKEN;
  const conflict = nodeConflict(stateNode.labels, demand.requirements);
  if (conflict) return { type: 'requirements', conflict };
  for (const choice of volumes) if (unmetKey(stateNode.labels, choice) === undefined) return null;
  const unreachable = nodeConflict(stateNode.labels, volumes[0] ?? NO_REQUIREMENTS);
  return unreachable && { type: 'volume', conflict: unreachable };
}

/** The groups answer independently of each other, and their answers are then intersected. */
function withAnswers(
  snapshot: Snapshot,
  attempt: SolveAttempt,
  draft: Draft,
  held: Requirements,
): Requirements | SolveRefusal {
  const era = snapshot.cluster.settings.topologyRule;
  // Once a claim has its zone, most answers can only confirm it.
  const confirms = era === 'current' && attempt.questions.every(({ bootstrap }) => !bootstrap);
  let answers = NO_REQUIREMENTS;
  for (const question of attempt.questions) {
    const { key } = question.group.rule;
    const nodeDomains = held.get(key) ?? ANY;
    const settled = confirms ? onlyValue(nodeDomains) : undefined;
    if (settled !== undefined) {
      if (isValid(question, settled)) continue;
      return { type: 'topology', question, nodeDomains };
    }
    const domains = answer(question, nodeDomains, era, attempt.pickFor(draft.hostname));
    if (domains.length === 0) return { type: 'topology', question, nodeDomains };
    if (!question.group.byHost) answers = narrowed(answers, [[key, oneOf(domains)]]);
  }
  if (answers === NO_REQUIREMENTS) return held;
  for (const [key, wanted] of answers)
    if (wanted.values.size === 0) return { type: 'answer', conflict: { key, wanted, held: held.get(key) ?? ANY } };
  const conflict = claimConflict(held, answers, snapshot.wellKnown);
  return conflict ? { type: 'answer', conflict } : narrowed(held, answers);
}

/** The shape's types already suit its own requirements, so only the keys that changed are tested. */
function remainingMachines(shape: Shape, requirements: Requirements, load: NodeLoad): Machine[] {
  if (requirements === shape.requirements) return shape.machines.filter(({ room }) => fitsIn(load, room));
  const changed: [string, Requirement][] = [];
  let allowed: ReturnType<typeof offeringTest> | undefined;
  requirements.forEach((requirement, key) => {
    if (shape.requirements.get(key) === requirement) return;
    // An offering that suits shows that its type does.
    if (key === ZONE || key === CAPACITY_TYPE) allowed = offeringTest(requirements);
    else changed.push([key, requirement]);
  });
  let markets: Machine['markets'] | undefined;
  let isOffered = true;
  return shape.machines.filter((machine) => {
    if (allowed && machine.markets !== markets) isOffered = (markets = machine.markets).some(allowed);
    return (
      isOffered && fitsIn(load, machine.room) && (changed.length === 0 || intersects(machine.requirements, changed))
    );
  });
}

function shapeWithin(
  snapshot: Snapshot,
  attempt: SolveAttempt,
  draft: Draft,
  held: Requirements,
): Shape | SolveRefusal {
  const { shape } = draft;
  const requirements = withAnswers(snapshot, attempt, draft, held);
  if ('type' in requirements) return requirements;
  const load = plus(shape.load, attempt.demand.load);
  const machines = remainingMachines(shape, requirements, load);
  if (machines.length === 0) return { type: 'machines', machines: shape.machines, requirements, load };
  const { hostPorts } = attempt.demand.spec;
  const ports = hostPorts.length > 0 ? [...shape.ports, ...hostPorts] : shape.ports;
  const key = draft.template.hasMinValues ? keyBelowMinValues(machines, requirements) : undefined;
  if (key === undefined) return { requirements, machines, load, ports };
  // BestEffort lowers the bar only for a claim's first pod: an open claim must keep the variety that it has.
  const lenient = snapshot.cluster.settings.karpenter['min-values-policy'] === 'BestEffort' && draft.pods.length === 0;
  return lenient
    ? { requirements: withReachableMinValues(requirements, machines), machines, load, ports }
    : { type: 'minValues', key };
}

/** The draft's shape with the pod on it. */
export function shapeWith(snapshot: Snapshot, attempt: SolveAttempt, draft: Draft): Shape | SolveRefusal {
  const { demand, volumes } = attempt;
  const { shape, template } = draft;
  const taint = untolerated(demand.spec.tolerations, template.pool.taints);
  if (taint) return { type: 'taint', taint };
  if (portsClash(demand.spec.hostPorts, shape.ports)) return PORT_TAKEN;
  const conflict = claimConflict(shape.requirements, demand.requirements, snapshot.wellKnown);
  if (conflict) return { type: 'requirements', conflict };
  const held = narrowed(shape.requirements, demand.requirements);
  let result: Shape | SolveRefusal = NO_ROOM;
  for (const choice of volumes) {
    const unreachable = claimConflict(held, choice, snapshot.wellKnown);
    result = unreachable
      ? { type: 'volume', conflict: unreachable }
      : shapeWithin(snapshot, attempt, draft, narrowed(held, choice));
    if (!('type' in result)) break;
  }
  return result;
}
