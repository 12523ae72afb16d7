import { create } from 'zustand';
import { useRun } from '../../state/run.ts';
import { useView } from '../../state/view.ts';
import { columnKeyOf, valueOf } from '../columnModel.ts';

export type ZoomLevel = 'zones' | 'nodes' | 'pods';

interface Zoom {
  readonly level: ZoomLevel;
  /** The value of the column whose nodes are listed. */
  readonly column: string | null;
  /** A node to scroll to; a new object each time. */
  readonly sought: { readonly node: string } | null;
  readonly heat: 'fullness' | 'matching';
  /** The list leaves out the nodes with no pod that matches the filters. */
  readonly onlyMatching: boolean;
}

export const useZoom = create<Zoom>(() => ({
  level: 'zones',
  column: null,
  sought: null,
  heat: 'fullness',
  onlyMatching: false,
}));

export function zoomToNode(node: string): void {
  const run = useRun.getState();
  const labels = run.nodes.get(node)?.labels;
  const key = columnKeyOf(run, useView.getState().columnKey);
  if (labels) useZoom.setState({ level: 'pods', column: valueOf(labels, key), sought: { node }, onlyMatching: false });
}
