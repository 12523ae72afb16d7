import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button.tsx';
import { Input } from '../kit/fields.tsx';
import { Note } from '../kit/text.tsx';
import styles from './Sidebar.module.css';

/** A longer list gets a search box, and grows by `MORE` on request. */
const SHOWN = 8;
const MORE = 25;

interface ShortListProps<Item> {
  noun: string;
  items: readonly Item[];
  /** What a search looks in. */
  textOf: (item: Item) => string;
  /** Shown even when it lies past the end. */
  pinned?: Item;
  children: (item: Item) => ReactNode;
}

/** The first few of a list that may have thousands. */
export function ShortList<Item>({ noun, items, textOf, pinned, children }: ShortListProps<Item>) {
  const [search, setSearch] = useState('');
  const [limit, setLimit] = useState(SHOWN);
  const long = items.length > SHOWN;
  const words = long ? search.toLowerCase().split(/\s+/).filter(Boolean) : [];
  const matches = items.filter((item) => words.every((word) => textOf(item).toLowerCase().includes(word)));
  const shown = matches.filter((item, index) => index < limit || item === pinned);
  return (
    <>
      {long && (
        <Input
          type="search"
          aria-label={`Find a ${noun}`}
          placeholder={`Find a ${noun}`}
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
      )}
      {matches.length === 0 ? <Note>No {noun} matches.</Note> : <ul className={styles.list}>{shown.map(children)}</ul>}
      {shown.length < matches.length && (
        <Button small variant="quiet" onClick={() => setLimit(limit + MORE)}>
          Show more of {matches.length.toLocaleString('en')}
        </Button>
      )}
    </>
  );
}
