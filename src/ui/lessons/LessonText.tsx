import type { ReactNode } from 'react';
import { Glossed } from '../kit/Glossed.tsx';
import { WorkloadMark } from '../kit/WorkloadMark.tsx';
import { useRun } from '../state/run.ts';
import styles from './lessons.module.css';

/** Where there are several workloads, a name carries the shape that its pods have on the board. */
function Literal({ text }: { text: string }) {
  const look = useRun(({ workloads }) =>
    workloads.length > 1 ? workloads.find(({ name }) => name === text)?.look : undefined,
  );
  if (look === undefined) return <code>{text}</code>;
  return (
    <code className={styles.named}>
      <WorkloadMark look={look} />
      {text}
    </code>
  );
}

/** Names such as zone-b and + Node, which a line must not break. */
const NAME = /(\b[a-z]+-[a-z]\b|“\+ \w+”)/;

const unbroken = (words: string, place: number) =>
  words.split(NAME).map((part, index) =>
    index % 2 === 1 ? (
      <span key={`${place} ${index}`} className={styles.unbroken}>
        {part}
      </span>
    ) : (
      part
    ),
  );

/** A lesson's words. Backticks mark code, and nothing else is markup. */
export function LessonText({ children }: { children: string }) {
  return (
    <Glossed>
      {children
        .trim()
        .split('`')
        .flatMap<ReactNode>((part, index) =>
          index % 2 === 1 ? <Literal key={index} text={part} /> : unbroken(part, index),
        )}
    </Glossed>
  );
}
