import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type Theme = 'system' | 'light' | 'dark';

export const useAppearance = create(
  persist<{ theme: Theme; presenting: boolean }, [], [], { theme: Theme }>(
    () => ({ theme: 'system', presenting: false }),
    { name: 'skewlab-appearance', partialize: ({ theme }) => ({ theme }) },
  ),
);

export function setAppearance(change: Partial<ReturnType<typeof useAppearance.getState>>): void {
  try {
    useAppearance.setState(change);
  } catch {
    // Full storage only means that the theme is not remembered.
  }
}

export function followAppearance(): void {
  const show = () => {
    const { theme, presenting } = useAppearance.getState();
    document.documentElement.dataset.theme = theme;
    document.documentElement.toggleAttribute('data-presenting', presenting);
  };
  show();
  useAppearance.subscribe(show);
}
