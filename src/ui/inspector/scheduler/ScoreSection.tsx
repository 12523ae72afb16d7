import type { AttemptReport } from '../../../core/scheduler/explain/attemptReport.ts';
import { Note, Section, Table } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import styles from './scheduler.module.css';

/** As many as the panel is wide. */
const NODES_SHOWN = 3;

/** Lets the name of a plugin or a node wrap between its words. */
export const breakable = (name: string) =>
  name.split(/(?=[A-Z])|(?<=[-.])/).flatMap((word, index) => [word, <wbr key={index} />]);

export function ScoreSection({ attempt: { scores, feasible, examined, nodeCount } }: { attempt: AttemptReport }) {
  if (!scores) return null;
  const rows = scores.rows.slice(0, NODES_SHOWN);
  const winner = (place: number) => place === 0 || undefined;
  return (
    <Section title="Scores">
      <Table label="Weighted scores by plugin">
        <thead>
          <tr>
            <th scope="col">plugin × weight</th>
            {rows.map(({ node }, place) => (
              <th key={node} scope="col" data-number data-chosen={winner(place)}>
                <span className={styles.wraps}>{breakable(node)}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {scores.plugins.map(({ name, weight }, index) => (
            <tr key={name}>
              <th scope="row">
                {breakable(name)}&nbsp;×{weight}
              </th>
              {rows.map((row, place) => (
                <td key={row.node} data-number data-chosen={winner(place)}>
                  {row.scores[index]}
                </td>
              ))}
            </tr>
          ))}
          <tr>
            <th scope="row">
              <strong>Total</strong>
            </th>
            {rows.map(({ node, total }, place) => (
              <td key={node} data-number data-chosen={winner(place)}>
                {place < scores.tied ? <strong>{total}</strong> : total}
              </td>
            ))}
          </tr>
        </tbody>
      </Table>
      <Note>
        {scores.tied > 1
          ? `${scores.tied} nodes tie. The real scheduler picks at random; here the seed picks ${rows[0]?.node}.`
          : 'The highest total wins.'}
        {feasible.count > rows.length && ` The best ${rows.length} of ${feasible.count} are shown.`}
        {nodeCount > 100 &&
          examined < nodeCount &&
          ` It stopped looking after ${examined} of ${plural(nodeCount, 'node')}.`}
      </Note>
    </Section>
  );
}
