import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { ZONE, zoneOf, type Labels } from '../../core/kube/labels.ts';
import { compareNames } from '../../core/kube/order.ts';
import type { NodeView } from '../../core/simulation/view/types.ts';
import { useRun, type RunState } from '../state/run.ts';
import { useView } from '../state/view.ts';

export interface Column {
  readonly key: string;
  /** Null for the nodes that lack the label. */
  readonly value: string | null;
  readonly nodes: readonly NodeView[];
}

/** A large cluster cannot be drawn by a label with more values than this. */
export const MOST_HEAT_MAPS = 24;

const byName = new Intl.Collator('en', { numeric: true }).compare;

export const valueOf = (labels: Labels, key: string): string | null =>
  (key === ZONE ? zoneOf(labels) : labels.get(key)) ?? null;

export const zoneOfColumn = ({ key, value }: Pick<Column, 'key' | 'value'>): string | null =>
  key === ZONE ? value : null;

/** Where a machine that is not yet a node is drawn: a plan that is still open to several zones has no column. */
export function plannedValue({ launched, zones }: RunState['planned'][number], key: string): string | null {
  if (launched) return valueOf(launched.labels, key);
  return key === ZONE && zones.length === 1 ? (zones[0] ?? null) : null;
}

export const groupValues = ({ zones, labels }: RunState['groups'][number], key: string): readonly (string | null)[] =>
  key === ZONE && zones.length > 0 ? zones : [valueOf(labels, key)];

function columnsOf(nodes: readonly NodeView[], key: string, extra: readonly (string | null)[]): Column[] {
  const byValue = new Map<string | null, NodeView[]>(extra.map((value) => [value, []]));
  for (const node of nodes) {
    const value = valueOf(node.labels, key);
    if (!byValue.get(value)?.push(node)) byValue.set(value, [node]);
  }
  return Array.from(byValue, ([value, members]) => ({ key, value, nodes: members })).sort(
    (a, b) => Number(a.value === null) - Number(b.value === null) || compareNames(a.value ?? '', b.value ?? ''),
  );
}

/** The values that need a column even with no node. */
const valuesInUse = ({ zones, booting, planned, groups }: RunState, key: string): (string | null)[] => [
  ...new Set([
    ...(key === ZONE ? zones : []),
    ...booting.map(({ labels }) => valueOf(labels, key)),
    ...planned.flatMap((plan) => (plan.launched ? [plannedValue(plan, key)] : [])),
    ...groups.flatMap((group) => (group.backoff ? groupValues(group, key) : [])),
  ]),
];

function countValues(nodes: Iterable<NodeView>, key: string): number {
  return new Set(Array.from(nodes, ({ labels }) => valueOf(labels, key))).size;
}

export function columnKeyOf({ large, nodes }: RunState, wanted: string): string {
  return large && wanted !== ZONE && countValues(nodes.values(), wanted) > MOST_HEAT_MAPS ? ZONE : wanted;
}

export function useColumnKey(): string {
  const wanted = useView((view) => view.columnKey);
  return useRun((run) => columnKeyOf(run, wanted));
}

export function useColumns(): readonly Column[] {
  const key = useColumnKey();
  const nodes = useRun((run) => run.nodes);
  const extra = useRun(useShallow((run) => valuesInUse(run, key)));
  return useMemo(
    () =>
      columnsOf(
        [...nodes.values()].sort((a, b) => byName(a.name, b.name)),
        key,
        extra,
      ),
    [nodes, key, extra],
  );
}

/** As `useColumns`, outside a component. */
export function columnsNow(): Column[] {
  const run = useRun.getState();
  const key = columnKeyOf(run, useView.getState().columnKey);
  return columnsOf([...run.nodes.values()], key, valuesInUse(run, key));
}
