import { Popover as Primitive } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';
import { classes } from './classes.ts';
import styles from './overlay.module.css';

interface PopoverProps extends Pick<Primitive.PopoverProps, 'open' | 'onOpenChange'> {
  trigger: ReactElement;
  label: string;
  children: ReactNode;
}

export function Popover({ trigger, label, children, ...rest }: PopoverProps) {
  return (
    <Primitive.Root {...rest}>
      <Primitive.Trigger asChild>{trigger}</Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          className={classes(styles.floating, styles.popover)}
          aria-label={label}
          sideOffset={6}
          collisionPadding={8}
        >
          {children}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}
