import { useState } from 'react';
import { Button } from './Button.tsx';

/** The first few of a list, and the button that shows the rest. */
export function useShowAll<Item>(items: readonly Item[], atFirst: number) {
  const [all, setAll] = useState(false);
  const button = !all && items.length > atFirst && (
    <Button small onClick={() => setAll(true)}>
      Show all {items.length}
    </Button>
  );
  return [all ? items : items.slice(0, atFirst), button] as const;
}
