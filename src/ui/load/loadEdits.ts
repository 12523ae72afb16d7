import type { Load, LoadPoint } from '../../core/kube/load.ts';
import { formatDuration } from '../../core/kube/time.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { settingEdit } from '../forms/settingEdit.ts';
import { useRun } from '../state/run.ts';
import { writtenTotal } from './totals.ts';

export type LoadName = Pick<Load, 'workload' | 'metric'>;

export const isLoad = (name: LoadName | null, { workload, metric }: LoadName): boolean =>
  name?.workload === workload && name.metric === metric;

export const writtenPoints = (unit: string, points: readonly LoadPoint[]) =>
  points.map(({ at, total }) => ({ at: formatDuration(at), total: writtenTotal(unit, total) }));

/** Sets fields of a load, which is added if there is none; null removes it. Call it at the edit's turn. */
export function loadEdit(name: LoadName, fields: Record<string, unknown> | null): Edit {
  const loads = useRun.getState().scenario?.settings.load ?? [];
  const index = loads.findIndex((load) => isLoad(name, load));
  if (!fields) return settingEdit(loads.length === 1 && index === 0 ? ['load'] : ['load', index], undefined);
  if (index >= 0) {
    const changes = Object.entries(fields).map(([field, value]) => ({ path: ['spec', 'load', index, field], value }));
    return { type: 'patch', ref: 'Scenario', changes };
  }
  const value = { workload: name.workload.replace('/default/', '/'), metric: name.metric, ...fields };
  return settingEdit(['load', loads.length], value);
}
