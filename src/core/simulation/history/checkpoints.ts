import type { Millis } from '../../kube/time.ts';
import type { Checkpoint, Simulation } from '../simulation.ts';

/** The most nodes, pods and objects that all checkpoints together refer to, and the most checkpoints. */
export const CHECKPOINT_BUDGET = { records: 1_000_000, count: 200 };

const sizeOf = ({ cluster }: Checkpoint) => cluster.nodes.length + cluster.pods.length + cluster.objects.length;

/** Checkpoints spread evenly over a run's work. When they outgrow the budget, every second one goes. */
export class Checkpoints {
  #kept: Checkpoint[] = [];
  #stride = 1;
  #instantsSinceLast = 0;

  /** Called after each instant. One is taken once replaying up to here would cost about as much as restoring. */
  offer(simulation: Simulation): void {
    const last = this.#kept.at(-1);
    const work = simulation.cluster.version - (last?.cluster.version ?? 0) + 10 * ++this.#instantsSinceLast;
    if (last && work < this.#stride * Math.max(200, sizeOf(last) / 2)) return;
    this.#kept.push(simulation.checkpoint());
    this.#instantsSinceLast = 0;
    if (
      this.#kept.length > 2 &&
      (this.#kept.length > CHECKPOINT_BUDGET.count || this.records > CHECKPOINT_BUDGET.records)
    ) {
      this.#kept = this.#kept.filter((_, index) => index % 2 === 0);
      this.#stride *= 2;
    }
  }

  get records(): number {
    return this.#kept.reduce((sum, checkpoint) => sum + sizeOf(checkpoint), 0);
  }

  atOrBefore(time: Millis): Checkpoint | undefined {
    return this.#kept.findLast(({ cluster }) => cluster.now <= time);
  }

  dropAfter(time: Millis): void {
    this.#kept = this.#kept.filter(({ cluster }) => cluster.now <= time);
  }
}
