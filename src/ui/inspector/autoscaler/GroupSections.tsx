import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatClock, formatSpan, type Millis } from '../../../core/kube/time.ts';
import type { GroupAnswer } from '../../../core/simulation/queries/autoscaler.ts';
import { openForm } from '../../forms/openForm.ts';
import { Button } from '../../kit/Button.tsx';
import { Countdown } from '../../kit/Countdown.tsx';
import { Facts, Lead, Note, Section } from '../../kit/text.tsx';
import { useQuery } from '../../state/query.ts';
import { plural } from '../../wording/amounts.ts';
import { DecisionTables } from './DecisionTables.tsx';

const RULES = {
  current: 'A success does not clear the record, so a later failure doubles it again.',
  2018: 'Under the 2018 rule a success clears the record, and a failure during a backoff starts again from the first length.',
};

function sentence({ backoff, target, maxSize, onTheirWay }: GroupAnswer): ReactNode[] {
  if (backoff?.running)
    return [
      `A scale-up failed, so the group is backed off for ${formatSpan(backoff.duration)}. It can be asked again in `,
      <Countdown key="left" until={backoff.until} />,
      '.',
    ];
  if (onTheirWay > 0) return [`It is waiting for ${plural(onTheirWay, 'node')} from the cloud.`];
  return [target >= maxSize ? 'It is at its maximum size.' : `It can grow by ${plural(maxSize - target, 'node')}.`];
}

function ladder(initial: Millis, cap: Millis): string {
  const lengths = [initial];
  for (let length = initial; length > 0 && length < cap;) lengths.push((length = Math.min(2 * length, cap)));
  return lengths.map(formatSpan).join(' → ');
}

function BackoffRecord({ backoff, initial, cap, rule }: GroupAnswer) {
  if (!backoff) return null;
  const { failures, failedAt, error, duration, until, next, resetAt } = backoff;
  const length = (span: Millis) => `${formatSpan(span)}${span >= cap ? ' (the cap)' : ''}`;
  return (
    <Section title="Backoff record">
      <Facts
        rows={[
          ['Failures', `${failures}, the last at ${formatClock(failedAt)}`],
          ['Error', error && `${error.errorClass}.${error.errorCode}: ${error.message}`],
          ['Backoff', `${length(duration)}, until ${formatClock(until)}`],
          ['Next time', length(next)],
          ['Doubling', ladder(initial, cap)],
          ['Reset', `after ${formatClock(resetAt)}, if nothing fails until then`],
        ]}
      />
      <Note>{RULES[rule]}</Note>
    </Section>
  );
}

export function GroupSections({ group }: { group: string }) {
  const answer = useQuery('groupAccount', { group });
  if (!answer) return null;
  const { target, minSize, maxSize, decision } = answer;
  return (
    <>
      <Section title="Can this group grow?">
        <Lead>{sentence(answer)}</Lead>
        <Facts
          rows={[
            ['Target size', target],
            ['Bounds', `${minSize} to ${maxSize}`],
          ]}
        />
        <div>
          <Button small icon={Pencil} onClick={() => openForm({ form: 'group', group })}>
            Edit the group
          </Button>
        </div>
      </Section>
      <BackoffRecord {...answer} />
      {decision && (
        <Section folded={answer.backoff?.running} title={`Last chosen at ${formatClock(decision.time)}`}>
          <DecisionTables decision={decision} />
        </Section>
      )}
    </>
  );
}
