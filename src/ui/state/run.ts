import { create } from 'zustand';
import type { Ref } from '../../core/kube/meta.ts';
import type { Millis } from '../../core/kube/time.ts';
import { sameValue } from '../../core/kube/written.ts';
import type { Problem, Warning } from '../../core/scenario/loadResult.ts';
import type { Changes, Frame, NodeView, Overview, PodView, WorkloadView } from '../../core/simulation/view/types.ts';
import type { ScenarioInfo, RecordingProgress } from '../../worker/runApi.ts';

/** What the worker has told the page. A view that has not changed keeps its identity. */
export interface RunState extends Overview {
  /** The last text that loaded, and what it holds. */
  readonly goodText: string;
  readonly generation: number;
  readonly scenario: ScenarioInfo | null;
  readonly warnings: readonly Warning[];
  readonly ignored: ReadonlyMap<string, number>;
  /** The text that `errors` is about. While there are errors, all else is of the last good text. */
  readonly checkedText: string | null;
  readonly errors: readonly Problem[];
  /** Why the run stopped short: a limit, a cancel or a fault of ours. */
  readonly failure: string | null;
  readonly recording: RecordingProgress;
  /** The time that the board shows, which trails the playhead while the worker is busy. */
  readonly time: Millis;
  /** Rises when the board's state may have changed. */
  readonly stateVersion: number;
  /** Rises when the run's record has. */
  readonly recordVersion: number;
  readonly pods: ReadonlyMap<string, PodView>;
  readonly nodes: ReadonlyMap<string, NodeView>;
  readonly workloadByRef: ReadonlyMap<Ref, WorkloadView>;
}

export const useRun = create<RunState>(() => ({
  goodText: '',
  generation: 0,
  scenario: null,
  warnings: [],
  ignored: new Map(),
  checkedText: null,
  errors: [],
  failure: null,
  recording: { until: 0, done: true, recordEndsAt: null },
  time: 0,
  stateVersion: 0,
  recordVersion: 0,
  pods: new Map(),
  nodes: new Map(),
  workloadByRef: new Map(),
  large: false,
  totals: { nodes: 0, pods: 0, ready: 0, pending: 0, costPerHour: 0 },
  zones: [],
  pending: [],
  workloads: [],
  cronJobs: [],
  quotas: [],
  groups: [],
  pools: [],
  booting: [],
  planned: [],
  volumes: [],
  faults: [],
  outages: [],
}));

function patched<View>(
  views: ReadonlyMap<string, View>,
  { changed, removed }: Changes<View>,
  keyOf: (view: View) => string,
): ReadonlyMap<string, View> {
  if (changed.length + removed.length === 0) return views;
  const next = new Map(views);
  for (const key of removed) next.delete(key);
  for (const view of changed) next.set(keyOf(view), view);
  return next;
}

/** A new worker's first frame is `whole`: it knows nothing of what the page has. */
export function applyFrame({ time, changes }: Frame, whole: boolean): void {
  useRun.setState((run) => {
    if (!changes) return { time };
    const workloads = changes.overview.workloads?.map((workload) => {
      const shown = run.workloadByRef.get(workload.ref);
      return shown && sameValue(shown, workload) ? shown : workload;
    });
    return {
      time,
      ...changes.overview,
      workloads: workloads ?? run.workloads,
      stateVersion: run.stateVersion + 1,
      pods: patched(whole ? new Map<string, PodView>() : run.pods, changes.pods, ({ key }) => key),
      nodes: patched(whole ? new Map<string, NodeView>() : run.nodes, changes.nodes, ({ name }) => name),
      workloadByRef: workloads ? new Map(workloads.map((workload) => [workload.ref, workload])) : run.workloadByRef,
    };
  });
}

export const useDuration = (): Millis => useRun(({ scenario }) => scenario?.settings.duration ?? 0);
