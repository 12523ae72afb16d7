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

/** A lesson's words. Backticks mark code, and nothing else is markup. */
export function LessonText({ children }: { children: string }) {
  return (
    <Glossed>
      {children
        .trim()
        .split('`')
        .map((part, index) => (index % 2 === 1 ? <Literal key={index} text={part} /> : part))}
    </Glossed>
  );
}
