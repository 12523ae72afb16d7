import type { Ref } from '../../core/kube/meta.ts';
import { select, useView } from '../state/view.ts';

export const selectPod = (key: string): void => select(`Pod/${key}`);

export const useSelected = (ref: Ref): boolean => useView(({ selection }) => selection === ref);

/** The selected pod's key, or the selected node's name. */
export const useSelectedOf = (kind: 'Pod' | 'Node'): string | null =>
  useView(({ selection }) => (selection?.startsWith(`${kind}/`) ? selection.slice(kind.length + 1) : null));
