import type { FaultKind } from '../../core/kube/scenario.ts';

export const FAULT_NAMES: Record<FaultKind, string> = {
  stockout: 'Stockout',
  quota: 'Quota exceeded',
  apiError: 'Cloud API failing',
  neverRegisters: 'New nodes never join',
};
