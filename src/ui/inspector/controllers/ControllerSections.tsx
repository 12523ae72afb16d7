import type { SlotProps } from '../slots.ts';

export function ControllerSections(_: SlotProps) {
  return null;
}
