import { createPortal } from 'react-dom';
import styles from './charts.module.css';

export interface TipContent {
  /** In the window. */
  readonly x: number;
  readonly y: number;
  readonly lines: readonly string[];
}

/** What is under the pointer, in words. The first line is its heading. */
export function Tip({ x, y, lines }: TipContent) {
  const side = x > innerWidth / 2 ? { right: innerWidth - x + 12 } : { left: x + 12 };
  return createPortal(
    <div role="tooltip" className={styles.tip} style={{ ...side, bottom: innerHeight - y + 10 }}>
      {lines.map((line, index) => (
        <div key={index}>{line}</div>
      ))}
    </div>,
    document.body,
  );
}
