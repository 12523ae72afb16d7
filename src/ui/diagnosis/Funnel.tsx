import { sum } from 'd3-array';
import type { CSSProperties } from 'react';
import type { Clause, FilterStage } from '../../core/diagnosis/types.ts';
import { plural } from '../wording/amounts.ts';
import styles from './diagnosis.module.css';

/** Past this many, nodes are drawn as lengths and not one by one. */
const MOST_SQUARES = 30;

export function Clauses({ clauses }: { clauses: readonly Clause[] }) {
  return (
    <dl className={styles.clauses}>
      {clauses.map(({ count, text, meaning }) => (
        <div key={text}>
          <dt>
            <code>{[count, text].filter((part) => part !== null).join(' ')}</code>
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

function Strip({ total, left, lost }: { total: number; left: number; lost: number }) {
  const runs = Object.entries({ left, lost, gone: Math.max(0, total - left - lost) });
  return (
    <div className={styles.strip} data-squares={total <= MOST_SQUARES || undefined} aria-hidden>
      {runs.flatMap(([fate, count]) =>
        total <= MOST_SQUARES
          ? Array.from({ length: count }, (_, index) => <i key={fate + index} data-fate={fate} />)
          : count > 0 && <i key={fate} data-fate={fate} style={{ flexGrow: count }} />,
      )}
    </div>
  );
}

/** The nodes, falling away filter by filter. */
export function Funnel({ nodes, stages }: { nodes: number; stages: readonly FilterStage[] }) {
  const losses = stages.map(({ lost }) => lost);
  const leftAfter = (index: number) => Math.max(0, nodes - sum(losses.slice(0, index + 1)));
  return (
    <ol className={styles.funnel} aria-label="Nodes, filter by filter">
      <li>
        <h4>{plural(nodes, 'node')}</h4>
        <Strip total={nodes} left={nodes} lost={0} />
      </li>
      {stages.map(({ label, plugin, least, most, clauses }, index) => (
        <li key={label} style={{ '--step': index } as CSSProperties}>
          <h4>
            {label} <small>{plugin}</small> <b>{least === most ? least : `${least} to ${most}`} out</b>
          </h4>
          <Strip total={nodes} left={leftAfter(index)} lost={leftAfter(index - 1) - leftAfter(index)} />
          <Clauses clauses={clauses} />
        </li>
      ))}
    </ol>
  );
}
