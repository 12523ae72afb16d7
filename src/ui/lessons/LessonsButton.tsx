import { GraduationCap } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { Button } from '../kit/Button.tsx';
import { showGallery, useGallery } from './progress.ts';

const Gallery = lazy(() => import('./Gallery.tsx'));

export function LessonsButton() {
  const open = useGallery((gallery) => gallery.open);
  return (
    <>
      <Button icon={GraduationCap} onClick={() => showGallery(true)}>
        Lessons
      </Button>
      <Suspense>{open && <Gallery />}</Suspense>
    </>
  );
}
