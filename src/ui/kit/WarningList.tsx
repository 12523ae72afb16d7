import type { Warning } from '../../core/scenario/loadResult.ts';
import { showInEditor } from '../state/view.ts';
import styles from './rows.module.css';
import { useShowAll } from './useShowAll.tsx';

const CATEGORIES: Record<Warning['category'], string> = {
  slip: 'Likely slip',
  notSimulated: 'Not simulated',
  assumed: 'Assumed',
  converted: 'Converted',
};
const SHOWN_AT_FIRST = 6;

export function WarningList({ warnings }: { warnings: readonly Warning[] }) {
  const [shown, showAll] = useShowAll(warnings, SHOWN_AT_FIRST);
  return (
    <>
      <ul className={styles.rows}>
        {shown.map(({ category, line, message }, index) => (
          <li key={index}>
            <button type="button" onClick={() => showInEditor(line)}>
              <span className={styles.rowHead}>
                <b data-tone="warn">{CATEGORIES[category]}</b> line {line}
              </span>
              {message}
            </button>
          </li>
        ))}
      </ul>
      {showAll}
    </>
  );
}
