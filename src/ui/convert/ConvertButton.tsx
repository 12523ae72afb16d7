import { ArrowRightLeft } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Button } from '../kit/Button.tsx';

const ConvertDialog = lazy(() => import('./ConvertDialog.tsx'));

export function ConvertButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small icon={ArrowRightLeft} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Compare with Karpenter…
      </Button>
      <Suspense>{open && <ConvertDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
