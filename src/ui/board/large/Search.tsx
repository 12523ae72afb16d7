import { useState, type KeyboardEvent } from 'react';
import { parseRef } from '../../../core/kube/meta.ts';
import type { Found } from '../../../core/simulation/queries/drag.ts';
import { Input } from '../../kit/fields.tsx';
import { useQuery } from '../../state/query.ts';
import { select } from '../../state/view.ts';
import styles from './large.module.css';
import { zoomToNode } from './zoom.ts';

const optionId = (index: number) => `board-found-${index}`;

export function Search() {
  const [text, setText] = useState('');
  const [active, setActive] = useState(0);
  const found = useQuery('findByName', text.trim() ? { text } : null);
  const options = found?.first ?? [];
  const choose = ({ ref, node }: Found) => {
    select(ref);
    if (node !== null) zoomToNode(node);
    setText('');
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const chosen = options[active];
    if (event.key === 'Enter' && chosen) choose(chosen);
    else if (event.key === 'Escape') setText('');
    else if (event.key === 'ArrowDown') setActive(Math.max(0, Math.min(active + 1, options.length - 1)));
    else if (event.key === 'ArrowUp') setActive(Math.max(active - 1, 0));
    else return;
    event.preventDefault();
  };
  return (
    <div className={styles.search}>
      <Input
        role="combobox"
        aria-label="Find a node or pod"
        aria-expanded={options.length > 0}
        aria-controls="board-found"
        aria-activedescendant={options[active] && optionId(active)}
        placeholder="Find a node or pod"
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setActive(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div className={styles.found} hidden={!found}>
        <div id="board-found" role="listbox" aria-label="Matches" hidden={options.length === 0}>
          {options.map((option, index) => {
            const { kind, namespace, name } = parseRef(option.ref);
            return (
              <div
                key={option.ref}
                id={optionId(index)}
                role="option"
                aria-selected={index === active}
                onPointerDown={(event) => event.preventDefault()}
                onClick={() => choose(option)}
              >
                {name} <small>{kind === 'Node' ? 'node' : `${namespace}, ${option.node ?? 'Pending'}`}</small>
              </div>
            );
          })}
        </div>
        <p role="status">
          {found?.total === 0 && 'No node or pod has that in its name.'}
          {found && found.total > options.length && `and ${(found.total - options.length).toLocaleString('en')} more`}
        </p>
      </div>
    </div>
  );
}
