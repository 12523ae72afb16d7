import { DropdownMenu } from 'radix-ui';
import { useEffect, useState } from 'react';
import { classes } from '../../kit/classes.ts';
import overlay from '../../kit/overlay.module.css';
import { holdClock } from '../../state/playback.ts';
import { nameOf } from '../drag/hand.ts';
import { closeVerbs, type VerbRequest } from './openVerbs.ts';
import { Verbs } from './Verbs.tsx';

export default function VerbMenu({ subject, anchor }: VerbRequest) {
  const [{ left, top, width, height }] = useState(() => anchor.getBoundingClientRect());
  // What the menu offers must still be true when it is chosen.
  useEffect(() => {
    holdClock(true);
    return () => holdClock(false);
  }, []);
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={closeVerbs}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden style={{ position: 'fixed', left, top, width, height, pointerEvents: 'none' }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={classes(overlay.floating, overlay.menu)}
          aria-labelledby={undefined}
          aria-label={subject.kind === 'zone' ? subject.id : nameOf(subject)}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          onInteractOutside={(event) => anchor.contains(event.target as Node) && event.preventDefault()}
          onCloseAutoFocus={(event) => {
            event.preventDefault();
            if (document.activeElement === document.body) anchor.focus();
          }}
        >
          <Verbs subject={subject} />
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}
