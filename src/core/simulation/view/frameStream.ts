import type { Ref } from '../../kube/meta.ts';
import type { Simulation } from '../simulation.ts';
import { viewBoard } from './board.ts';
import { sameData } from './sameData.ts';
import type { Changes, Focus, Frame, NodeView, Overview, PodView } from './types.ts';

function changesSince<View>(
  sent: Map<string, View>,
  views: readonly View[],
  keyOf: (view: View) => string,
): Changes<View> {
  const present = new Set(views.map(keyOf));
  const removed = [...sent.keys()].filter((key) => !present.has(key));
  const changed = views.filter((view) => !sameData(sent.get(keyOf(view)), view));
  for (const key of removed) sent.delete(key);
  for (const view of changed) sent.set(keyOf(view), view);
  return { changed, removed };
}

/** Remembers what the page has, across edits too, and sends only what differs. */
export class FrameStream {
  readonly #pods = new Map<string, PodView>();
  readonly #nodes = new Map<string, NodeView>();
  readonly #looks = new Map<Ref, number>();
  #overview: Partial<Overview> = {};
  #seen: { simulation: Simulation; instants: number; focus: Focus } | null = null;

  /** For another document, whose workloads start again from the first colour. */
  forgetLooks(): void {
    this.#looks.clear();
  }

  next(simulation: Simulation, focus: Focus): Frame {
    const time = simulation.cluster.now;
    const seen = this.#seen;
    if (seen?.simulation === simulation && seen.instants === simulation.instants && sameData(seen.focus, focus))
      return { time, changes: null };
    this.#seen = { simulation, instants: simulation.instants, focus };
    const board = viewBoard(simulation, focus, this.#looks);
    const overview = Object.fromEntries(
      Object.entries(board.overview).filter(
        ([part, value]) => !sameData(this.#overview[part as keyof Overview], value),
      ),
    );
    this.#overview = board.overview;
    return {
      time,
      changes: {
        overview,
        pods: changesSince(this.#pods, board.pods, ({ key }) => key),
        nodes: changesSince(this.#nodes, board.nodes, ({ name }) => name),
      },
    };
  }
}
