import type { ReactNode } from 'react';
import { groupBy } from '../../../core/kube/groupBy.ts';
import type { Ref } from '../../../core/kube/meta.ts';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Table, Verdict } from '../../kit/text.tsx';
import styles from './scheduler.module.css';

const NAMES_SHOWN = 6;

interface Reason {
  readonly of: Ref;
  readonly text: string;
}

/** Table rows that give each reason once, with all that it holds for. `mark` goes before the names. */
export function ReasonRows({ reasons, mark }: { reasons: readonly Reason[]; mark?: ReactNode }) {
  return Array.from(
    groupBy(reasons, ({ text }) => text),
    ([text, alike]) => (
      <tr key={text}>
        <td className={styles.reason}>
          <span className={styles.names}>
            {mark}
            {alike.slice(0, NAMES_SHOWN).map(({ of }) => (
              <ObjectLink key={of} to={of} />
            ))}
            {alike.length > NAMES_SHOWN && <span>and {alike.length - NAMES_SHOWN} more</span>}
          </span>
          {text}
        </td>
      </tr>
    ),
  );
}

/** The reasons of those that pass, and then of those that fail. */
export function VerdictTable({ label, reasons }: { label: string; reasons: readonly (Reason & { ok: boolean })[] }) {
  return (
    <Table label={label}>
      <tbody>
        <ReasonRows mark={<Verdict ok />} reasons={reasons.filter(({ ok }) => ok)} />
        <ReasonRows mark={<Verdict ok={false} />} reasons={reasons.filter(({ ok }) => !ok)} />
      </tbody>
    </Table>
  );
}
