import { autoscaler } from '../autoscaler/program.ts';
import { cloud } from '../cloud/program.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { Actor, Program } from '../cluster/program.ts';
import { controllers } from '../controllers/program.ts';
import { descheduler } from '../descheduler/program.ts';
import { cronJob } from '../cronJob/program.ts';
import { hpa } from '../hpa/program.ts';
import { karpenter } from '../karpenter/program.ts';
import { keda } from '../keda/program.ts';
import { allObjectsOf, type Action, type ActionOf, type Scenario } from '../kube/scenario.ts';
import { replacement } from '../replacement/program.ts';
import { scheduler } from '../scheduler/program.ts';
import { shortfall } from '../shortfall/program.ts';
import { moveNode, movePod } from './moves.ts';

/** Every program, in the order in which they start, take an event, and act within their phase. */
const PROGRAMS = {
  cloud,
  controllers,
  cronJob,
  scheduler,
  replacement,
  hpa,
  keda,
  autoscaler,
  karpenter,
  descheduler,
  shortfall,
};

export type ProgramName = keyof typeof PROGRAMS;
export type ActorOf<Name extends ProgramName> = ReturnType<(typeof PROGRAMS)[Name]['start']>;
export type Actors = { [Name in ProgramName]?: ActorOf<Name> };

type Handled = { [Name in ProgramName]: keyof (typeof PROGRAMS)[Name]['actions'] }[ProgramName];
type Handler<Subject> = (subject: Subject, action: Action) => string | null;

/** The actions that no program takes, which are the board's drags. One that nobody takes does not compile. */
const DRAGS: {
  [Type in Exclude<Action['type'], Handled>]: (cluster: Cluster, action: ActionOf<Type>) => string | null;
} = {
  movePod: (cluster, { pod, node }) => movePod(cluster, pod, node),
  moveNode: (cluster, { node, zone }) => moveNode(cluster, node, zone),
};

/** A program as the simulation handles it, without the types that its declaration was checked against. */
export interface AnyProgram extends Program<Actor, never, Actors> {
  readonly name: ProgramName;
  readonly actions: Partial<Record<Action['type'], Handler<Actor>>>;
}

export const ALL_PROGRAMS = Object.entries(PROGRAMS).map(([name, program]) => ({ name, ...program }) as AnyProgram);

export const dragOf = ({ type }: Action) => (DRAGS as Partial<Record<Action['type'], Handler<Cluster>>>)[type];

/** The programs that have work in a scenario. */
export function programsOf(scenario: Scenario): AnyProgram[] {
  const { events, settings } = scenario;
  const kinds = new Set(allObjectsOf(scenario).map(({ kind }) => kind));
  return ALL_PROGRAMS.filter(
    (program) =>
      program.kinds === 'always' ||
      program.enabledBy?.(settings) ||
      program.kinds.some((kind) => kinds.has(kind)) ||
      events.some(({ action }) => action.type in program.actions),
  );
}
