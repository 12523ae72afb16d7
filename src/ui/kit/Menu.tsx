import { useState, type ReactNode } from 'react';
import { useOpener, type TriggerElement } from './anchoring.ts';
import type * as Parts from './menuParts.tsx';
import { onDemand } from './onDemand.tsx';

interface MenuProps {
  trigger: TriggerElement;
  /** The entries, made of parts that load with the first menu. */
  children: (parts: typeof Parts) => ReactNode;
}

const OpenMenu = onDemand(async () => {
  const parts = await import('./menuParts.tsx');
  return {
    default: ({
      anchor,
      onClose,
      children,
    }: Pick<MenuProps, 'children'> & { anchor: HTMLElement; onClose: () => void }) => (
      <parts.MenuSurface anchor={anchor} label={anchor.ariaLabel ?? anchor.innerText} align="end" onClose={onClose}>
        {children(parts)}
      </parts.MenuSurface>
    ),
  };
});

export function Menu({ trigger, children }: MenuProps) {
  const [open, setOpen] = useState(false);
  const { button, anchor } = useOpener(trigger, 'menu', open, setOpen);
  return (
    <>
      {button}
      {anchor && (
        <OpenMenu anchor={anchor} onClose={() => setOpen(false)}>
          {children}
        </OpenMenu>
      )}
    </>
  );
}
