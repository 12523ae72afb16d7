import { describeTaint } from '../../kube/taints.ts';
import { describeRequirement } from '../requirements/requirement.ts';
import type { Conflict } from '../requirements/requirements.ts';
import {
  objection,
  shapeWith,
  stateNodeRefusal,
  type SolveAttempt,
  type Draft,
  type Shape,
} from '../solver/placement.ts';
import { fewestPodsFirst, type Plan } from '../solver/plan.ts';
import { machineTests, type SolveRefusal } from '../solver/refusal.ts';
import type { StateNode } from '../solver/stateNode.ts';
import type { GroupType } from '../topology/rules.ts';

export type PlaceName =
  | { readonly kind: 'node' | 'pool'; readonly name: string }
  | { readonly kind: 'claim'; readonly number: number };

/** A refusal as plain data. */
export type Why =
  | { readonly type: 'room' | 'ports' | 'attachLimit' | 'limits' | 'emptyPool' | 'tooLarge' | 'noOffering' | 'noType' }
  | { readonly type: 'taint'; readonly taint: string }
  | { readonly type: 'requirements' | 'volume'; readonly wanted: string }
  | { readonly type: 'answer' | 'minValues'; readonly key: string }
  | { readonly type: 'topology'; readonly group: GroupType; readonly key: string };

export interface Probe {
  readonly refusals: readonly { readonly place: PlaceName; readonly why: Why }[];
  readonly stateNode?: StateNode;
  /** The claim that takes the pod, or else the new claim that came closest. */
  readonly draft?: Draft;
  readonly shape?: Shape;
}

const wantedIn = ({ key, wanted }: Conflict) => describeRequirement(key, wanted);

function whyOf(refusal: SolveRefusal): Why {
  switch (refusal.type) {
    case 'taint':
      return { type: 'taint', taint: describeTaint(refusal.taint) };
    case 'requirements':
    case 'volume':
      return { type: refusal.type, wanted: wantedIn(refusal.conflict) };
    case 'answer':
      return { type: 'answer', key: refusal.conflict.key };
    case 'topology':
      return { type: 'topology', group: refusal.question.group.rule.type, key: refusal.question.group.rule.key };
    case 'machines': {
      const suitable = machineTests(refusal).filter(({ meets }) => meets);
      if (suitable.length === 0) return { type: 'noType' };
      return { type: suitable.some(({ fits }) => fits) ? 'noOffering' : 'tooLarge' };
    }
    default:
      return refusal;
  }
}

function whyNotOn(attempt: SolveAttempt, stateNode: StateNode): Why | undefined {
  const refusal = stateNodeRefusal(attempt, stateNode);
  if (refusal) return whyOf(refusal);
  const rule = objection(attempt, stateNode)?.group.rule;
  return rule && { type: 'topology', group: rule.type, key: rule.key };
}

/** Asks every place in the solver's order, without its short cuts and without changing the plan. */
export function probe(attempt: SolveAttempt, plan: Plan): Probe {
  const refusals: Probe['refusals'][number][] = [];
  for (const stateNode of plan.stateNodes()) {
    const why = whyNotOn(attempt, stateNode);
    if (!why) return { refusals, stateNode };
    refusals.push({ place: { kind: 'node', name: stateNode.name }, why });
  }
  for (const draft of plan.drafts.toSorted(fewestPodsFirst)) {
    const shape = shapeWith(plan.snapshot, attempt, draft);
    if (!('type' in shape)) return { refusals, draft, shape };
    refusals.push({ place: { kind: 'claim', number: draft.number }, why: whyOf(shape) });
  }
  let closest: Draft | undefined;
  for (const template of plan.snapshot.templates) {
    const draft = plan.blankDraft(template);
    const shape = 'type' in draft ? draft : shapeWith(plan.snapshot, attempt, draft);
    if ('type' in shape) refusals.push({ place: { kind: 'pool', name: template.pool.name }, why: whyOf(shape) });
    if ('type' in draft) continue;
    if (!('type' in shape)) return { refusals, draft, shape };
    if (shape.type !== 'taint' && shape.type !== 'requirements') closest ??= draft;
  }
  return { refusals, ...(closest && { draft: closest }) };
}
