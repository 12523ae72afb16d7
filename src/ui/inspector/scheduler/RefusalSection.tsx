import type { AttemptReport } from '../../../core/scheduler/explain/attemptReport.ts';
import { Note, Section, Table } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { longCause } from '../../wording/causes.ts';
import { ReasonRows } from './Reasons.tsx';
import styles from './scheduler.module.css';

const GROUPS_SHOWN = 10;

/** Each node's first failing filter. */
export function RefusalSection({
  attempt: { refusals, nodeCount },
  folded,
}: {
  attempt: AttemptReport;
  folded: boolean;
}) {
  const refused = refusals.reduce((sum, { count }) => sum + count, 0);
  if (refused === 0) return null;
  return (
    <Section
      title={
        nodeCount === 1
          ? 'The only node is ruled out'
          : `${refused.toLocaleString('en')} of ${plural(nodeCount, 'node')} ruled out`
      }
      folded={folded}
    >
      <Table label="First failing filter of each node">
        {refusals.slice(0, GROUPS_SHOWN).map(({ plugin, count, nodes }, index) => (
          <tbody key={index}>
            <tr>
              <th scope="rowgroup" className={styles.group}>
                <strong>{plugin}</strong>, {plural(count, 'node')}
                {count > nodes.length && ` (the first ${nodes.length})`}
              </th>
            </tr>
            <ReasonRows
              reasons={nodes.map(({ name, cause, reserved }) => ({
                of: `Node/${name}`,
                text: `${reserved ? 'With the pods nominated for it: ' : ''}${longCause(cause)}`,
              }))}
            />
          </tbody>
        ))}
      </Table>
      {refusals.length > GROUPS_SHOWN && (
        <Note>
          The {GROUPS_SHOWN} commonest of {refusals.length} reasons are shown.
        </Note>
      )}
    </Section>
  );
}
