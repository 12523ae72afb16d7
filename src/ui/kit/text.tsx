import { Check, X } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { classes } from './classes.ts';
import { Glossed } from './Glossed.tsx';
import styles from './text.module.css';

export type Tone = 'plain' | 'accent' | 'good' | 'warn' | 'bad';

/** A titled part of a panel. With `folded` it opens on a click. */
export function Section({
  title,
  aside,
  folded,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  folded?: boolean;
  children: ReactNode;
}) {
  if (folded) {
    return (
      <details className={styles.folded}>
        <summary className={styles.title}>{title}</summary>
        <div className={styles.section}>{children}</div>
      </details>
    );
  }
  return (
    <section className={styles.section}>
      <div className={styles.heading}>
        <h3 className={styles.title}>{title}</h3>
        {aside}
      </div>
      {children}
    </section>
  );
}

/** The one plain sentence that answers the question. */
export const Lead = ({ children }: { children: ReactNode }) => (
  <p className={styles.lead}>
    <Glossed>{children}</Glossed>
  </p>
);

export const Note = ({ children }: { children: ReactNode }) => (
  <p className={styles.note}>
    <Glossed>{children}</Glossed>
  </p>
);

export function Callout({ tone = 'plain', children }: { tone?: Tone; children: ReactNode }) {
  return <div className={classes(styles.callout, styles[tone])}>{children}</div>;
}

/** Why a dialog's work was refused. In a footer it takes a row to itself. */
export const Alert = ({ tone = 'bad', children }: { tone?: Tone; children: ReactNode }) => (
  <div role="alert" className={styles.alert}>
    <Callout tone={tone}>{children}</Callout>
  </div>
);

export function Badge({ tone = 'plain', className, ...rest }: ComponentProps<'span'> & { tone?: Tone }) {
  return <span className={classes(styles.badge, styles[tone], className)} {...rest} />;
}

/** A real program's words, or YAML. */
export const Code = ({ children }: { children: ReactNode }) => <pre className={styles.code}>{children}</pre>;

/** Messages put commands between backticks. */
export const withCode = (message: string) =>
  message.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part));

export function Verdict({ ok }: { ok: boolean }) {
  const Icon = ok ? Check : X;
  return (
    <Icon
      role="img"
      aria-label={ok ? 'passes' : 'fails'}
      strokeWidth={3}
      className={classes(styles.verdict, ok ? styles.passes : styles.fails)}
    />
  );
}

/** Takes `Headings` and `tbody`. A cell with `data-number` is set right, and a row with `data-chosen` stands out. */
export function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className={styles.scroller} role="group" aria-label={label} tabIndex={0}>
      <table className={styles.table} aria-label={label}>
        {children}
      </table>
    </div>
  );
}

/** Headings of columns that are set right. */
export const numeric = (...names: readonly string[]) => names.map((name) => ({ name }));

/** A table's `thead`. */
export function Headings({ of }: { of: readonly (string | { name: string })[] }) {
  return (
    <thead>
      <tr>
        {of.map((heading, index) => (
          <th key={index} scope="col" data-number={typeof heading !== 'string' || undefined}>
            {typeof heading === 'string' ? heading : heading.name}
          </th>
        ))}
      </tr>
    </thead>
  );
}

/** Names and values; a row whose value is null is left out. */
export function Facts({ rows }: { rows: readonly (readonly [name: string, value: ReactNode])[] }) {
  return (
    <dl className={styles.facts}>
      {rows
        .filter(([, value]) => value !== null)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
