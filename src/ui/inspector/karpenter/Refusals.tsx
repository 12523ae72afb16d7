import type { PlaceName } from '../../../core/karpenter/explain/probe.ts';
import type { Step } from '../../../core/karpenter/explain/steps.ts';
import { groupBy } from '../../../core/kube/groupBy.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { Note } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { whyWords } from './words.ts';

export type ClaimNamer = (number: number) => string;

export const byNumber: ClaimNamer = (number) => `claim ${number}`;

export function Refusals({ step, claimName }: { step: Step; claimName: ClaimNamer }) {
  if (step.refusals.length === 0) return null;
  const nameOf = (place: PlaceName) =>
    place.kind === 'claim' ? claimName(place.number) : place.kind === 'pool' ? `a new ${place.name} node` : place.name;
  return (
    <>
      <DataTable
        label="Places that refuse the pod"
        headings={['Not on', 'Because']}
        rows={Array.from(
          groupBy(step.refusals, ({ why }) => whyWords(why)),
          ([because, alike]) => [alike.map(({ place }) => <div key={nameOf(place)}>{nameOf(place)}</div>), because],
        )}
      />
      {step.moreRefusals > 0 && <Note>And {plural(step.moreRefusals, 'more place')}.</Note>}
    </>
  );
}
