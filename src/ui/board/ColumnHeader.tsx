import type { ReactNode } from 'react';
import { domainNoun } from '../../core/kube/labels.ts';
import { domainColour } from '../kit/looks.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import styles from './Board.module.css';
import { zoneOfColumn, type Column } from './columnModel.ts';
import { VerdictMark } from './drag/VerdictMark.tsx';
import { useDrag } from './drag/dragState.ts';
import { troubleIn } from './faultWords.ts';
import { columnPlace } from './places.ts';
import { Remarks } from './Remark.tsx';
import { VerbsButton } from './verbs/VerbsButton.tsx';

export const columnTitle = ({ key, value }: Column): string =>
  value === null ? `No ${domainNoun(key)} label` : value || `${domainNoun(key)}=""`;

/** What `matching` counts. */
export function useCounted(): string {
  const large = useRun((run) => run.large);
  const ref = useView(({ workload, allWorkloads }) => (large && allWorkloads ? null : workload));
  return useRun(({ workloadByRef }) => workloadByRef.get(ref ?? '')?.label) ?? 'pods';
}

/** With no zone, the faults that strike every zone. */
export function Trouble({ zone }: { zone?: string }) {
  const faults = useRun((run) => run.faults);
  const outages = useRun((run) => run.outages);
  return <Remarks remarks={troubleIn(zone, { faults, outages })} />;
}

export function ColumnHeader({ column, index, title }: { column: Column; index: number; title?: ReactNode }) {
  const zone = zoneOfColumn(column);
  const counted = useCounted();
  const count = column.nodes.reduce((sum, { matching }) => sum + matching, 0);
  const large = useRun((run) => run.large);
  // Where its nodes are in sight they give a pod's verdicts, and the header keeps the count that explains them.
  const marked = useDrag(({ item }) => item?.kind !== 'pod' || large || column.nodes.length === 0);
  return (
    <div className={styles.columnHeader}>
      <div className={styles.titleRow}>
        <span
          className={styles.swatch}
          style={{ background: column.value === null ? 'var(--line-strong)' : domainColour(index) }}
        />
        <h2 title={columnTitle(column)}>{title ?? <bdi>{columnTitle(column)}</bdi>}</h2>
        <span className={styles.count} title={`${counted}: ${count} here, not counting terminating pods`}>
          <span>{counted}</span> <strong data-count>{count.toLocaleString('en')}</strong>
        </span>
        {zone !== null && <VerbsButton subject={{ kind: 'zone', id: zone }} name={zone} />}
        {marked && <VerdictMark place={columnPlace(column.value)} className={styles.columnVerdict} />}
      </div>
      {zone !== null && <Trouble zone={zone} />}
    </div>
  );
}
