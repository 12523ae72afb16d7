import type { MouseEvent } from 'react';
import { create } from 'zustand';
import { openForm } from '../../forms/openForm.ts';
import { useDrag, type DragItem } from '../drag/dragState.ts';

export type VerbSubject = DragItem | { readonly kind: 'zone'; readonly id: string };

export interface VerbRequest {
  readonly subject: VerbSubject;
  /** The menu opens beside it, and gives it the focus back. */
  readonly anchor: HTMLElement;
}

/** The board has one menu, which opens on whichever thing asks for it. */
export const useVerbs = create<{ request: VerbRequest | null }>(() => ({ request: null }));

export const closeVerbs = (): void => useVerbs.setState({ request: null });

export const verbsOnClick =
  (subject: VerbSubject) =>
  ({ currentTarget: anchor }: MouseEvent<HTMLElement>): void =>
    useVerbs.setState(({ request }) => ({ request: request?.anchor === anchor ? null : { subject, anchor } }));

export const verbsOnRightClick =
  (subject: VerbSubject) =>
  (event: MouseEvent<HTMLElement>): void => {
    event.preventDefault();
    event.stopPropagation();
    // A long press that has become a drag is no request for a menu.
    if (useDrag.getState().item) return;
    const anchor = event.currentTarget.querySelector<HTMLElement>('[aria-haspopup]') ?? event.currentTarget;
    useVerbs.setState({ request: { subject, anchor } });
  };

export const addNodeIn = (key: string, value: string | null): void =>
  openForm({ form: 'node', node: null, labels: new Map(value === null ? [] : [[key, value]]) });
