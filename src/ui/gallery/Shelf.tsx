import type { ReactNode } from 'react';
import { Section } from '../kit/text.tsx';
import type { GalleryEntry } from './files.ts';
import { MiniBoard } from './MiniBoard.tsx';
import styles from './Shelf.module.css';

interface ShelfProps {
  title: string;
  entries: readonly GalleryEntry[];
  badge?: (entry: GalleryEntry) => ReactNode;
  onOpen: (entry: GalleryEntry) => void;
}

/** Scenarios to choose from, each with its board as a picture. */
export function Shelf({ title, entries, badge, onOpen }: ShelfProps) {
  return (
    <Section title={title}>
      <div className={styles.shelf}>
        {entries.map((entry) => (
          <button key={entry.file} type="button" onClick={() => onOpen(entry)}>
            <span aria-hidden className={styles.picture}>
              <MiniBoard bare sketch={entry.sketch} />
            </span>
            <b>
              {entry.title} {badge?.(entry)}
            </b>
            <span className={styles.notes}>{entry.notes}</span>
          </button>
        ))}
      </div>
    </Section>
  );
}
