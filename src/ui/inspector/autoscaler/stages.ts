import type { UnremovableReason } from '../../../core/autoscaler/scaleDown/verdict.ts';
import { formatClock, formatSpan } from '../../../core/kube/time.ts';
import type { ScaleDownAnswer } from '../../../core/simulation/queries/autoscaler.ts';
import { amount, plural } from '../../wording/amounts.ts';
import { blockWords } from './sentences.ts';

type Detail = string | false | null | undefined;

export interface Stage {
  readonly name: string;
  readonly state: 'passes' | 'fails' | 'waits' | 'unreached';
  readonly detail: Detail;
}

interface Check {
  readonly name: string;
  /** Its name when it stops the node. */
  readonly otherwise: string;
  readonly stops: (answer: ScaleDownAnswer) => boolean;
  /** It passes with time alone. */
  readonly timed?: boolean;
  readonly detail: (answer: ScaleDownAnswer, stopped: boolean) => Detail;
}

const DELAYS = { add: 'a scale-up', delete: 'a removal', failure: 'a failed removal' };

const because =
  (...reasons: UnremovableReason[]) =>
  ({ verdict }: ScaleDownAnswer) =>
    reasons.some((reason) => reason === verdict?.reason);

/** Fine enough that a share just above its threshold never reads as equal to it. */
export const finePercent = (share: number): string => `${Math.ceil(share * 1000 - 1e-9) / 10}%`;

const atMinimum = because('NodeGroupMinSizeReached');

const CHECKS: readonly Check[] = [
  {
    name: 'Its group can shrink',
    otherwise: 'It has no group that can shrink',
    stops: (answer) => because('NotAutoscaled')(answer) || (atMinimum(answer) && answer.wait === null),
    detail: ({ group }) =>
      group
        ? `${group.name} has ${plural(group.target, 'node')}, and a minimum of ${group.minSize}.`
        : 'It is in no group.',
  },
  {
    name: 'It may be removed',
    otherwise: 'It may not be removed',
    stops: because('ScaleDownDisabledAnnotation', 'ScaleDownUnreadyDisabled', 'CurrentlyBeingDeleted'),
    detail: () => null,
  },
  {
    name: 'It is underused',
    otherwise: 'It is not underused',
    stops: because('NotUnderutilized'),
    detail({ verdict, threshold }, stopped) {
      if (!verdict?.utilization || threshold === null) return null;
      const { resource, requested, allocatable, share } = verdict.utilization;
      const sum = `${amount(resource, requested)} / ${amount(resource, allocatable)} = ${finePercent(share)}`;
      return `${sum}, ${stopped ? 'above' : 'within'} the threshold of ${finePercent(threshold)}.`;
    },
  },
  {
    name: 'No pod blocks it',
    otherwise: 'A pod blocks it',
    stops: because('BlockedByPod'),
    detail: ({ verdict, culpritHasLeft }) =>
      verdict?.block &&
      `${verdict.block.reason}. ${culpritHasLeft ? 'The pod has left since.' : blockWords(verdict.block).remedy}`,
  },
  {
    name: 'Its pods fit elsewhere',
    otherwise: 'Its pods do not all fit elsewhere',
    stops: because('NoPlaceToMovePods'),
    detail({ status, refusals }) {
      if (refusals?.nodes.some(({ cause }) => cause.type === 'skew'))
        return 'While they are tried, this node still counts as a spread domain with none of them, unless nodeTaintsPolicy is Honor.';
      return status?.stage === 'unneeded' && status.moves.length === 0 ? 'It has none that must move.' : null;
    },
  },
  {
    name: 'No delay is running',
    otherwise: 'A delay is running',
    timed: true,
    stops: ({ delay, verdict }) => delay !== null && verdict?.reason === null,
    detail: ({ delay }, stopped) =>
      stopped &&
      delay &&
      `After ${DELAYS[delay.kind]}, scale-down-delay-after-${delay.kind} runs until ${formatClock(delay.until)}. The unneeded clock runs on meanwhile.`,
  },
  {
    name: 'It has been unneeded for long enough',
    otherwise: 'Its unneeded clock is running',
    timed: true,
    stops: because('NotUnneededLongEnough', 'NotUnreadyLongEnough'),
    detail: ({ status, wait, ready }) =>
      status?.stage === 'unneeded' &&
      `Since ${formatClock(status.since)}; it takes more than ${formatSpan(wait ?? 0)}${ready ? '' : ' for a node that is not Ready'}.`,
  },
  {
    name: 'Nothing holds up its removal',
    otherwise: 'Its removal is held up',
    stops: because('NodeGroupMinSizeReached', 'MinimalResourceLimitExceeded', 'BlockedByOnCompletionPod'),
    detail: () => null,
  },
];

/** The stages of scale-down in the autoscaler's order. The first that stops the node hides the rest. */
export function stagesOf(answer: ScaleDownAnswer): Stage[] {
  const stoppedAt = CHECKS.findIndex(({ stops }) => stops(answer));
  return CHECKS.map(({ name, otherwise, timed, detail }, index) => {
    if (stoppedAt < 0 || index < stoppedAt) return { name, state: 'passes', detail: detail(answer, false) };
    if (index === stoppedAt) return { name: otherwise, state: timed ? 'waits' : 'fails', detail: detail(answer, true) };
    return { name, state: 'unreached', detail: timed ? detail(answer, false) : null };
  });
}
