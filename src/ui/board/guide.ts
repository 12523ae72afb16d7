import { create } from 'zustand';

/** A pod is `namespace/name`. */
export type Pointee = { readonly zone: string } | { readonly node: string } | { readonly pod: string } | 'tray';

/** Where a pod was let go: on a node, which has its zone; on a zone alone; or, with neither, on the tray. */
export interface DropPlace {
  readonly node: string | null;
  readonly zone: string | null;
}

/** How a lesson steers the board. */
interface Guide {
  readonly pointAt: Pointee | null;
  /** While set, a dropped pod springs back, and this hears where it was dropped. */
  readonly onPodDrop: ((pod: string, place: DropPlace) => void) | null;
}

export const useGuide = create<Guide>(() => ({ pointAt: null, onPodDrop: null }));

/** For a `data-pointed` attribute. */
export const usePointed = (kind: 'zone' | 'node' | 'pod' | 'tray', name: string | null = null): true | undefined =>
  useGuide(({ pointAt }) =>
    typeof pointAt === 'object' && pointAt !== null
      ? Object.entries(pointAt).some(([key, value]) => key === kind && value === name)
      : pointAt === kind,
  ) || undefined;
