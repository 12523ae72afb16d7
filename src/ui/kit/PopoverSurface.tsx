import { Popover } from 'radix-ui';
import { useMemo, type ReactNode } from 'react';
import { anchoredTo } from './anchoring.ts';
import { classes } from './classes.ts';
import styles from './overlay.module.css';

export default function PopoverSurface({
  anchor,
  label,
  onClose,
  children,
}: {
  anchor: HTMLElement;
  label: string;
  onClose: () => void;
  children: ReactNode;
}) {
  const virtualRef = useMemo(() => ({ current: anchor }), [anchor]);
  return (
    <Popover.Root open onOpenChange={onClose}>
      <Popover.Anchor virtualRef={virtualRef} />
      <Popover.Portal>
        <Popover.Content
          className={classes(styles.floating, styles.popover)}
          aria-label={label}
          sideOffset={6}
          collisionPadding={8}
          {...anchoredTo(anchor)}
        >
          {children}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}
