import { lazy, Suspense, useState, type ReactNode } from 'react';
import { useOpener, type Trigger } from './anchoring.ts';

const parts = () => import('./menuParts.tsx');

const MenuSurface = lazy(async () => ({ default: (await parts()).MenuSurface }));
export const MenuItem = lazy(async () => ({ default: (await parts()).MenuItem }));
export const MenuLabel = lazy(async () => ({ default: (await parts()).MenuLabel }));
export const MenuSeparator = lazy(async () => ({ default: (await parts()).MenuSeparator }));

export function Menu({ trigger, children }: { trigger: Trigger; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  const { button, anchor } = useOpener(trigger, 'menu', open, setOpen);
  return (
    <>
      {button}
      <Suspense>
        {anchor && (
          <MenuSurface
            anchor={anchor}
            label={anchor.ariaLabel ?? anchor.innerText}
            align="end"
            onClose={() => setOpen(false)}
          >
            {children}
          </MenuSurface>
        )}
      </Suspense>
    </>
  );
}
