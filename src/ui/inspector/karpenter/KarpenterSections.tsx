import type { SlotProps } from '../slots.ts';

export function KarpenterSections(_: SlotProps) {
  return null;
}
