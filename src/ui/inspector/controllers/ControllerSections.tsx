import type { SlotProps } from '../slots.ts';

export function ControllerSections(_props: SlotProps) {
  return null;
}
