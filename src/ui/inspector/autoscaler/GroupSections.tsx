import { Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FaultKind } from '../../../core/kube/scenario.ts';
import { formatClock, formatSpan, type Millis } from '../../../core/kube/time.ts';
import type { GroupAnswer } from '../../../core/simulation/queries/autoscaler.ts';
import { openForm } from '../../forms/openForm.ts';
import { settingEdit } from '../../forms/settingEdit.ts';
import { Button } from '../../kit/Button.tsx';
import { Countdown } from '../../kit/Countdown.tsx';
import { Field, Select } from '../../kit/fields.tsx';
import { Facts, Lead, Section } from '../../kit/text.tsx';
import { edit } from '../../state/edits.ts';
import { useQuery } from '../../state/query.ts';
import { plural } from '../../wording/amounts.ts';
import { DecisionTables } from './DecisionTables.tsx';
import { Similarity } from './Similarity.tsx';

const RULES = {
  current: 'A success does not clear a group’s failures, so a later one doubles its backoff again.',
  2018: 'Under the 2018 rule a success clears the record, and a failure during a backoff, or at its very end, starts again from the first length.',
};

const FAULTS: Record<FaultKind, string> = {
  stockout: 'the cloud is sold out',
  quota: 'the quota is used up',
  apiError: 'the cloud’s API is failing',
  neverRegisters: 'its new nodes never join',
};

function sentence({ backoff, target, maxSize, onTheirWay, fault }: GroupAnswer): ReactNode[] {
  if (backoff?.running)
    return [
      `A scale-up failed, so the group is backed off for ${formatSpan(backoff.duration)}. It can be asked again in `,
      <Countdown key="left" until={backoff.until} />,
      '.',
    ];
  if (onTheirWay > 0)
    return [`It is waiting for ${plural(onTheirWay, 'node')} from the cloud${fault ? `, but ${FAULTS[fault]}` : ''}.`];
  if (fault && target < maxSize)
    return [
      `Not now: ${FAULTS[fault]}. The autoscaler finds that out only when a Pending pod makes it ask this group.`,
    ];
  return [target >= maxSize ? 'It is at its maximum size.' : `It can grow by ${plural(maxSize - target, 'node')}.`];
}

function backoffDurations(initial: Millis, cap: Millis): string {
  const lengths = [initial];
  for (let length = initial; length > 0 && length < cap;) lengths.push((length = Math.min(2 * length, cap)));
  return lengths.map(formatSpan).join(' → ');
}

const setRule = (value: string) => void edit(settingEdit(['backoffRule'], value));

function BackoffRecord({ backoff, initial, cap }: GroupAnswer) {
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
          ['Doubling', backoffDurations(initial, cap)],
          ['Reset', `after ${formatClock(resetAt)}, if nothing fails until then`],
        ]}
      />
    </Section>
  );
}

export function GroupSections({ group }: { group: string }) {
  const answer = useQuery('groupAccount', { group });
  if (!answer) return null;
  const { target, minSize, maxSize, decision, rule, comparisons } = answer;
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
      {comparisons.length > 0 && (
        <Section
          folded={comparisons.every(({ differences }) => differences.length === 0)}
          title="Which groups share its scale-ups?"
        >
          <Similarity group={group} comparisons={comparisons} />
        </Section>
      )}
      {decision && (
        <Section folded={answer.backoff?.running} title={`Last chosen at ${formatClock(decision.time)}`}>
          <DecisionTables decision={decision} compares={false} />
        </Section>
      )}
      <Field label="Backoff rule, for every group" hint={RULES[rule]}>
        <Select small value={rule} options={['current', '2018']} onChange={setRule} />
      </Field>
    </>
  );
}
