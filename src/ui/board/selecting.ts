import type { Ref } from '../../core/kube/meta.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';

/** Its workload becomes the one that the columns and the charts count. */
export function selectPod(key: string): void {
  const workload = useRun.getState().pods.get(key)?.workload;
  useView.setState({ selection: `Pod/${key}`, ...(workload && { workload }) });
}

export const useSelected = (ref: Ref): boolean => useView(({ selection }) => selection === ref);

/** The selected pod's key, or the selected node's name. */
export const useSelectedOf = (kind: 'Pod' | 'Node'): string | null =>
  useView(({ selection }) => (selection?.startsWith(`${kind}/`) ? selection.slice(kind.length + 1) : null));
