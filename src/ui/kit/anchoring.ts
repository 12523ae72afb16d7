import { cloneElement, useState, type ComponentProps, type MouseEvent, type ReactElement } from 'react';

export type TriggerElement = ReactElement<ComponentProps<'button'>>;

/** The button of a menu or popover. What it opens loads on the first click, which keeps Radix’s popper out of the first load. */
export function useOpener(
  trigger: TriggerElement,
  opens: 'menu' | 'dialog',
  open: boolean,
  setOpen: (open: boolean) => void,
) {
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const onClick = ({ currentTarget }: MouseEvent<HTMLElement>) => {
    setAnchor(currentTarget);
    setOpen(!open);
  };
  return {
    button: cloneElement(trigger, { 'aria-haspopup': opens, 'aria-expanded': open, onClick }),
    anchor: open ? anchor : null,
  };
}

/** A press on the anchor is its own click's to handle, and the focus goes back to it. */
export const anchoredTo = (anchor: HTMLElement) => ({
  onInteractOutside(event: Event) {
    if (anchor.contains(event.target as Node)) event.preventDefault();
  },
  onCloseAutoFocus(event: Event) {
    event.preventDefault();
    if (document.activeElement === document.body) anchor.focus();
  },
});
