import { bisector } from 'd3-array';
import type { Pod } from '../../cluster/pod.ts';
import { NO_RESOURCES, type Resources } from '../../kube/resources.ts';
import { isValid, refusesForGood } from '../topology/answers.ts';
import type { Topology } from '../topology/topology.ts';
import type { Cohort } from './cohort.ts';
import { limitsUsed, withinLimits, withLargest } from './limits.ts';
import { fitsIn } from './load.ts';
import {
  newDraft,
  objection,
  shapeWith,
  stateNodeRefusal,
  type SolveAttempt,
  type Draft,
  type Shape,
} from './placement.ts';
import type { PoolTemplate } from './poolTemplate.ts';
import type { PoolRefusal, SolveRefusal } from './refusal.ts';
import { stateNodeWith, type StateNode } from './stateNode.ts';
import type { Snapshot } from './snapshot.ts';

type Place = StateNode | Draft;

export const fewestPodsFirst = (a: Draft, b: Draft): number => a.pods.length - b.pods.length || a.rank - b.rank;

const TURNS = bisector(fewestPodsFirst);

/** Where a solve has put its pods so far. Nothing in it is ever undone. */
export class Plan {
  readonly snapshot: Snapshot;
  readonly drafts: Draft[] = [];
  /** The pods that go to existing nodes, by node. */
  readonly nominations = new Map<string, Pod[]>();
  placed = 0;
  readonly #topology: Topology;
  readonly #removed: ReadonlySet<StateNode>;
  /** What is left of the nodes that have taken pods. */
  readonly #filled = new Map<StateNode, StateNode>();
  /** The drafts, in the order in which they are tried. */
  readonly #inTurn: Draft[] = [];
  readonly #limitsUsed = new Map<PoolTemplate, Resources>();

  constructor(snapshot: Snapshot, topology: Topology, removed: ReadonlySet<StateNode>) {
    this.snapshot = snapshot;
    this.#removed = removed;
    this.#topology = topology;
  }

  /** Puts the pod in the first place that accepts it, or returns why no pool would open a claim for it. */
  place(attempt: SolveAttempt, cohort: Cohort): Place | PoolRefusal[] {
    return (
      this.#onStateNode(attempt, cohort) ?? this.#onOpenDraft(attempt, cohort) ?? this.#onNewDraft(attempt, cohort)
    );
  }

  /** The claim that the pool would open next. */
  blankDraft(template: PoolTemplate): Draft | SolveRefusal {
    if (template.machines.length === 0) return { type: 'emptyPool' };
    const machines = withinLimits(template.machines, template.pool.limits, this.#used(template));
    return machines.length > 0 ? newDraft(template, machines, this.drafts.length + 1) : { type: 'limits' };
  }

  /** The existing nodes, as the plan has left them so far. */
  stateNodes(): StateNode[] {
    return this.snapshot.stateNodes
      .filter((stateNode) => !this.#removed.has(stateNode))
      .map((stateNode) => this.#filled.get(stateNode) ?? stateNode);
  }

  #used(template: PoolTemplate): Resources {
    if (template.pool.limits.size === 0) return NO_RESOURCES;
    let used = this.#limitsUsed.get(template);
    if (!used) this.#limitsUsed.set(template, (used = limitsUsed(template.pool, this.stateNodes())));
    return used;
  }

  #onStateNode(attempt: SolveAttempt, cohort: Cohort): StateNode | undefined {
    const shortlist = this.snapshot.shortlists.for(attempt);
    const hopeful = cohort.hopefulStateNodes;
    for (let at = 0; at < hopeful.length || cohort.stateNodesSeen < shortlist.length;) {
      const known = at < hopeful.length;
      const original = (known ? hopeful[at] : shortlist[cohort.stateNodesSeen++]) as StateNode;
      const stateNode = this.#filled.get(original) ?? original;
      const closed = this.#removed.has(original) || !fitsIn(attempt.demand.load, stateNode.free);
      const question = closed ? undefined : objection(attempt, stateNode);
      if (closed || (question ? refusesForGood(question) : stateNodeRefusal(attempt, stateNode))) {
        if (known) hopeful.splice(at, 1);
        continue;
      }
      hopeful[at++] = original;
      if (!question) return this.#addToStateNode(attempt, cohort, original, stateNode);
    }
    return undefined;
  }

  #addToStateNode(
    { pod, demand, disks }: SolveAttempt,
    { membership }: Cohort,
    original: StateNode,
    stateNode: StateNode,
  ): StateNode {
    this.#filled.set(original, stateNodeWith(stateNode, demand, disks));
    const nominated = this.nominations.get(stateNode.name);
    if (nominated) nominated.push(pod);
    else this.nominations.set(stateNode.name, [pod]);
    this.#topology.recordOnNode(pod, membership, stateNode);
    this.placed++;
    return stateNode;
  }

  #onOpenDraft(attempt: SolveAttempt, cohort: Cohort): Draft | undefined {
    const { closedDrafts } = cohort;
    while (closedDrafts.length <= this.drafts.length) closedDrafts.push(false);
    for (let at = 0; at < this.#inTurn.length; at++) {
      const draft = this.#inTurn[at] as Draft;
      if (closedDrafts[draft.number]) continue;
      const shape = hostIsClosed(attempt, draft) ? null : shapeWith(this.snapshot, attempt, draft);
      if (shape && !('type' in shape)) {
        // A stable sort leaves a claim that has just grown ahead of those that already had as many pods.
        draft.rank = -this.placed;
        this.#inTurn.splice(at, 1);
        return this.#addToDraft(attempt, cohort, draft, shape);
      }
      closedDrafts[draft.number] = !shape || isLasting(shape);
    }
    return undefined;
  }

  #onNewDraft(attempt: SolveAttempt, cohort: Cohort): Draft | PoolRefusal[] {
    const refusals: PoolRefusal[] = [];
    for (const template of this.snapshot.templates) {
      const draft = this.blankDraft(template);
      const shape = 'type' in draft ? draft : shapeWith(this.snapshot, attempt, draft);
      if ('type' in shape) refusals.push({ pool: template.pool.name, refusal: shape });
      else if (!('type' in draft)) {
        this.drafts.push(draft);
        if (template.pool.limits.size > 0)
          this.#limitsUsed.set(template, withLargest(this.#used(template), shape.machines));
        return this.#addToDraft(attempt, cohort, draft, shape);
      }
    }
    return refusals;
  }

  #addToDraft({ pod }: SolveAttempt, { membership }: Cohort, draft: Draft, shape: Shape): Draft {
    draft.shape = shape;
    draft.pods.push(pod);
    this.#inTurn.splice(TURNS.left(this.#inTurn, draft), 0, draft);
    this.#topology.recordOnClaim(
      pod,
      membership,
      shape.requirements,
      draft.template.pool.taints,
      this.snapshot.wellKnown,
    );
    this.placed++;
    return draft;
  }
}

function hostIsClosed({ questions }: SolveAttempt, { hostname }: Draft): boolean {
  for (const question of questions)
    if (question.group.byHost && refusesForGood(question) && !isValid(question, hostname)) return true;
  return false;
}

/** A claim only narrows and fills, so these hold for the rest of the solve. */
function isLasting(refusal: SolveRefusal): boolean {
  if (refusal.type === 'machines') return !refusal.machines.some(({ room }) => fitsIn(refusal.load, room));
  if (refusal.type === 'requirements') return refusal.conflict.held !== undefined;
  return refusal.type === 'taint' || refusal.type === 'ports';
}
