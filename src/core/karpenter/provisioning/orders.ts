import { HOSTNAME } from '../../kube/labels.ts';
import type { Context } from '../context.ts';
import { cheapestFirst } from '../solver/machines.ts';
import type { Draft } from '../solver/placement.ts';
import type { Plan } from '../solver/plan.ts';
import type { SolveProblem } from '../solver/solve.ts';
import type { Order, SolveId } from '../state.ts';

const MAX_TYPES = 600;

export interface SolveObserver {
  /** Called for each solve that Karpenter acts on, before it does. */
  solving(problem: SolveProblem, id: SolveId): void;
}

export interface ObservedContext extends Context {
  readonly observer: SolveObserver | null;
}

/** Gives a solve its number, before anything is changed on its account. */
export function registerSolve(context: ObservedContext, problem: SolveProblem): SolveId {
  const id = { at: context.cluster.now, number: ++context.state.solves };
  context.observer?.solving(problem, id);
  return id;
}

export function orderOf({ template, pods, shape }: Draft, solve: SolveId): Order {
  const requirements = new Map(shape.requirements);
  requirements.delete(HOSTNAME);
  return {
    pool: template.pool.name,
    requirements,
    instanceTypes: cheapestFirst(shape.machines, requirements)
      .slice(0, MAX_TYPES)
      .map(({ name }) => name),
    pods: pods.map(({ key }) => key),
    solve,
  };
}

export const nominationsOf = ({ nominations }: Plan): Map<string, string[]> =>
  new Map([...nominations].map(([node, pods]) => [node, pods.map(({ key }) => key)]));
