import type { PlaceName } from '../../../core/karpenter/explain/probe.ts';
import type { Step } from '../../../core/karpenter/explain/steps.ts';
import { groupBy } from '../../../core/kube/groupBy.ts';
import { Headings, Note, Table } from '../../kit/text.tsx';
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
      <Table label="Places that refuse the pod">
        <Headings of={['Not on', 'Because']} />
        <tbody>
          {Array.from(
            groupBy(step.refusals, ({ why }) => whyWords(why)),
            ([because, alike]) => (
              <tr key={because}>
                <th scope="row">
                  {alike.map(({ place }) => (
                    <div key={nameOf(place)}>{nameOf(place)}</div>
                  ))}
                </th>
                <td>{because}</td>
              </tr>
            ),
          )}
        </tbody>
      </Table>
      {step.moreRefusals > 0 && <Note>And {plural(step.moreRefusals, 'more place')}.</Note>}
    </>
  );
}
