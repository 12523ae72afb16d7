import { parseRef, type Ref } from '../../core/kube/meta.ts';
import { select } from '../state/view.ts';
import styles from './text.module.css';

/** An object's name, which selects it. */
export function ObjectLink({ to }: { to: Ref }) {
  return (
    <button type="button" className={styles.link} onClick={() => select(to)}>
      {parseRef(to).name}
    </button>
  );
}
