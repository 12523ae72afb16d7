import { create } from 'zustand';
import { parseRef } from '../../../core/kube/meta.ts';
import { useView } from '../../state/view.ts';
import { drawn, type PlaceId } from '../places.ts';
import type { Deed } from '../verbs/deeds.ts';
import { FAULTS, type Fault } from './faults.ts';

/** What can be picked up. A pod's `id` is its key, and a node's is its name. */
export type Load =
  | { readonly kind: 'pod' | 'node'; readonly id: string }
  | { readonly kind: 'fault'; readonly id: Fault };

/** What a drop on one place would do. */
export interface Verdict {
  /** Fine; allowed against a rule; refused; or no change. */
  readonly tone: 'good' | 'warn' | 'bad' | 'plain';
  readonly short: string;
  /** Worded only when asked for, since a large cluster has thousands. */
  readonly explain: () => string;
  readonly deed: Deed | null;
}

export type Verdicts = ReadonlyMap<PlaceId, Verdict>;

interface Hand {
  readonly load: Load | null;
  /** Null until the worker has answered. */
  readonly verdicts: Verdicts | null;
  readonly over: PlaceId | null;
}

export const EMPTY_HAND: Hand = { load: null, verdicts: null, over: null };
export const useHand = create<Hand>(() => EMPTY_HAND);

export const elementOf = ({ kind, id }: Load): HTMLElement | null => drawn(kind, id);

export function nameOf(load: Load): string {
  if (load.kind === 'fault') return FAULTS[load.id].label;
  return load.kind === 'pod' ? parseRef(`Pod/${load.id}`).name : load.id;
}

/** For a `data-lifted` attribute. */
export const useLifted = (kind: Load['kind'], id: string): true | undefined =>
  useHand(({ load }) => load?.kind === kind && load.id === id) || undefined;

export function useVerdict(place: PlaceId | null): Verdict | undefined {
  const hidden = useView((view) => view.answersHidden);
  return useHand(({ load, verdicts }) =>
    place === null || (hidden && load?.kind === 'pod') ? undefined : verdicts?.get(place),
  );
}

/** The attributes that make an element a place to drop on. */
export function usePlace(place: PlaceId) {
  const verdict = useVerdict(place);
  const over = useHand((hand) => hand.over === place);
  return { 'data-place': place, 'data-verdict': verdict?.tone, 'data-over': over || undefined };
}

export const DRAG_HELP_ID = 'board-drag-help';

/** The attributes of an element by which something is picked up. */
export const HANDLE = { 'data-handle': true, 'aria-describedby': DRAG_HELP_ID } as const;
