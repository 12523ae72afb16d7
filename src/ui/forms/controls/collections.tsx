import { Plus, X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { listAt, mappingAt, textAt } from '../../../core/kube/written.ts';
import type { WantedLabel } from '../../../core/scenario/edits/wantedLabels.ts';
import { Button, IconButton } from '../../kit/Button.tsx';
import { Input } from '../../kit/fields.tsx';
import styles from '../forms.module.css';
import { useField, Within, type At } from './draft.tsx';
import { SuggestingInput } from './scalars.tsx';

interface GroupProps {
  label: string;
  hint?: string;
  /** What one of them is called: `label`, `taint`. */
  noun: string;
}

interface ItemsProps extends GroupProps {
  items: readonly { key: string | number; content: ReactNode }[];
  boxed?: boolean;
  onAdd: () => void;
  onRemove: (index: number) => void;
}

function Items({ label, hint, noun, items, boxed, onAdd, onRemove }: ItemsProps) {
  const [list, adder] = [useRef<HTMLDivElement>(null), useRef<HTMLButtonElement>(null)];
  function add() {
    onAdd();
    requestAnimationFrame(() => {
      if (document.activeElement === adder.current)
        list.current?.lastElementChild?.querySelector<HTMLElement>('input, select')?.focus();
    });
  }
  function remove(index: number) {
    adder.current?.focus();
    onRemove(index);
  }
  return (
    <div role="group" aria-label={label} className={styles.group}>
      <div className={styles.groupHead}>
        <span>
          <b>{label}</b>
          {hint && <small>{hint}</small>}
        </span>
        <Button ref={adder} small icon={Plus} onClick={add}>
          Add {noun}
        </Button>
      </div>
      <div ref={list} className={styles.items}>
        {items.map(({ key, content }, index) => (
          <div key={key} role="group" aria-label={`${noun} ${index + 1}`} className={boxed ? styles.box : styles.line}>
            <div>{content}</div>
            <IconButton icon={X} label={`Remove ${noun} ${index + 1}`} onClick={() => remove(index)} />
          </div>
        ))}
      </div>
    </div>
  );
}

interface ListOfProps extends GroupProps {
  at: At;
  /** A new item. */
  blank: unknown;
  /** Each item is a card of several rows, as against one line. */
  boxed?: boolean;
  /** The fields of one item. */
  children: ReactNode;
}

export function ListOf({ at, blank, children, ...group }: ListOfProps) {
  const [value, set] = useField(at);
  // Items hold text of their own while it is typed, so they start afresh when their places shift.
  const [removals, setRemovals] = useState(0);
  const list = listAt(value, []);
  function remove(index: number) {
    set(list.length > 1 ? list.toSpliced(index, 1) : undefined);
    setRemovals(removals + 1);
  }
  const items = list.map((_, index) => ({
    key: `${removals}.${index}`,
    content: <Within at={[index]}>{children}</Within>,
  }));
  return (
    <Within at={at}>
      <Items {...group} items={items} onAdd={() => set([...list, blank])} onRemove={remove} />
    </Within>
  );
}

type Pair = readonly [key: string, value: string];

interface PairsFieldProps extends Omit<GroupProps, 'noun'> {
  at: At;
  /** Keys to suggest. */
  keys?: readonly string[];
  /** Labels that one click adds. */
  offers?: readonly WantedLabel[];
}

/** A map of text, such as labels. */
export function PairsField({ at, keys, offers = [], ...group }: PairsFieldProps) {
  const [value, set] = useField(at);
  const [original] = useState(() => mappingAt(value, []));
  // Rows can be blank or share a key while they are typed, which a map cannot hold.
  const [pairs, setPairs] = useState<readonly Pair[]>(() =>
    Object.keys(original).map((key) => [key, textAt(original, [key])]),
  );

  function update(next: readonly Pair[]) {
    setPairs(next);
    const entries = next
      .map(([key, text]) => [key.trim(), text.trim()] as const)
      .filter(([key, text]) => key || text)
      .map(([key, text]) => [key, text && text === textAt(original, [key]) ? original[key] : text]);
    set(entries.length > 0 ? Object.fromEntries(entries) : undefined);
  }

  function typeKey(index: number, input: HTMLInputElement, text: string) {
    const [key = '', rest] = input.value.split(/=|: /);
    update(pairs.with(index, [key, rest ?? text]));
    // `key=value`, typed or pasted, carries on in the next box.
    if (rest !== undefined) input.parentElement?.querySelector<HTMLElement>('input:last-of-type')?.focus();
  }

  const items = pairs.map(([key, text], index) => ({
    key: index,
    content: (
      <div className={styles.pair}>
        <SuggestingInput
          aria-label="Key"
          placeholder="key"
          suggestions={keys}
          value={key}
          onChange={({ target }) => typeKey(index, target, text)}
        />
        <span aria-hidden>=</span>
        <Input
          aria-label="Value"
          placeholder="value"
          value={text}
          onChange={({ target }) => update(pairs.with(index, [key, target.value]))}
        />
      </div>
    ),
  }));
  const open = offers.filter((offer) => !pairs.some(([key]) => key === offer.key));
  return (
    <div className={styles.group}>
      <Items
        {...group}
        noun="label"
        items={items}
        onAdd={() => setPairs([...pairs, ['', '']])}
        onRemove={(index) => update(pairs.toSpliced(index, 1))}
      />
      {open.map(({ key, value: text, by }) => (
        <button
          key={`${key}=${text}`}
          type="button"
          className={styles.offer}
          onClick={() => update([...pairs, [key, text]])}
        >
          Add <code>{`${key}=${text}`}</code>, which {by} asks for
        </button>
      ))}
    </div>
  );
}
