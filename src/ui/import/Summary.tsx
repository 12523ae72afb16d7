import type { KindCounts } from '../../core/scenario/import/importFiles.ts';
import type { Warning } from '../../core/scenario/loadResult.ts';
import type { Read } from '../../worker/importApi.ts';
import { Badge, Lead, Section, type Tone } from '../kit/text.tsx';
import { plural } from '../wording/amounts.ts';
import styles from './import.module.css';
import { countedKinds } from './kindWords.ts';

const CATEGORIES = [
  ['converted', 'Converted'],
  ['assumed', 'Assumed'],
  ['notSimulated', 'Not simulated, though it affects placement'],
  ['slip', 'Likely slips'],
] as const;
const UNFOLDED_UP_TO = 4;

function Kinds({ title, counts, tone }: { title: string; counts: KindCounts; tone: Tone }) {
  if (counts.length === 0) return null;
  return (
    <Section title={title}>
      <ul className={styles.kinds} aria-label={title}>
        {countedKinds(counts).map((words) => (
          <li key={words}>
            <Badge tone={tone}>{words}</Badge>
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Remarks({ title, warnings }: { title: string; warnings: readonly Warning[] }) {
  const distinct = [...new Map(warnings.map((warning) => [warning.message, warning])).values()];
  if (distinct.length === 0) return null;
  const folded = distinct.length > UNFOLDED_UP_TO;
  return (
    <Section title={folded ? `${title} (${distinct.length})` : title} folded={folded}>
      <ul className={styles.remarks} aria-label={title}>
        {distinct.map(({ category, path, message }) => (
          <li key={message}>
            {message} {(category === 'notSimulated' || category === 'slip') && path && <code>{path}</code>}
          </li>
        ))}
      </ul>
    </Section>
  );
}

export function Headline({ name, read }: { name: string; read: Read }) {
  const total = read.loaded.reduce((sum, { count }) => sum + count, 0);
  return (
    <Lead>
      {total === 0
        ? `Nothing in ${name} is simulated, so there is nothing to import.`
        : `${plural(total, 'object')} from ${name} will be simulated.`}
    </Lead>
  );
}

export function Summary({ read, warnings }: { read: Read; warnings: readonly Warning[] }) {
  return (
    <div className={styles.column}>
      <Kinds title="Loaded" counts={read.loaded} tone="accent" />
      <Kinds title="Ignored" counts={read.ignored} tone="plain" />
      {CATEGORIES.map(([category, title]) => (
        <Remarks key={category} title={title} warnings={warnings.filter((each) => each.category === category)} />
      ))}
    </div>
  );
}
