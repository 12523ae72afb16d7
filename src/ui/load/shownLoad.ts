import { useEffect, useMemo } from 'react';
import { create } from 'zustand';
import type { Load, LoadPoint } from '../../core/kube/load.ts';
import type { SupplySeries } from '../../core/simulation/queries/load.ts';
import { edit } from '../state/edits.ts';
import { whenCurrent } from '../state/engine.ts';
import { useRecordQuery, ask } from '../state/query.ts';
import { newestWins } from '../state/newestWins.ts';
import { useDuration, useRun } from '../state/run.ts';
import { useLoadedWorkload } from './loadedWorkload.ts';
import { isLoad, loadEdit, writtenPoints, type LoadName } from './loadEdits.ts';
import { waitsOf, type Wait } from './waits.ts';

interface LoadChartState {
  readonly chosen: LoadName | null;
  /** The points while they are being moved, until the text has them. */
  readonly draft: (LoadName & { readonly index: number; readonly points: readonly LoadPoint[] }) | null;
  /** The capacity that the chart draws: the run's, or during a drag that of a run with the draft's points. */
  readonly supply: (LoadName & { readonly series: SupplySeries }) | null;
}

const NOTHING = { chosen: null, draft: null, supply: null };

export const useLoadChart = create<LoadChartState>(() => NOTHING);

useRun.subscribe((now, before) => now.generation !== before.generation && useLoadChart.setState(NOTHING));

export interface ShownLoad {
  /** With the draft's points. */
  readonly load: Load;
  readonly index: number;
  readonly series: SupplySeries | null;
  readonly waits: readonly Wait[];
}

/** Of a workload’s several loads, the one that was chosen. */
export function useShownLoad(): ShownLoad | null {
  const loads = useRun(({ scenario }) => scenario?.settings.load);
  const workload = useLoadedWorkload();
  const { chosen, draft, supply } = useLoadChart();
  return useMemo(() => {
    const own = loads?.filter((each) => each.workload === workload) ?? [];
    const written = own.find((each) => isLoad(chosen, each)) ?? own[0];
    if (!loads || !written) return null;
    const load = draft && isLoad(draft, written) ? { ...written, points: draft.points } : written;
    const series = supply && isLoad(supply, written) ? supply.series : null;
    return { load, index: loads.indexOf(written), series, waits: series ? waitsOf(load, series) : [] };
  }, [loads, workload, chosen, draft, supply]);
}

/** Keeps the supply up with the run. A short run is drawn only whole, so that the chart does not flicker after an edit. */
export function useSupplyOf({ load: { workload, metric }, index }: ShownLoad): void {
  const series = useRecordQuery('supplySeries', { load: index });
  const duration = useDuration();
  useEffect(() => {
    const { large, recording } = useRun.getState();
    const drawn = isLoad(useLoadChart.getState().supply, { workload, metric });
    if (series && (series.until >= duration || recording.done || large || !drawn))
      useLoadChart.setState({ supply: { workload, metric, series } });
  }, [series, duration, workload, metric]);
}

let trialsAreQuick = true;

const tryDraft = newestWins(async () => {
  const { draft } = useLoadChart.getState();
  if (!draft || !trialsAreQuick || useRun.getState().large) return;
  // The edit that follows reports whatever is wrong with these points.
  const series = await ask('supplyWith', { load: draft.index, points: draft.points }).catch(() => null);
  trialsAreQuick = series !== null;
  if (series && useLoadChart.getState().draft) useLoadChart.setState({ supply: { ...draft, series } });
});

/** Shows these points at once and, where a run is quick, what the cluster would make of them. */
export function movePoints({ load: { workload, metric }, index }: ShownLoad, points: readonly LoadPoint[]): void {
  trialsAreQuick ||= useLoadChart.getState().draft === null;
  useLoadChart.setState({ draft: { workload, metric, index, points } });
  void tryDraft();
}

/** Writes the draft into the text, as one undo step. */
export async function keepPoints(unit: string): Promise<void> {
  const { draft } = useLoadChart.getState();
  if (!draft) return;
  const kept = await edit(() => loadEdit(draft, { points: writtenPoints(unit, draft.points) }));
  await whenCurrent();
  if (useLoadChart.getState().draft !== draft) return;
  if (kept) useLoadChart.setState({ draft: null });
  else dropPoints();
}

export function dropPoints(): void {
  const { draft } = useLoadChart.getState();
  useLoadChart.setState({ draft: null });
  if (draft)
    void ask('supplySeries', { load: draft.index }).then((series) =>
      useLoadChart.setState({ supply: { ...draft, series } }),
    );
}
