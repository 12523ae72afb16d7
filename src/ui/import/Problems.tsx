import type { Problem } from '../../core/scenario/loadResult.ts';
import { Callout, withCode } from '../kit/text.tsx';
import { plural } from '../wording/amounts.ts';
import styles from './import.module.css';

const SHOWN = 8;

export function Problems({ errors }: { errors: readonly Problem[] }) {
  return (
    <Callout tone="bad">
      <div role="alert" className={styles.problems}>
        <b>Nothing was imported, and your scenario is as it was.</b>
        <ul>
          {errors.slice(0, SHOWN).map(({ file, line, message }, index) => (
            <li key={index}>
              {line > 0 && <b>{`${file}, line ${line}: `}</b>}
              {withCode(message)}
            </li>
          ))}
        </ul>
        {errors.length > SHOWN && <p>And {plural(errors.length - SHOWN, 'more error')}.</p>}
      </div>
    </Callout>
  );
}
