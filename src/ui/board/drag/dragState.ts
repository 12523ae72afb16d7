import { create } from 'zustand';
import { parseRef } from '../../../core/kube/meta.ts';
import { useView } from '../../state/view.ts';
import { drawn, type PlaceId } from '../places.ts';
import type { BoardAction } from '../verbs/boardActions.ts';
import { FAULTS, type Fault } from './faults.ts';

/** What can be picked up. A pod's `id` is its key, and a node's is its name. */
export type DragItem =
  | { readonly kind: 'pod' | 'node'; readonly id: string }
  | { readonly kind: 'fault'; readonly id: Fault };

/** What a drop on one place would do. */
export interface DropVerdict {
  /** Fine; allowed against a rule; refused; or no change. */
  readonly tone: 'good' | 'warn' | 'bad' | 'plain';
  readonly short: string;
  /** Worded only when asked for, since a large cluster has thousands. */
  readonly explain: () => string;
  readonly effect: BoardAction | null;
}

export type Verdicts = ReadonlyMap<PlaceId, DropVerdict>;

interface DragState {
  readonly item: DragItem | null;
  /** Null until the worker has answered. */
  readonly verdicts: Verdicts | null;
  readonly over: PlaceId | null;
}

export const NO_DRAG: DragState = { item: null, verdicts: null, over: null };
export const useDrag = create<DragState>(() => NO_DRAG);

export const elementOf = ({ kind, id }: DragItem): HTMLElement | null => drawn(kind, id);

export function nameOf(item: DragItem): string {
  if (item.kind === 'fault') return FAULTS[item.id].label;
  return item.kind === 'pod' ? parseRef(`Pod/${item.id}`).name : item.id;
}

/** For a `data-lifted` attribute. */
export const useLifted = (kind: DragItem['kind'], id: string): true | undefined =>
  useDrag(({ item }) => item?.kind === kind && item.id === id) || undefined;

export function useVerdict(place: PlaceId | null): DropVerdict | undefined {
  const hidden = useView((view) => view.answersHidden);
  return useDrag(({ item, verdicts }) =>
    place === null || (hidden && item?.kind === 'pod') ? undefined : verdicts?.get(place),
  );
}

/** The attributes that make an element a place to drop on. */
export function usePlace(place: PlaceId) {
  const verdict = useVerdict(place);
  const over = useDrag((drag) => drag.over === place);
  return { 'data-place': place, 'data-verdict': verdict?.tone, 'data-over': over || undefined };
}

export const DRAG_HELP_ID = 'board-drag-help';

/** The attributes of an element by which something is picked up. */
export const HANDLE = { 'data-handle': true, 'aria-describedby': DRAG_HELP_ID } as const;
