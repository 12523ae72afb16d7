import type { StepOutcome, Step } from '../../../core/karpenter/explain/steps.ts';
import type { ShapeView } from '../../../core/karpenter/explain/views.ts';
import { parseRef } from '../../../core/kube/meta.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { Lead, Note } from '../../kit/text.tsx';
import { amount, perHour } from '../../wording/amounts.ts';
import { GroupTable } from './GroupTable.tsx';
import { Refusals, type ClaimNamer } from './Refusals.tsx';
import { droppedWords } from './words.ts';

const ASPECTS: readonly [name: string, read: (shape: ShapeView) => string][] = [
  ['Zones', ({ zones }) => zones.join(', ')],
  ['Capacity', ({ capacityTypes }) => capacityTypes.join(', ')],
  ['Requests', ({ cpu, memory }) => `${amount('cpu', cpu)}, ${amount('memory', memory)}`],
  ['Types', ({ types }) => String(types)],
  ['Cheapest', ({ cheapest, price }) => `${cheapest}, ${perHour(price)}`],
];

const DROPPING_ORDER =
  'It drops one thing at a time, in a fixed order, even if that was not in the way: a required node term that has an alternative, then preferred pod affinity, anti-affinity, node affinity and spread.';

function outcomeWords(outcome: StepOutcome, claimName: ClaimNamer): string {
  if (outcome.type === 'node') return `fits on ${outcome.name}${outcome.booting ? ', which is booting' : ''}`;
  if (outcome.type === 'claim')
    return outcome.opened
      ? `opens ${claimName(outcome.number)} in the pool ${outcome.pool}`
      : `joins ${claimName(outcome.number)}`;
  return outcome.dropped
    ? `fits nowhere, so Karpenter ${droppedWords(outcome.dropped)}`
    : 'fits nowhere, and has nothing left to give up';
}

function Narrowing({ before, after }: { before: ShapeView; after: ShapeView }) {
  return (
    <DataTable
      label="How the claim narrows"
      headings={['The claim', 'Before', 'After']}
      rows={ASPECTS.map(([name, read]) => [
        name,
        read(before),
        read(after) === read(before) ? 'same' : <strong key="after">{read(after)}</strong>,
      ])}
    />
  );
}

export function StepView({ step, claimName }: { step: Step; claimName: ClaimNamer }) {
  const { pod, groups, outcome } = step;
  const failed = outcome.type === 'failed';
  const refusals = <Refusals step={step} claimName={claimName} />;
  return (
    <>
      <div role="status">
        <Lead>
          <strong>{parseRef(`Pod/${pod}`).name}</strong> {outcomeWords(outcome, claimName)}.
        </Lead>
      </div>
      {failed && refusals}
      {failed && outcome.dropped && <Note>{DROPPING_ORDER}</Note>}
      {groups.map((group, index) => (
        <GroupTable key={index} group={group} claimName={claimName} />
      ))}
      {outcome.type === 'claim' && <Narrowing before={outcome.before} after={outcome.after} />}
      {!failed && refusals}
    </>
  );
}
