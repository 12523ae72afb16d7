import { Children, type ReactNode } from 'react';
import { GLOSSARY } from './glossary.ts';
import { Popover } from './Popover.tsx';
import styles from './text.module.css';

const ANY_TERM = new RegExp(`(?<![\\w-])(${GLOSSARY.map(({ forms }) => forms).join('|')})(?![\\w-])`);
const ENTRIES = GLOSSARY.map((entry) => ({ ...entry, pattern: new RegExp(`^(?:${entry.forms})$`) }));

/** Its text, where the first use of each glossary term opens that term's meaning. */
export function Glossed({ children }: { children: ReactNode }) {
  const explained = new Set<string>();
  const gloss = (part: string, index: number) => {
    const entry = index % 2 === 1 && ENTRIES.find(({ pattern }) => pattern.test(part));
    if (!entry || explained.has(entry.term)) return part;
    explained.add(entry.term);
    return (
      <Popover
        key={index}
        label={entry.term}
        trigger={
          <button type="button" className={styles.term} title={entry.meaning}>
            {part}
          </button>
        }
      >
        <strong>{entry.term}.</strong> {entry.meaning}
      </Popover>
    );
  };
  return (
    <>{Children.map(children, (child) => (typeof child === 'string' ? child.split(ANY_TERM).map(gloss) : child))}</>
  );
}
