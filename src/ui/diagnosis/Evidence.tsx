import type { DescribedBoard, Diagnosis } from '../../core/diagnosis/types.ts';
import { groupBy } from '../../core/kube/groupBy.ts';
import { FIRST_FAILURE_ONLY } from '../../core/kube/kubectlOutput.ts';
import { DataTable } from '../kit/DataTable.tsx';
import { Code, Note, Section } from '../kit/text.tsx';
import { plural, someOf } from '../wording/amounts.ts';
import styles from './diagnosis.module.css';
import { Clauses, Funnel } from './Funnel.tsx';

const MOST_ROWS = 100;

function Rest({ count }: { count: number }) {
  return count > 0 && <Note>And {count} more.</Note>;
}

function DescribedNodes({ nodes }: Pick<DescribedBoard, 'nodes'>) {
  const kinds = [...groupBy(nodes, ({ failures }) => failures.join()).values()];
  return (
    <Section title="Every filter that each described node fails">
      <DataTable
        label="Described nodes"
        headings={['Node', 'First failure', 'Hidden behind it']}
        rows={kinds
          .slice(0, MOST_ROWS)
          .map(([{ name, failures }, ...alike]) => [
            someOf([name], 1 + alike.length),
            failures[0] ?? 'none that describe shows',
            failures.slice(1).join('; '),
          ])}
      />
      <Rest count={kinds.length - MOST_ROWS} />
    </Section>
  );
}

/** What the text says, decoded. */
export function Evidence({ diagnosis }: { diagnosis: Diagnosis }) {
  const { nodes, clauses, funnel, preemption, scaleUp, observations, board, unknown, causes } = diagnosis;
  return (
    <>
      {funnel.length > 0 && (
        <Section title="What the scheduler says">
          <Funnel nodes={nodes ?? 0} stages={funnel} />
          <Note>
            {clauses[0]?.count === null
              ? 'The pod itself was refused, before any node was looked at.'
              : FIRST_FAILURE_ONLY}
          </Note>
        </Section>
      )}
      {scaleUp.length > 0 && (
        <Section title="What the autoscaler says, counting node groups">
          <Clauses clauses={scaleUp} />
        </Section>
      )}
      {board?.pod && <DescribedNodes nodes={board.nodes} />}
      {observations.length > 0 && (
        <Section title="What the logs and events say">
          <ul className={styles.list}>
            {observations.slice(0, MOST_ROWS).map(({ meaning, times, text }) => (
              <li key={meaning} title={text}>
                {meaning} {times > 1 && <small>{times} times</small>}
              </li>
            ))}
          </ul>
          <Rest count={observations.length - MOST_ROWS} />
        </Section>
      )}
      {preemption.length > 0 && (
        <Section folded title="Why it evicts no other pods">
          <Clauses clauses={preemption} />
        </Section>
      )}
      {unknown.count > 0 && (
        <Section
          folded={causes.length > 0}
          title={`${plural(unknown.count, 'line')} that Skewlab does not know, and did not use`}
        >
          <Code>{unknown.lines.map(({ text }) => text.slice(0, 300)).join('\n')}</Code>
          <Rest count={unknown.count - unknown.lines.length} />
        </Section>
      )}
    </>
  );
}
