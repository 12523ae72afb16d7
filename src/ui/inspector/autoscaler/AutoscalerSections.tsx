import type { SlotProps } from '../slots.ts';

export function AutoscalerSections(_props: SlotProps) {
  return null;
}
