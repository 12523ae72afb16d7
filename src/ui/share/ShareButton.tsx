import { Share2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { onDemand } from '../kit/onDemand.tsx';

const ShareDialog = onDemand(() => import('./ShareDialog.tsx'));

export function ShareButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      {open && <ShareDialog onClose={() => setOpen(false)} />}
    </>
  );
}
