import { formatClock } from '../../../core/kube/time.ts';
import type { PreemptionReport } from '../../../core/scheduler/explain/preemptionReport.ts';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Headings, Note, Section, Table, numeric } from '../../kit/text.tsx';
import { whyThatNode } from './sentences.ts';

const SPARED_SHOWN = 4;

/** Why that node, and why those victims. */
export function PreemptionSection({ report }: { report: PreemptionReport }) {
  const { at, node, preemptor, victims, spared, candidates, candidateCount } = report;
  const pods = [
    { ...preemptor, fate: 'nominated' },
    ...spared.slice(-SPARED_SHOWN).map((pod) => ({ ...pod, fate: 'put back' })),
    ...victims.map((pod) => ({ ...pod, fate: 'evicted' })),
  ];
  return (
    <Section title={`Preemption at ${formatClock(at)}`}>
      <p>{whyThatNode(report)}</p>
      {candidateCount > 1 && (
        <Table label="Nodes where preemption would help">
          <Headings of={['node', ...numeric('budgets broken', 'top priority', 'victims')]} />
          <tbody>
            {candidates.map((row) => (
              <tr key={row.node} data-chosen={row.node === node || undefined}>
                <th scope="row">{row.node}</th>
                <td data-number>{row.brokenBudgets}</td>
                <td data-number>{row.topPriority}</td>
                <td data-number>{row.victimCount}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      <Table label={`Pods weighed on ${node}`}>
        <Headings of={[`pod on ${node}`, ...numeric('priority'), 'outcome']} />
        <tbody>
          {pods.map(({ key, priority, fate }) => (
            <tr key={key}>
              <th scope="row">
                <ObjectLink to={`Pod/${key}`} />
              </th>
              <td data-number>{priority}</td>
              <td>{fate}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Note>
        Every pod of lower priority is taken off, then put back while the newcomer still fits: first those that a
        disruption budget protects, then by priority, then the oldest. The rest are evicted.
      </Note>
    </Section>
  );
}
