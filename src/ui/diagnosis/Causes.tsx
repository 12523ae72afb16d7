import { Check, Copy, GraduationCap } from 'lucide-react';
import { useRef } from 'react';
import examples from 'virtual:examples';
import lessons from 'virtual:lessons';
import type { LikelyCause } from '../../core/diagnosis/types.ts';
import { IconButton } from '../kit/Button.tsx';
import { Section } from '../kit/text.tsx';
import { useCopy } from '../share/useCopy.tsx';
import styles from './diagnosis.module.css';

const SHOWN_AT_FIRST = 3;

function Command({ text }: { text: string }) {
  const code = useRef<HTMLElement>(null);
  const { copied, copy, status } = useCopy(text, () => code.current && getSelection()?.selectAllChildren(code.current));
  return (
    <div className={styles.command}>
      <code ref={code}>{text}</code>
      <IconButton small icon={copied ? Check : Copy} label="Copy this command" onClick={copy} />
      {status}
    </div>
  );
}

function LessonLink({ lesson, example }: Pick<LikelyCause, 'lesson' | 'example'>) {
  const entry = lesson
    ? lessons.find(({ name }) => name === lesson)
    : examples.find(({ file }) => file === `${example}.yaml`);
  return (
    entry && (
      <a href={lesson ? `#lesson=${lesson}` : `#example=${example}`} target="_blank" rel="noreferrer">
        <GraduationCap aria-hidden /> {lesson ? 'Lesson' : 'Example'}: {entry.title}
        <span className="visually-hidden">, in a new tab</span>
      </a>
    )
  );
}

function CauseList({ causes, start }: { causes: readonly LikelyCause[]; start: number }) {
  return (
    <ol className={styles.causes} start={start}>
      {causes.map(({ title, why, next, lesson, example }) => (
        <li key={title}>
          <h4>{title}</h4>
          <p>{why}</p>
          {next.map((command) => (
            <Command key={command} text={command} />
          ))}
          <LessonLink lesson={lesson} example={example} />
        </li>
      ))}
    </ol>
  );
}

export function Causes({ causes }: { causes: readonly LikelyCause[] }) {
  const rest = causes.slice(SHOWN_AT_FIRST);
  return (
    <Section title="Likely causes, and what to run next">
      <CauseList causes={causes.slice(0, SHOWN_AT_FIRST)} start={1} />
      {rest.length > 0 && (
        <Section folded title={`${rest.length} less likely`}>
          <CauseList causes={rest} start={SHOWN_AT_FIRST + 1} />
        </Section>
      )}
    </Section>
  );
}
