import type { SlotProps } from '../slots.ts';

export function KarpenterSections(_props: SlotProps) {
  return null;
}
