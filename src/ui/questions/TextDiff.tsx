import { structuredPatch } from 'diff';
import { useMemo } from 'react';
import { Note } from '../kit/text.tsx';
import styles from './questions.module.css';

/** Past this many changed lines a diff is slow to find and too long to read. */
const MAX_CHANGES = 600;

export function TextDiff({ a, b }: { a: string; b: string }) {
  const hunks = useMemo(
    () => structuredPatch('A', 'B', a, b, '', '', { context: 2, maxEditLength: MAX_CHANGES })?.hunks,
    [a, b],
  );
  if (!hunks) return <Note>The texts differ in more than {MAX_CHANGES} lines.</Note>;
  if (hunks.length === 0) return <Note>The texts are the same. Close this, change anything, and come back.</Note>;
  return (
    <pre className={styles.diff} role="group" aria-label="Differences in the text" tabIndex={0}>
      {hunks
        .flatMap(({ newStart, lines }) => [`line ${newStart}`, ...lines.filter((text) => !text.startsWith('\\'))])
        .map((text, index) => (
          <div key={index} data-sign={text.charAt(0)}>
            {text}
          </div>
        ))}
    </pre>
  );
}
