import { MINUTE, type Millis } from '../kube/time.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { TimedAction } from './settle.ts';

/** How long a node that no group replaces has to drain. */
const DRAIN_TURN = 10 * MINUTE;

/**
 * Takes every node out of service once: the groups one after another, each as its cloud would upgrade it, and then the
 * other nodes by a drain each. A node that will not drain is passed over, so that the workloads behind it are tried too.
 */
export class NodeUpgrade {
  /** All of its events have been given out. */
  isPlanned = false;
  readonly #actions: TimedAction[] = [];
  readonly #groups: string[];
  readonly #nodes: readonly string[];
  readonly #start: Millis;

  /** With `only`, just those nodes are drained. */
  constructor({ cluster, cloud }: Simulation, start: Millis, only?: readonly string[]) {
    this.#groups = (only ? [] : cluster.objects.all('NodeGroup')).flatMap(({ name }) =>
      cloud.membersOf(name).length > 0 && !cloud.state.retired.has(name) ? name : [],
    );
    this.#nodes = only ?? cluster.nodes.flatMap(({ name, node }) => (node.unschedulable ? [] : name));
    this.#start = start;
  }

  /** What to play next; nothing while a group is still being replaced. */
  next(simulation: Simulation): TimedAction[] {
    const { now } = simulation.cluster;
    if (this.isPlanned || now < (this.#actions.at(-1)?.at ?? 0) || simulation.actors.replacement?.running().length)
      return [];
    const at = (Math.floor(now / MINUTE) + 1) * MINUTE;
    const nodeGroup = this.#groups.shift();
    this.isPlanned = nodeGroup === undefined;
    const added: TimedAction[] =
      nodeGroup === undefined
        ? this.#drains(simulation, at)
        : [{ at, action: { type: 'replaceNodes', nodeGroup, onTimeout: 'skip' } }];
    this.#actions.push(...added);
    return added;
  }

  /** The nodes whose time to drain runs out at `time`. */
  overdueAt({ actors }: Simulation, time: Millis): string[] {
    const replaced = (actors.replacement?.running() ?? []).flatMap(({ nodes, plan }) =>
      nodes.flatMap(({ name, stage, since }) =>
        stage === 'draining' && since + plan.drainTimeout <= time ? name : [],
      ),
    );
    const drained = this.#actions.flatMap(({ at, action }) =>
      at === time && action.type === 'uncordon' && 'node' in action ? action.node : [],
    );
    return [...replaced, ...drained];
  }

  /** A drain for each old node that is left and has not timed out yet, as when its group's new nodes never came. */
  #drains({ cluster, actors }: Simulation, from: Millis): TimedAction[] {
    const runs = actors.replacement?.state.replacements.filter(({ startedAt }) => startedAt >= this.#start) ?? [];
    const tried = new Set(runs.flatMap(({ nodes }) => nodes.flatMap(({ name, timedOut }) => (timedOut ? name : []))));
    return this.#nodes
      .filter((node) => cluster.node(node) && !tried.has(node))
      .flatMap((node, turn): TimedAction[] => [
        { at: from + turn * DRAIN_TURN, action: { type: 'drain', node } },
        { at: from + (turn + 1) * DRAIN_TURN, action: { type: 'uncordon', node } },
      ]);
  }
}
