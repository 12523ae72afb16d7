import type { Controllers } from '../../controllers/controllers.ts';
import type { OutageView, TimerView, WorkloadView } from './types.ts';

interface StatusSource {
  nodeTimer?(name: string): TimerView | null;
  podTimer?(key: string): TimerView | null;
  outages?(): readonly OutageView[];
  workloadStatus?(ref: string): WorkloadView['status'];
}

export const statusOf = (controllers: Controllers) => controllers as StatusSource;
