import { useState, type ReactNode } from 'react';
import { useOpener, type TriggerElement } from './anchoring.ts';
import { onDemand } from './onDemand.tsx';

const PopoverSurface = onDemand(() => import('./PopoverSurface.tsx'));

interface PopoverProps {
  trigger: TriggerElement;
  label: string;
  /** Both or neither; without them it keeps its own state. */
  open?: boolean;
  onOpenChange?: (open: boolean) => void;
  children: ReactNode;
}

export function Popover({ trigger, label, open, onOpenChange, children }: PopoverProps) {
  const [ownOpen, setOwnOpen] = useState(false);
  const setOpen = onOpenChange ?? setOwnOpen;
  const { button, anchor } = useOpener(trigger, 'dialog', open ?? ownOpen, setOpen);
  return (
    <>
      {button}

      {anchor && (
        <PopoverSurface anchor={anchor} label={label} onClose={() => setOpen(false)}>
          {children}
        </PopoverSurface>
      )}
    </>
  );
}
