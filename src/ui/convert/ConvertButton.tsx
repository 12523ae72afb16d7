import { ArrowRightLeft } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { onDemand } from '../kit/onDemand.tsx';

const ConvertDialog = onDemand(() => import('./ConvertDialog.tsx'));

export function ConvertButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button small icon={ArrowRightLeft} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Compare with Karpenter…
      </Button>
      {open && <ConvertDialog onClose={() => setOpen(false)} />}
    </>
  );
}
