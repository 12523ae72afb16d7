import { GraduationCap } from 'lucide-react';
import { Button } from '../kit/Button.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { showGallery, useGallery } from './progress.ts';

const Gallery = onDemand(() => import('./Gallery.tsx'));

export function LessonsButton() {
  const open = useGallery((gallery) => gallery.open);
  return (
    <>
      <Button icon={GraduationCap} onClick={() => showGallery(true)}>
        Lessons
      </Button>
      {open && <Gallery />}
    </>
  );
}
