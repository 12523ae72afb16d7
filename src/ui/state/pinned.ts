import { create } from 'zustand';

/** The text that a comparison calls A; the document is B. */
export const usePinned = create<{ text: string | null }>(() => ({ text: null }));
