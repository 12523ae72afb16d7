import { create } from 'zustand';

export interface Notice {
  readonly id: number;
  readonly text: string;
  readonly tone: 'info' | 'warn' | 'bad';
  /** It stays until it is dismissed. */
  readonly sticky?: boolean;
  readonly action?: { readonly label: string; readonly run: () => void };
}

const SHOWN_FOR_MS = 9000;

export const useNotices = create<{ notices: readonly Notice[] }>(() => ({ notices: [] }));

let lastId = 0;

export function dismiss(id: number): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.id !== id) }));
}

/** Shows a message, which screen readers announce too. It replaces the last one that is not sticky. */
export function notify(text: string, options: Partial<Omit<Notice, 'id' | 'text'>> = {}): void {
  const notice: Notice = { id: ++lastId, text, tone: 'info', ...options };
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter((other) => other.sticky && other.text !== text), notice],
  }));
  if (!notice.sticky) setTimeout(() => dismiss(notice.id), SHOWN_FOR_MS);
}
