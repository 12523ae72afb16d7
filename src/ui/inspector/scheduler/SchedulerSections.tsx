import type { SlotProps } from '../slots.ts';

export function SchedulerSections(_: SlotProps) {
  return null;
}
