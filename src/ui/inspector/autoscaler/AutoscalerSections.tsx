import type { SlotProps } from '../slots.ts';

export function AutoscalerSections(_: SlotProps) {
  return null;
}
