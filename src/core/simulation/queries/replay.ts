import type { Cluster } from '../../cluster/cluster.ts';
import { memoized } from '../../kube/memoized.ts';
import type { Scenario } from '../../kube/scenario.ts';
import type { Millis } from '../../kube/time.ts';
import type { ActorOf, ProgramName } from '../programs.ts';
import type { Simulation } from '../simulation.ts';
import type { QueryContext } from './context.ts';

type ObserverOf<Name extends ProgramName> = ActorOf<Name> extends { observer: infer Observer } ? Observer : never;

/** The past of a run never changes, and the page asks on every move of the playhead, so the newest answers are kept. */
const answersOf = memoized<Scenario, Map<string, unknown>>(() => new Map());
const ANSWERS_KEPT = 16;

/**
 * Plays the instant `at` again with an observer on one program, and returns what `read` makes of it afterwards.
 * `about` tells apart the questions about one instant. The program must be running.
 */
export function replay<Name extends ProgramName, Observer extends ObserverOf<Name>, Answer>(
  context: QueryContext,
  { program, at, about }: { program: Name; at: Millis; about: string },
  observe: (cluster: Cluster) => Observer,
  read: (observer: Observer, after: Simulation) => Answer,
): Answer {
  const { scenario } = context.simulation;
  const kept = answersOf(scenario);
  const question = `${program} ${at} ${about}`;
  if (!kept.has(question)) {
    if (kept.size >= ANSWERS_KEPT) kept.clear();
    const past = context.justBefore(at);
    const observer = observe(past.cluster);
    Object.assign(past.actors[program] ?? {}, { observer });
    kept.set(question, read(observer, past.runUntil(at)));
  }
  return kept.get(question) as Answer;
}
