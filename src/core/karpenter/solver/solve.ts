import type { Pod } from '../../cluster/pod.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { hashText, mixHash, tieBreak } from '../../kube/order.ts';
import type { Pick } from '../topology/answers.ts';
import { Topology } from '../topology/topology.ts';
import { SolveCohorts } from './cohort.ts';
import type { Demand } from './demand.ts';
import type { SolveAttempt, Draft } from './placement.ts';
import { Plan } from './plan.ts';
import type { PoolRefusal } from './refusal.ts';
import type { Dropped } from './relaxation.ts';
import type { SolveRequest } from './requests.ts';
import type { StateNode } from './stateNode.ts';
import type { Snapshot } from './snapshot.ts';

export interface SolveProblem {
  readonly snapshot: Snapshot;
  readonly pods: readonly Pod[];
  /** Nodes to do without. */
  readonly without: readonly string[];
  /** Ends the solve early, for a caller that has no use for it once this holds of its claims. */
  readonly hopeless?: (drafts: readonly Draft[]) => boolean;
}

export interface Solution {
  readonly plan: Plan;
  readonly failures: ReadonlyMap<Pod, readonly PoolRefusal[]>;
  /** A pod failed after a random pick, so the same problem may go better another time. */
  readonly unlucky: boolean;
}

/** Sees each attempt before it changes the plan, and hears if it fails. */
interface SolveObserver {
  attempting(attempt: SolveAttempt, plan: Plan): void;
  failed(dropped: Dropped | null): void;
}

interface Entry {
  readonly request: SolveRequest;
  demand: Demand;
  refusals: readonly PoolRefusal[];
  unlucky: boolean;
}

const NO_REFUSALS: readonly PoolRefusal[] = [];

const largestFirst = (a: Entry, b: Entry) =>
  b.demand.load.cpu - a.demand.load.cpu ||
  b.demand.load.memory - a.demand.load.memory ||
  a.request.pod.createdAt - b.request.pod.createdAt ||
  a.request.lot - b.request.lot;

class Solver {
  readonly #snapshot: Snapshot;
  readonly #observer: SolveObserver | undefined;
  readonly #entries: Entry[];
  readonly #plan: Plan;
  readonly #cohorts: SolveCohorts;
  #attempts = 0;
  #picks = 0;

  constructor({ snapshot, pods, without }: SolveProblem, observer?: SolveObserver) {
    const { cluster, clusterCounts, stateNodesByName } = snapshot;
    this.#snapshot = snapshot;
    this.#observer = observer;
    this.#entries = pods.map((pod) => {
      const request = snapshot.requests.of(pod);
      return { request, demand: request.demand, refusals: NO_REFUSALS, unlucky: false };
    });
    const nodes = new Set(without.map((name) => stateNodesByName.get(name) as StateNode));
    const removal = { pods: groupBy(pods, ({ node, labels }) => (node === null ? null : labels)), nodes };
    const topology = new Topology(cluster, clusterCounts, removal, new Set(this.#entries.map(({ demand }) => demand)));
    this.#plan = new Plan(snapshot, topology, nodes);
    this.#cohorts = new SolveCohorts(topology, cluster.settings.topologyRule);
  }

  solve(hopeless: SolveProblem['hopeless']): Solution {
    const queue = this.#entries.sort(largestFirst);
    let next = 0;
    for (let fruitless = 0; fruitless < queue.length - next;) {
      const entry = queue[next++] as Entry;
      const outcome = this.#takeTurn(entry);
      fruitless = outcome === 'failed' ? fruitless + 1 : 0;
      if (outcome !== 'placed') queue.push(entry);
      else if (hopeless?.(this.#plan.drafts)) break;
    }
    const failed = queue.slice(next);
    return {
      plan: this.#plan,
      failures: new Map(failed.map(({ request, refusals }) => [request.pod, refusals])),
      unlucky: failed.some(({ unlucky }) => unlucky),
    };
  }

  #takeTurn(entry: Entry): 'placed' | 'relaxed' | 'failed' {
    for (let { demand } = entry; ;) {
      if (this.#attempt(entry, demand)) return 'placed';
      const next = this.#relax(demand);
      this.#observer?.failed(next && next.dropped);
      if (!next) return 'failed';
      ({ demand } = next);
      if (this.#snapshot.cluster.settings.topologyRule === '2023') {
        entry.demand = demand;
        return 'relaxed';
      }
    }
  }

  #relax(demand: Demand): ReturnType<Demand['relaxed']> {
    const next = demand.relaxed();
    if (next?.dropped.kind !== 'preferNoSchedule') return next;
    const useful = this.#snapshot.templates.some(({ pool }) =>
      pool.taints.some(({ effect }) => effect === 'PreferNoSchedule'),
    );
    return useful ? next : null;
  }

  #attempt(entry: Entry, demand: Demand): boolean {
    const { pod, volumes, disks, lot } = entry.request;
    const cohort = this.#cohorts.of(pod, demand, volumes);
    const draw = mixHash(mixHash(lot, this.#snapshot.drawnAt), ++this.#attempts);
    const attempt = {
      pod,
      demand,
      volumes,
      disks,
      questions: cohort.questions(),
      pickFor: (place: string) => this.#picker(draw, place),
    };
    this.#observer?.attempting(attempt, this.#plan);
    const { placed } = this.#plan;
    const picks = this.#picks;
    const result = cohort.failure?.placed === placed ? cohort.failure.refusals : this.#plan.place(attempt, cohort);
    if (!('length' in result)) return true;
    entry.refusals = result;
    if (this.#picks > picks) entry.unlucky = true;
    else cohort.failure = { placed, refusals: result };
    return false;
  }

  #picker(draw: number, place: string): Pick {
    return (domains, purpose) => {
      this.#picks++;
      const salt = tieBreak(draw, place, purpose);
      return domains.reduce((a, b) => (mixHash(salt, hashText(a)) <= mixHash(salt, hashText(b)) ? a : b));
    };
  }
}

/** Changes nothing in the cluster, and gives the same answer whenever it is given the same snapshot. */
export const solve = (problem: SolveProblem, observer?: SolveObserver): Solution =>
  new Solver(problem, observer).solve(problem.hopeless);
