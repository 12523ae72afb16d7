import type { Cluster } from '../../cluster/cluster.ts';
import type { Ref } from '../../kube/meta.ts';
import type { Severity } from '../../kube/severity.ts';
import { NEVER, SECOND, type Millis } from '../../kube/time.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import type { Move } from '../fixes/move.ts';
import type { Subject } from '../fixes/subject.ts';
import type { Placement } from '../placement.ts';
import type { TimedAction } from '../settle.ts';

type Action = TimedAction['action'];

/** What to do to the cluster to see a harm, and how long after that to look. */
export interface Demonstration {
  readonly actions: readonly Action[];
  readonly after: Millis;
}

/** What sets a harm off, most ordinary first. `routine` is a rollout, a drain or the reclaiming of spot nodes. */
export const TRIGGERS = ['now', 'routine', 'nodeLoss', 'zoneLoss', 'none'] as const;

/** What a rule found about one workload, or about one other object. Hits with the same cause become one finding. */
export interface Hit {
  readonly workload: Placement | null;
  /** Others that are concerned, such as a budget or a node group. With no workload, the first is the subject. */
  readonly objects?: readonly Ref[];
  /** Tells one rule's causes apart. */
  readonly cause?: string;
  /** For an ordinary workload. It rises a step if the hit `takesDown` something that others depend on. */
  readonly severity: Severity;
  readonly takesDown?: boolean;
  readonly trigger: (typeof TRIGGERS)[number];
  readonly title: string;
  /** The title of a finding that has several hits. */
  readonly titleOfMany: (count: number) => string;
  /** A sentence with the numbers, which names its subject. */
  readonly why: string;
  /** What holds for all the hits of this cause. */
  readonly background?: string;
  readonly fix: string;
  /** Where it lies. */
  readonly nodes: readonly string[];
  /** Without this, it shows already. */
  readonly shownBy?: Demonstration;
  /** Changes to try when a proof is asked for, best first. `subjects` holds the workload, if the text spells it out. */
  readonly moves?: (subjects: readonly Subject[], text: string) => Move[];
}

/** The cluster under audit, once its pods have settled. A rule only reads it, and tries things in a fork. */
export interface AuditContext {
  readonly simulation: Simulation;
  readonly cluster: Cluster;
  /** Every workload, bare pods included. */
  readonly placements: readonly Placement[];
  /** Those that keep a number of replicas above 0. */
  readonly services: readonly Placement[];
  /** Those that have a node. */
  readonly zones: readonly string[];
  /** A copy of the run in which these actions have just been played. */
  readonly fork: (actions: readonly Action[]) => Simulation;
  /** Says that something was left out. */
  readonly skip: (object: Ref, reason: string) => void;
}

export interface Rule {
  /** Part of the JSON and of the acceptance annotation, so it never changes. */
  readonly name: string;
  /** What it looks for, in a line. */
  readonly summary: string;
  readonly find: (context: AuditContext) => Hit[];
}

/** A lost node's pods stop counting as Ready once it has been silent for 50 seconds. */
export const lossOf = (where: { zone: string } | { node: string }, after = 55 * SECOND): Demonstration => ({
  actions: [{ type: 'outage', zone: null, node: null, lasts: NEVER, launches: 'stockout', ...where }],
  after,
});
