import { Share2 } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { Button } from '../kit/Button.tsx';

const ShareDialog = lazy(() => import('./ShareDialog.tsx'));

export function ShareButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button variant="primary" icon={Share2} onClick={() => setOpen(true)}>
        Share
      </Button>
      <Suspense>{open && <ShareDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
