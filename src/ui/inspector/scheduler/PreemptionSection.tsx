import { formatClock } from '../../../core/kube/time.ts';
import type { PreemptionReport } from '../../../core/scheduler/explain/preemptionReport.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Note, Section, numeric } from '../../kit/text.tsx';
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
        <DataTable
          label="Nodes where preemption would help"
          headings={['node', ...numeric('budgets broken', 'top priority', 'victims')]}
          rows={candidates.map((row) => [row.node, row.brokenBudgets, row.topPriority, row.victimCount])}
          chosen={candidates.map((row) => row.node === node)}
        />
      )}
      <DataTable
        label={`Pods weighed on ${node}`}
        headings={[`pod on ${node}`, ...numeric('priority'), 'outcome']}
        rows={pods.map(({ key, priority, fate }) => [<ObjectLink key={key} to={`Pod/${key}`} />, priority, fate])}
      />
      <Note>
        Every pod of lower priority is taken off, then put back while the newcomer still fits: first those that a
        disruption budget protects, then by priority, then the oldest. The rest are evicted.
      </Note>
    </Section>
  );
}
