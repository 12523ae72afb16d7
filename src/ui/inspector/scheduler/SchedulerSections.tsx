import type { SlotProps } from '../slots.ts';

export function SchedulerSections(_props: SlotProps) {
  return null;
}
