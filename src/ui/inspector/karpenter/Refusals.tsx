import type { PlaceName } from '../../../core/karpenter/explain/probe.ts';
import type { Step } from '../../../core/karpenter/explain/steps.ts';
import { Note, Table } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { whyWords } from './words.ts';

export type ClaimNamer = (number: number) => string;

export const byNumber: ClaimNamer = (number) => `claim ${number}`;

export function Refusals({ step, claimName }: { step: Step; claimName: ClaimNamer }) {
  if (step.refusals.length === 0) return null;
  const nameOf = (place: PlaceName) =>
    place.kind === 'claim' ? claimName(place.number) : place.kind === 'pool' ? `new in ${place.name}` : place.name;
  return (
    <>
      <Table label="Places that refuse the pod">
        <thead>
          <tr>
            <th scope="col">Not on</th>
            <th scope="col">Because</th>
          </tr>
        </thead>
        <tbody>
          {step.refusals.map(({ place, why }) => (
            <tr key={nameOf(place)}>
              <th scope="row" style={{ whiteSpace: 'nowrap' }}>
                {nameOf(place)}
              </th>
              <td>{whyWords(why)}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {step.moreRefusals > 0 && <Note>And {plural(step.moreRefusals, 'more place')}.</Note>}
    </>
  );
}
