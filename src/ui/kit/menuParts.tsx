import type { LucideIcon } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import { useState, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { anchoredTo } from './anchoring.ts';
import { classes } from './classes.ts';
import styles from './overlay.module.css';

interface MenuSurfaceProps {
  /** The button that opened it. */
  anchor: HTMLElement;
  label: string;
  align: 'start' | 'end';
  onClose: () => void;
  children: ReactNode;
}

/** An open menu. */
export function MenuSurface({ anchor, label, align, onClose, children }: MenuSurfaceProps) {
  const [{ left, top, width, height }] = useState(() => anchor.getBoundingClientRect());
  return (
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      {createPortal(
        <DropdownMenu.Trigger asChild>
          <span aria-hidden style={{ position: 'fixed', left, top, width, height, pointerEvents: 'none' }} />
        </DropdownMenu.Trigger>,
        document.body,
      )}
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          className={classes(styles.floating, styles.menu)}
          aria-labelledby={undefined}
          aria-label={label}
          align={align}
          sideOffset={4}
          collisionPadding={8}
          {...anchoredTo(anchor)}
        >
          {children}
        </DropdownMenu.Content>
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps {
  icon?: LucideIcon;
  /** One line on what it does. */
  hint?: string;
  danger?: boolean;
  disabled?: boolean;
  onSelect: () => void;
  children: ReactNode;
}

export function MenuItem({ icon: Icon, hint, danger, children, ...rest }: MenuItemProps) {
  return (
    <DropdownMenu.Item className={classes(styles.item, danger && styles.danger)} {...rest}>
      {Icon && <Icon aria-hidden />}
      <span>
        {children}
        {hint && <small>{hint}</small>}
      </span>
    </DropdownMenu.Item>
  );
}

export const MenuLabel = ({ children }: { children: ReactNode }) => (
  <DropdownMenu.Label className={styles.label}>{children}</DropdownMenu.Label>
);
export const MenuSeparator = () => <DropdownMenu.Separator className={styles.separator} />;
