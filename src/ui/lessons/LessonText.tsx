import { Glossed } from '../kit/Glossed.tsx';

/** A lesson's words. Backticks mark code, and nothing else is markup. */
export function LessonText({ children }: { children: string }) {
  return (
    <Glossed>
      {children
        .trim()
        .split('`')
        .map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
    </Glossed>
  );
}
